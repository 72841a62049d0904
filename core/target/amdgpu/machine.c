#include "target/amdgpu/machine.h"

#include "support/scan.h"
#include "target/amdgpu/processors.h"
#include "target/amdgpu/registers.h"
#include "target/opcodes.h"

// Control flow keeps a bit for each lane of the wave.
static uint32_t shown_wave_size(Text opcode, Text reg, Text class_name) {
  if (first_char(opcode) != 'S')
    return 0;
  if (text_is(opcode, "SI_IF") || text_is(opcode, "SI_LOOP")) {
    uint32_t bits = amdgpu_class(class_name).bits;
    return bits == 32 || bits == 64 ? bits : 0;
  }
  if (!text_starts_with(reg, "$exec"))
    return 0;
  if (text_is(reg, "$exec_lo") && is_listed(opcode, "S_OR_B32* S_ANDN2_B32* S_MOV_B32_term"))
    return 32;
  return is_listed(opcode, "S_OR_B64* S_ANDN2_B64* S_MOV_B64_term") ? 64 : 0;
}

static const RegisterFile REGISTERS = {amdgpu_class, amdgpu_subregister, amdgpu_physical, amdgpu_type_bits};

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
    .processors = AMDGPU_PROCESSORS,
    .has_waves = true,
    .has_llvm_models = true,
    .shown_wave_size = shown_wave_size,
};
