#include "target/opcodes.h"

#include "support/scan.h"

#define OPCODES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const OpcodeLists EVERY_MACHINE = {{
    [OPCODE_COPY] = OPCODES("COPY"),
    [OPCODE_GATHER] = OPCODES("REG_SEQUENCE"),
    [OPCODE_CONSTANT] = OPCODES("IMPLICIT_DEF", "G_IMPLICIT_DEF", "G_CONSTANT", "G_FCONSTANT"),
    [OPCODE_MOVES_IMMEDIATE] = OPCODES("MOV*"),
    [OPCODE_LOAD] = OPCODES("G_LOAD", "G_SEXTLOAD", "G_ZEXTLOAD"),
    [OPCODE_STORE] = OPCODES("G_STORE"),
}};

const OpcodeLists AMDGPU_OPCODES = {{
    [OPCODE_COPY] = OPCODES("WWM_COPY", "V_MOV_B32_e*", "V_MOV_B64_e*", "V_MOV_B64_PSEUDO", "S_MOV_B32",
                            "S_MOV_B64", "V_ACCVGPR_*"),
    [OPCODE_MOVES_IMMEDIATE] = OPCODES("S_MOV*", "V_MOV*", "AV_MOV*", "V_ACCVGPR_WRITE*"),
    [OPCODE_LOAD] =
        OPCODES("GLOBAL_LOAD*", "BUFFER_LOAD*", "TBUFFER_LOAD*", "FLAT_LOAD*", "SCRATCH_LOAD*", "DS_READ*",
                "DS_LOAD*", "S_LOAD*", "S_BUFFER_LOAD*", "IMAGE_LOAD*", "IMAGE_SAMPLE*", "V_READLANE_B32*",
                "SI_RESTORE_S32_FROM_VGPR", "SI_SPILL_*_RESTORE"),
    [OPCODE_STORE] = OPCODES("GLOBAL_STORE*", "BUFFER_STORE*", "TBUFFER_STORE*", "FLAT_STORE*",
                             "SCRATCH_STORE*", "DS_WRITE*", "DS_STORE*", "IMAGE_STORE*", "V_WRITELANE_B32*",
                             "SI_SPILL_S32_TO_VGPR", "SI_SPILL_*_SAVE"),
    [OPCODE_SPILL] = OPCODES("SI_SPILL_*", "SI_RESTORE_S32_FROM_VGPR"),
    [OPCODE_USES_LANES] = OPCODES("SI_SPILL_S*"),
    [OPCODE_NAMES_LANE] =
        OPCODES("V_READLANE_B32*", "V_WRITELANE_B32*", "SI_SPILL_S32_TO_VGPR", "SI_RESTORE_S32_FROM_VGPR"),
}};

const OpcodeLists X86_OPCODES = {{
    [OPCODE_COPY] = OPCODES("MOV32rr", "MOV64rr", "MOVAPSrr", "VMOVAPSrr", "VMOVAPSYrr", "VMOVAPSZrr",
                            "VMOVAPSZ128rr", "VMOVAPSZ256rr"),
    [OPCODE_CONSTANT] = OPCODES("MOV32r0"),
}};

const OpcodeLists AARCH64_OPCODES = {{[OPCODE_COPY] = OPCODES("FMOVSr", "FMOVDr")}};

const OpcodeLists RISCV_OPCODES = {{[OPCODE_COPY] = OPCODES("VMV1R_V", "VMV2R_V", "VMV4R_V", "VMV8R_V")}};

const OpcodeLists HEXAGON_OPCODES = {{
    [OPCODE_COPY] = OPCODES("A2_tfr", "A2_tfrp", "V6_vassign"),
    [OPCODE_MOVES_IMMEDIATE] = OPCODES("A2_tfrsi*"),
}};

static bool matches(Text opcode, const char *pattern) {
  for (; *pattern != '*'; pattern++)
    if (!*pattern || !eat_char(&opcode, *pattern))
      return !*pattern && !opcode.length;
  return !pattern[1] || text_ends_with(opcode, pattern + 1);
}

static bool is_among(Text opcode, const char *const *patterns) {
  for (; patterns && *patterns; patterns++)
    if (**patterns == first_char(opcode) && matches(opcode, *patterns))
      return true;
  return false;
}

OpcodeFacts opcode_facts(const Machine *machine, Text opcode) {
  OpcodeFacts facts;
  for (OpcodeFact fact = 0; fact < OPCODE_FACT_COUNT; fact++)
    facts.has[fact] = is_among(opcode, EVERY_MACHINE.with_fact[fact]) ||
                      (machine->opcodes && is_among(opcode, machine->opcodes->with_fact[fact]));
  return facts;
}
