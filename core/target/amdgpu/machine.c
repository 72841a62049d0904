#include "target/amdgpu/machine.h"

#include "support/scan.h"
#include "target/amdgpu/gpu.h"
#include "target/amdgpu/registers.h"
#include "target/opcodes.h"

// The width of a scalar register; 0 for any other.
static uint32_t scalar_bits(const WaveClue *clue) {
  Text name = clue->name;
  if (!eat_char(&name, '$')) {
    RegisterClass class = amdgpu_class(clue->class_name);
    // A class such as sreg_1 is a mask of either width.
    bool any_width = text_ends_with(clue->class_name, "_1") || text_find(clue->class_name, "_1_");
    return class.bank == AMDGPU_SGPR && !any_width ? class.bits : 0;
  }
  PhysicalRange range = amdgpu_physical(name);
  return is_listed(name, "vcc exec")         ? 64
         : is_listed(name, "vcc_lo exec_lo") ? 32
         : range.bank == AMDGPU_SGPR         ? 32 * range.count
                                             : 0;
}

// Comparisons, carries and control flow keep a mask with a bit for each lane of the wave.
static bool is_mask(const WaveClue *clue) {
  Text opcode = clue->opcode;
  // Tests that are written by hand have an implicit $vcc whatever the wave size, and LLVM mends it.
  if (first_char(opcode) == 'V')
    return clue->is_def && (clue->is_first || !text_is(clue->name, "$vcc")) &&
           !text_starts_with(clue->name, "$exec") &&
           !(text_is(clue->name, "$vcc") && text_ends_with(opcode, "_e32")) &&
           is_listed(opcode, "V_CMP* V_ADD_CO_* V_SUB_CO_* V_SUBREV_CO_* V_ADDC_* V_SUBB* V_DIV_SCALE_* "
                             "V_MAD_U64_U32* V_MAD_I64_I32*");
  if (first_char(opcode) != 'S' || !clue->is_first)
    return false;
  if (text_is(clue->name, "$exec_lo"))
    return is_listed(opcode, "S_OR_B32* S_ANDN2_B32* S_MOV_B32_term");
  if (text_is(clue->name, "$exec"))
    return is_listed(opcode, "S_OR_B64* S_ANDN2_B64* S_MOV_B64_term");
  return text_is(opcode, "SI_IF") || text_is(opcode, "SI_LOOP") ||
         text_starts_with(opcode, "S_AND_SAVEEXEC_");
}

static uint32_t shown_wave_size(const WaveClue *clue) {
  uint32_t bits = is_mask(clue) ? scalar_bits(clue) : 0;
  return bits == 32 || bits == 64 ? bits : 0;
}

// LLVM 23 spells gfx90a as "amdgpu9.0a", and gfx10-3-generic as "amdgpu10.3". A target id ends in the name.
static Text cpu_of_triple(Arena *arena, Text triple) {
  const char *name = text_find(triple, "-gfx");
  if (name)
    return text_between(name + 1, text_end(triple));
  Text minor = take_until(&triple, '-');
  uint32_t major;
  if (!eat(&minor, "amdgpu") || !take_number(&minor, &major))
    return (Text){0};
  eat_char(&minor, '.');
  if (minor.length >= 2)
    return text_of(format_string(arena, "gfx%u%.*s", major, TEXT_ARGS(minor)));
  // The oldest families have no generic processor.
  if (major < 9)
    return text_of(format_string(arena, "gfx%u0%u", major, major == 8 ? 1U : 0U));
  return text_of(
      format_string(arena, "gfx%u%s%.*s-generic", major, minor.length ? "-" : "", TEXT_ARGS(minor)));
}

static Subregister find_subregister(Text name, const RegisterClass *of) {
  (void)of;
  return (Subregister){amdgpu_subregister(name)};
}

static const RegisterFile REGISTERS = {amdgpu_class, find_subregister, amdgpu_physical, amdgpu_type_bits,
                                       .is_complete = true};

const Machine AMDGPU_MACHINE = {
    .name = "amdgcn",
    .title = "AMDGPU",
    .architectures = "amdgcn amdgpu*",
    .telltales = "exec exec_lo EXEC scc vcc S_* V_* SI_* GLOBAL_* BUFFER_* DS_* FLAT_* SCRATCH_* G_AMDGPU_*",
    .barriers = "G_AMDGPU_WHOLE_WAVE_FUNC_RETURN SI_CS_CHAIN_TC_* SI_RETURN* SI_TCRETURN* "
                "SI_WHOLE_WAVE_FUNC_RETURN S_ADD_PC_I64 S_BRANCH* S_CODE_END S_ENDPGM* S_SETPC_B64*",
    .opcodes = &AMDGPU_OPCODES,
    .banks = {[AMDGPU_SGPR] = {"sgpr", "SGPR", 1, .cheap_spills = true},
              [AMDGPU_VGPR] = {"vgpr", "VGPR", 3},
              [AMDGPU_AGPR] = {"agpr", "AGPR", 2}},
    .registers = &REGISTERS,
    .gpu = &AMDGPU_GPU,
    .has_llvm_models = true,
    .shown_wave_size = shown_wave_size,
    .cpu_of_triple = cpu_of_triple,
};
