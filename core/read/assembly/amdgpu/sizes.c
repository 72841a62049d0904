#include "read/assembly/amdgpu/sizes.h"

enum { WORD = 4 };

static const char SCALAR_MEMORY[] = "s_load_* s_store_* s_buffer_* s_scratch_* s_atomic_* s_dcache_* s_atc_* "
                                    "s_memtime s_memrealtime s_prefetch_* s_gl1_inv";
// Their number is a part of their first word.
static const char WITH_SHORT_NUMBER[] =
    "s_movk_* s_cmovk_* s_cmpk_* s_addk_* s_mulk_* s_wait* s_clause s_nop "
    "s_branch s_cbranch_* s_call_* s_getreg_* s_setreg_b32 s_delay_alu s_sleep "
    "s_set_inst_* s_inst_prefetch s_sendmsg* s_version s_trap s_setprio";
static const char ONLY_SHORT[] = "v_nop v_readfirstlane_* v_swap_* v_accvgpr_mov_* v_permlane64_* v_madak_* "
                                 "v_madmk_* v_fmaak_* v_fmamk_* v_pk_fmac_*";

// The value of a modifier follows a colon, and is no literal.
static bool has_literal(Text operands) {
  return text_find(operands, " 0x") || text_find(operands, "lit(") || text_has(operands, '@') ||
         text_find(operands, "(.L");
}

static uint32_t vector_words(Text mnemonic) {
  if (text_ends_with(mnemonic, "_e64_dpp"))
    return 3;
  if (text_starts_with(mnemonic, "v_mfma_scale_"))
    return 4;
  return text_ends_with(mnemonic, "_e32") || is_listed(mnemonic, ONLY_SHORT) ? 1 : 2;
}

static uint32_t memory_words(Text cpu, Text mnemonic, Text operands) {
  if (is_listed(mnemonic, "lds_* ds_param_load ds_direct_load"))
    return 1;
  if (is_listed(mnemonic, "ds_* exp export"))
    return 2;
  // An image's addresses may be listed one by one, in further words.
  return text_starts_with(cpu, "gfx12") || text_find(operands, " [") ? 3 : 2;
}

uint32_t encoded_size(const Code *code, const Statement *statement) {
  Text operands = statement->text, mnemonic = take_while(&operands, is_word_char);
  if (text_starts_with(mnemonic, "v_"))
    return WORD * (vector_words(mnemonic) + has_literal(operands));
  if (!text_starts_with(mnemonic, "s_"))
    return WORD * memory_words(cpu_of(code->body), mnemonic, operands);
  if (is_listed(mnemonic, SCALAR_MEMORY) || text_starts_with(mnemonic, "s_setreg_imm"))
    return 2 * WORD;
  return WORD * (1 + (has_literal(operands) && !is_listed(mnemonic, WITH_SHORT_NUMBER)));
}
