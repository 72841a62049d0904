#include "target/amdgpu/roles.h"

#include "support/array.h"
#include "support/scan.h"

typedef enum {
  WRITES_FIRST,
  WRITES_NONE,
  UPDATES_FIRST, // Reads its result too.
  KEEPS_FIRST,   // Writes a part of its result, or writes it only at times.
  WRITES_TWO,
  SWAPS,
  POPS_STACK,      // A result, then an address that it moves.
  ADDS_CARRY,      // Before gfx9 these names had a second result, and so a fourth operand.
  COMPARES_EXEC,   // From gfx10 on it has no result, and so only two operands.
  LOADS,           // Writes its first operand, unless it loads to LDS.
  LOADS_HALF,      // Into 16 bits of its first operand.
  RETURNS_FIRST,   // An atomic that, if it returns the old value, has one more operand for it.
  RETURNS_IN_DATA, // An atomic that, if it returns the old value, puts it where its data was.
  INTERPOLATES,    // In its short encoding it adds to its result.
} Rule;

typedef struct {
  const char *patterns; // With spaces between them. "*" stands for any text.
  Rule rule;
  Action action;
} Family;

// In both tables the first row that matches holds.
static const Family CONTROL[] = {
    {"s_nop s_code_end", WRITES_NONE, ACTION_PAD},
    {"s_branch", WRITES_NONE, ACTION_BRANCH},
    {"s_cbranch_join", WRITES_NONE, ACTION_COMPUTE},
    {"s_cbranch_* s_subvector_loop_*", WRITES_NONE, ACTION_BRANCH_IF},
    {"s_endpgm* s_rfe_*", WRITES_NONE, ACTION_END},
    {"s_setpc_* s_set_pc_* s_add_pc_*", WRITES_NONE, ACTION_SET_PC},
    {"s_getpc_* s_get_pc_*", WRITES_FIRST, ACTION_GET_PC},
    {"s_swappc_* s_swap_pc_* s_call_*", WRITES_FIRST, ACTION_CALL},
};

static const Family FAMILIES[] = {
    {"v_mov_b* v_dual_mov_* v_accvgpr_* s_mov_* s_movk_*", WRITES_FIRST, ACTION_MOVE},
    {"v_writelane_*", UPDATES_FIRST, ACTION_WRITE_LANE},
    {"v_readlane_*", WRITES_FIRST, ACTION_READ_LANE},

    {"v_cmpx_*", COMPARES_EXEC},
    {"v_swap* v_permlane*_swap_*", SWAPS},
    {"v_pk_fmac_* v_cvt_pkaccum_* s_cmov* s_bitset*", KEEPS_FIRST},
    {"v_mac_* v_*fmac_* v_swmmac_* v_dot*c_* v_dual_dot2acc_* v_*_mixlo_* v_*_mixhi_* v_permlane16_* "
     "v_permlanex16_* v_cvt_pk_fp8_f32 v_cvt_pk_bf8_f32 v_cvt_sr_*8_f* v_cvt_sr_f16_* v_cvt_sr_bf16_* "
     "v_cvt_scalef32_f16_* "
     "v_cvt_scalef32_pk_fp* v_cvt_scalef32_pk_bf8_* v_cvt_scalef32_sr_fp* v_cvt_scalef32_sr_bf* "
     "v_cvt_scalef32_sr_pk_* s_addk_* s_mulk_* s_fmac_*",
     UPDATES_FIRST},
    {"v_*_co_* v_addc_* v_subb* v_div_scale_* v_mad_u64_u32 v_mad_i64_i32", WRITES_TWO},
    {"v_add_u32 v_sub_u32 v_subrev_u32 v_add_i32 v_sub_i32 v_subrev_i32", ADDS_CARRY},
    {"v_interp_p2_f32", INTERPOLATES},
    {"v_movreld_* v_movrelsd_* v_*_ld_scale*", WRITES_NONE},
    {"v_*", WRITES_FIRST},

    {"ds_bvh_stack_*", POPS_STACK, ACTION_LOAD},
    {"ds_read*_d16* ds_load*_d16*", UPDATES_FIRST, ACTION_LOAD},
    {"ds_read* ds_load* ds_*_load lds_*", WRITES_FIRST, ACTION_LOAD},
    {"ds_*_rtn*", WRITES_FIRST, ACTION_ATOMIC},
    {"ds_*permute_* ds_swizzle_* ds_append ds_consume ds_ordered_count", WRITES_FIRST},
    {"ds_*", WRITES_NONE, ACTION_STORE},

    {"*_store* exp export tensor_*", WRITES_NONE, ACTION_STORE},
    {"*_lds_* *prefetch*", WRITES_NONE},
    {"image_atomic_*", UPDATES_FIRST, ACTION_ATOMIC},
    {"buffer_atomic_* s_*atomic_*", RETURNS_IN_DATA, ACTION_ATOMIC},
    {"*_atomic_*", RETURNS_FIRST, ACTION_ATOMIC},
    {"*_load*_d16*_xyz", KEEPS_FIRST, ACTION_LOAD},
    {"*_load*_d16*_xy*", LOADS, ACTION_LOAD},
    {"*_load*_d16*", LOADS_HALF, ACTION_LOAD},
    {"*_load_* image_*", LOADS, ACTION_LOAD},

    {"s_cmp* s_bitcmp* s_wait* s_set* s_sleep* s_dcache_* s_atc_* s_movreld_* s_alloc_* s_barrier* "
     "s_cbranch_*",
     WRITES_NONE},
    {"*", WRITES_FIRST},
};

static const char FAMILY_NAMES[] = "v s ds global buffer scratch flat image tbuffer lds cluster tensor";

// A mnemonic is known when each run of letters after its family's name is here. That takes a twentieth
// of the room of LLVM 22's list of mnemonics, and lets in new sizes and types of an old operation.
// They are in alphabetical order.
static const char KNOWN_WORDS[] =
    "abs absdiff acc accvgpr add addc addk addr addtid alignbit alignbyte all alloc alu and andn append "
    "arrive ashr ashrrev async asynccnt atc atomic b barrier bcast bcnt begin bf bfe bfi bfm bfrev bitcmp "
    "bitop bitreplicate bitset block bpermute br branch brev buffer bvh bvhcnt byte c call cbranch cd "
    "cdbgsys cdbguser ceil ci cl clamp class clause clrexcp cls clz cmov cmovk cmp cmpk cmps cmpst cmpstore "
    "cmpswap cmpsx cmpx cndmask co code cond condxchg consume cos count cselect csub ctz cubeid cubema "
    "cubesc cubetc cvt cycles d data dcache dec decperflevel delay denorm depctr direct discard distance "
    "div done dot down dscnt dual dword dwordx dx end endpgm eq event execnz execz exp expcnt f fcmpswap ff "
    "ffbh ffbl fi fixup flbit floor flr flt fma fmaak fmac fmamk fmas fmax fmin fork format fp fract frexp "
    "from g gather ge gen get getpc getreg gl gpr gs gt gws h hh hi hl i icache idle idx iflag illegal imm "
    "in inc incperflevel init inst int interp intersect inv invl isfirst iu join k kmcnt l ld ldexp lds le "
    "leave legacy lerp lg lgkmcnt lh ll lo load loadcnt lod log loop lshl lshlrev lshr lshrrev lt lv lz mac "
    "mad madak madmk mant max maximum maximumminimum maxmin mbcnt med memrealtime memtime mfma min minimum "
    "minimummaximum minmax mip mix mixhi mixlo mode monitor mov movk movreld movrels movrelsd mqsad msaa "
    "msad msb mskor mul mulk mullit nand nc ne nearest neq nge ngt nle nlg nlt nop nor norm not num o off "
    "on or ordered orn p pack paired param partition pc pck perm permlane permlanex permute pipeflush pk "
    "pkaccum pknorm pkrtz pop prefetch preop prng probe ps push qsad quadmask ray rcp read readfirstlane "
    "readlane reg rel release resinfo restore rfe rndne round rpi rsq rsub rtn rtz s sad sample samplecnt "
    "sat save saved saveexec sbyte sc scale scalef scc scratch screen se sema sendmsg sendmsghalt set "
    "sethalt setkill setpc setprio setreg setvskip sext sgn shader short signal sin sleep smax smfmac smin "
    "sqrt sr src sshort st stack state stop store storecnt storexchg stride sub subb subbrev subrev "
    "subvector swap swappc swaprel swizzle swmmac t tanh tensorcnt to tr trap trig tru trunc ttracedata u "
    "ubyte uint umax umin up user ushort v var vccnz vccz version vgpr vmcnt vol vscnt wait waitcnt wakeup "
    "waveid wb wbinv wbinvl wbl wg wmma workgroup wqm wrap wrexec write writelane wrxchg x xad xcnt xf xnor "
    "xor xpk xy xyz xyzw zero";

// Whether the text matches the first pattern of the list.
static bool matches_first(Text text, const char *pattern) {
  const char *after_star = NULL;
  uint32_t at = 0, star_end = 0;
  while (at < text.length || *pattern > ' ') {
    if (*pattern == '*') {
      after_star = ++pattern;
      star_end = at;
    } else if (*pattern > ' ' && *pattern == char_at(text, at)) {
      pattern++;
      at++;
    } else if (after_star && star_end < text.length) {
      pattern = after_star;
      at = ++star_end;
    } else {
      return false;
    }
  }
  return true;
}

static const Family *find_family(const Family *table, size_t count, Text stem) {
  for (size_t i = 0; i < count; i++)
    for (const char *pattern = table[i].patterns; pattern;) {
      if (matches_first(stem, pattern))
        return &table[i];
      pattern = strchr(pattern, ' ');
      pattern = pattern ? pattern + 1 : NULL;
    }
  return NULL;
}

bool has_mnemonic_family(Text word) {
  Text family = take_while(&word, is_lower);
  if (word.length == 0)
    return is_listed(family, "exp export");
  return first_char(word) == '_' && word.length > 1 && is_listed(family, FAMILY_NAMES);
}

static bool is_not_lower(char c) {
  return !is_lower(c);
}

static bool is_known_word(Text word) {
  const char *low = KNOWN_WORDS, *high = KNOWN_WORDS + strlen(KNOWN_WORDS);
  while (low < high) {
    const char *middle = low + (high - low) / 2;
    while (middle > low && middle[-1] != ' ')
      middle--;
    uint32_t same = 0;
    while (same < word.length && middle[same] == word.start[same])
      same++;
    if (same == word.length && !is_lower(middle[same]))
      return true;
    if (char_at(word, same) < middle[same])
      high = middle;
    else
      low = middle + strcspn(middle, " ") + 1;
  }
  return false;
}

static bool is_known(Text stem) {
  if (!has_mnemonic_family(stem))
    return false;
  take_until(&stem, '_');
  while (take_while(&stem, is_not_lower), stem.length)
    if (!is_known_word(take_while(&stem, is_lower)))
      return false;
  return true;
}

Action control_action(Text mnemonic) {
  const Family *family =
      text_starts_with(mnemonic, "s_") ? find_family(CONTROL, COUNT_OF(CONTROL), mnemonic) : NULL;
  return family ? family->action : ACTION_COMPUTE;
}

static bool drop_suffix(Text *text, const char *suffix) {
  bool is_there = text_ends_with(*text, suffix);
  text->length -= is_there ? (uint32_t)strlen(suffix) : 0;
  return is_there;
}

Mnemonic describe_mnemonic(Text mnemonic) {
  Text stem = mnemonic;
  bool dpp = drop_suffix(&stem, "_dpp"), selects = drop_suffix(&stem, "_sdwa");
  bool is_short = drop_suffix(&stem, "_e32");
  drop_suffix(&stem, "_e64");
  const Family *family = find_family(CONTROL, COUNT_OF(CONTROL), stem);
  if (!family)
    family = find_family(FAMILIES, COUNT_OF(FAMILIES), stem);
  Rule rule = family->rule;
  if (rule == INTERPOLATES)
    rule = is_short ? UPDATES_FIRST : WRITES_FIRST;
  return (Mnemonic){
      .stem = stem,
      .action = dpp || selects ? ACTION_COMPUTE : family->action,
      .rule = (uint8_t)rule,
      .known = is_known(stem),
      .indirect = is_listed(stem, "v_movrel* s_movrel* v_swaprel* s_set_gpr_idx_on s_set_vgpr_msb"),
      .dpp = dpp,
      .compares_exec = rule == COMPARES_EXEC,
      .saves_exec = matches_first(stem, "s_*_saveexec_*") || matches_first(stem, "s_*_wrexec_*"),
      .addresses_scratch = text_starts_with(stem, "scratch_"),
      .addresses_buffer = text_starts_with(stem, "buffer_"),
  };
}

bool has_modifier(Text operands, const char *list) {
  while (skip_blanks(&operands), operands.length)
    if (is_listed(take_while(&operands, is_not_blank), list))
      return true;
  return false;
}

static bool returns_old_value(Text operands) {
  return has_modifier(operands, "glc sc0 th:TH_ATOMIC_RETURN th:TH_ATOMIC_NT_RETURN th:TH_ATOMIC_RT_RETURN");
}

// A thread keeps its old result when its row or bank is masked off, or when it has no neighbour to read.
static bool dpp_writes_every_thread(Text operands) {
  return has_modifier(operands, "bound_ctrl:*") && has_modifier(operands, "row_mask:0xf") &&
         has_modifier(operands, "bank_mask:0xf");
}

Roles operand_roles(const Mnemonic *mnemonic, Text operands, uint32_t operand_count) {
  enum { FIRST = 1, SECOND = 2 };
  uint32_t written = FIRST, also_read = 0;
  Roles roles = {.halves = BOTH_HALVES};
  switch ((Rule)mnemonic->rule) {
  case WRITES_FIRST:
  case INTERPOLATES:
    break;
  case WRITES_NONE:
    written = 0;
    break;
  case UPDATES_FIRST:
    also_read = FIRST;
    break;
  case KEEPS_FIRST:
    roles.keeps = true;
    break;
  case WRITES_TWO:
    written = FIRST | SECOND;
    break;
  case SWAPS:
    written = also_read = FIRST | SECOND;
    break;
  case POPS_STACK:
    written = FIRST | SECOND;
    also_read = SECOND;
    break;
  case ADDS_CARRY:
    written = operand_count > 3 ? FIRST | SECOND : FIRST;
    break;
  case COMPARES_EXEC:
    written = operand_count > 2 ? FIRST : 0;
    break;
  case LOADS_HALF:
    roles.halves = text_find(mnemonic->stem, "_hi") ? HALF_HIGH : HALF_LOW;
    break;
  case LOADS:
    written = has_modifier(operands, "lds") ? 0 : FIRST;
    break;
  case RETURNS_FIRST:
    written = returns_old_value(operands) ? FIRST : 0;
    break;
  case RETURNS_IN_DATA:
    written = also_read = returns_old_value(operands) ? FIRST : 0;
    break;
  }
  if (mnemonic->dpp && !text_starts_with(mnemonic->stem, "v_cmp") && !dpp_writes_every_thread(operands))
    also_read |= FIRST;
  roles.keeps |= text_find(operands, "UNUSED_PRESERVE") != NULL;
  roles.written = written;
  roles.read = ~written | also_read;
  return roles;
}
