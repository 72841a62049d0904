#include "llvm/print/spelling.h"

#include "support/scan.h"
#include "target/amdgpu/registers.h"

// Every mask preserves the constant registers, and LLVM lists their halves before the VGPRs.
static const char CONSTANTS[] =
    " $sgpr_null $sgpr_null_hi $src_flat_scratch_base $src_flat_scratch_base_hi $src_flat_scratch_base_lo"
    " $src_private_base $src_private_base_lo $src_private_limit $src_private_limit_lo $src_shared_base"
    " $src_shared_base_lo $src_shared_limit $src_shared_limit_lo";
static const char CONSTANT_HALVES[] =
    " $sgpr_null64 $sgpr_null_hi16 $sgpr_null_hi_hi16 $sgpr_null_hi_lo16 $sgpr_null_lo16"
    " $src_flat_scratch_base_hi_hi16 $src_flat_scratch_base_hi_lo16 $src_flat_scratch_base_lo_hi16"
    " $src_flat_scratch_base_lo_lo16 $src_private_base_lo_hi16 $src_private_base_lo_lo16"
    " $src_private_limit_lo_hi16 $src_private_limit_lo_lo16 $src_shared_base_lo_hi16"
    " $src_shared_base_lo_lo16 $src_shared_limit_lo_hi16 $src_shared_limit_lo_lo16";

// As LLVM 23.1 prints them.
static const struct {
  const char *name;
  const char *registers; // Those that are named after the constant ones.
  uint16_t more;
  bool names_halves;
} MASKS[] = {
    {"csr_amdgpu", "sgpr30-39 sgpr48-55 sgpr64-65", 923, false},
    {"csr_amdgpu_gfx90ainsts", "agpr32-51", 4395, false},
    {"csr_amdgpu_si_gfx", "sgpr4-23", 1134, false},
    {"csr_amdgpu_si_gfx_gfx90ainsts", "agpr32-51", 4606, false},
    {"csr_amdgpu_noregs", "", 0, true},
    {"csr_amdgpu_cs_chainpreserve", "vgpr8-10", 3853, true},
    {"amdgpu_allvgprs", "vgpr0-2", 3981, true},
    {"amdgpu_allagprs", "agpr0-19", 3981, false},
    {"amdgpu_allvectorregs", "agpr0-19", 7965, false},
    {"amdgpu_allallocatablesregs", "vcc vcc_hi vcc_lo sgpr0-16", 677, false},
    {"csr_amdgpu_vgprs", "vgpr40-42", 725, true},
    {"csr_amdgpu_agprs", "agpr32-51", 3469, false},
    {"csr_amdgpu_sgprs", "sgpr30-39 sgpr48-55 sgpr64-65", 195, false},
    {"csr_amdgpu_si_gfx_sgprs", "sgpr4-23", 406, false},
};

static void put_register_run(Buffer *out, Text run) {
  uint32_t first = 0, last = 0;
  Text stem = text_has(run, '-') ? take_while(&run, is_lower) : run;
  bool numbered = take_number(&run, &first) && eat_char(&run, '-') && take_number(&run, &last);
  for (uint32_t number = first; number <= last; number++) {
    put(out, " $");
    put_text(out, stem);
    if (numbered)
      put_integer(out, number);
  }
}

bool put_register_mask(Buffer *out, Text name) {
  for (size_t i = 0; i < COUNT_OF(MASKS); i++) {
    if (!text_is(name, MASKS[i].name))
      continue;
    put(out, "<regmask");
    put(out, CONSTANTS);
    put(out, MASKS[i].names_halves ? CONSTANT_HALVES : "");
    for (Text runs = text_of(MASKS[i].registers); runs.length; skip_blanks(&runs))
      put_register_run(out, take_until(&runs, ' '));
    if (MASKS[i].more)
      put_format(out, " and %u more...", MASKS[i].more);
    put_char(out, '>');
    return true;
  }
  return false;
}

static bool has_word(Text words, Text wanted) {
  for (; skip_blanks(&words), words.length;)
    if (text_equal(take_while(&words, is_not_blank), wanted))
      return true;
  return false;
}

void put_instruction_flags(Buffer *out, Text flags) {
  static const char ORDER[][14] = {
      "frame-setup",  "frame-destroy", "nnan",     "ninf", "nsz",      "arcp",       "contract",
      "afn",          "reassoc",       "nuw",      "nsw",  "exact",    "nofpexcept", "nomerge",
      "noconvergent", "nneg",          "disjoint", "nusw", "samesign", "inbounds",   "lr-split"};
  uint32_t present = 0;
  while (skip_blanks(&flags), flags.length) {
    Text flag = take_while(&flags, is_not_blank);
    for (uint32_t i = 0; i < COUNT_OF(ORDER); i++)
      if (*flag.start == *ORDER[i] && text_is(flag, ORDER[i]))
        present |= 1U << i;
  }
  for (; present; present &= present - 1) {
    put(out, ORDER[__builtin_ctz(present)]);
    put_char(out, ' ');
  }
}

// Takes all before the first comma or closing bracket that is outside brackets and strings.
static Text take_item(Text *text) {
  uint32_t length = 0, depth = 0;
  for (bool quoted = false; length < text->length; length++) {
    char c = text->start[length];
    quoted ^= c == '"';
    if (!quoted && !depth && (c == ',' || c == ')'))
      break;
    depth += quoted ? 0 : (uint32_t)((c == '(') - (c == ')'));
  }
  return trim(take(text, length));
}

// Eats "access, attribute, ...)". An alignment that says nothing goes, and the address space comes last.
static void put_memory_operand(Buffer *out, Text *text) {
  Text access = take_item(text), type = access, address_space = {0};
  uint32_t implied = 0, alignment;
  if (eat_through(&type, "load (") || eat_through(&type, "store ("))
    implied = (amdgpu_type_bits(type) + 7) / 8;
  put_char(out, '(');
  put_text(out, access);
  while (eat_char(text, ',')) {
    Text item = take_item(text), value = item;
    if (text_starts_with(item, "addrspace")) {
      address_space = item;
      continue;
    }
    if ((eat(&value, "align ") || eat(&value, "basealign ")) && take_number(&value, &alignment)) {
      if (alignment == implied)
        continue;
      implied = alignment;
    }
    put(out, ", ");
    put_text(out, item);
  }
  put(out, address_space.length ? ", " : "");
  put_text(out, address_space);
  put_char(out, ')');
}

void put_memory_operands(Buffer *out, Text operands) {
  for (const char *separator = " :: "; eat_through(&operands, "("); separator = ", ") {
    put(out, separator);
    put_memory_operand(out, &operands);
  }
}

void put_debug_location(Buffer *out, const Module *module, Text location) {
  enum { DEEPEST_INLINING = 1000 }; // Metadata written by hand can go round in a circle.
  uint32_t depth = 0;
  for (; location.length && depth < DEEPEST_INLINING; depth++) {
    SourceLocation source = resolve_location(module, location);
    put_format(out, "%s%.*s:%u", depth ? " @[ " : "", TEXT_ARGS(source.file), source.line);
    if (source.column)
      put_format(out, ":%u", source.column);
    location = node_field(metadata_node(module, location), "inlinedAt: ");
  }
  for (; depth > 1; depth--)
    put(out, " ]");
}

void put_asm_effects(Buffer *out, Text operand) {
  static const struct {
    char word[13];
    uint8_t bit;
  } EFFECTS[] = {{"sideeffect", 1}, {"mayload", 8}, {"maystore", 16},   {"isconvergent", 32},
                 {"alignstack", 2}, {"unwind", 64}, {"inteldialect", 4}};
  uint32_t bits;
  bool numeric = take_number(&operand, &bits), intel = false;
  for (size_t i = 0; i < COUNT_OF(EFFECTS); i++) {
    intel = numeric ? (bits & EFFECTS[i].bit) != 0 : has_word(operand, text_of(EFFECTS[i].word));
    if (intel)
      put_format(out, " [%s]", EFFECTS[i].word);
  }
  put(out, intel ? "" : " [attdialect]");
}

uint32_t put_asm_descriptor(Buffer *out, Text operand, uint32_t index) {
  static const char KINDS[][10] = {"", "reguse", "regdef", "regdef-ec", "clobber", "imm", "mem", "func"};
  uint32_t bits = 0;
  put_format(out, "$%u:[", index);
  if (!take_number(&operand, &bits)) {
    put_text(out, operand);
  } else if (eat_through(&operand, "/*")) {
    // The number of a class differs from release to release, and the comment names it.
    put_text(out, trim(take_until(&operand, '*')));
  } else {
    put(out, KINDS[bits & 7]);
    if (bits >> 31)
      put_format(out, " tiedto:$%u", bits >> 16 & 0x7fff);
  }
  put_char(out, ']');
  return bits >> 3 & 0x1fff;
}
