#include "target/opcodes.h"

#include "support/scan.h"

static const OpcodeLists EVERY_MACHINE = {{
    [OPCODE_COPY] = "COPY",
    [OPCODE_GATHER] = "REG_SEQUENCE",
    [OPCODE_CONSTANT] = "IMPLICIT_DEF G_IMPLICIT_DEF G_CONSTANT G_FCONSTANT",
    [OPCODE_MOVES_IMMEDIATE] = "MOV*",
    [OPCODE_LOAD] = "G_LOAD G_SEXTLOAD G_ZEXTLOAD",
    [OPCODE_STORE] = "G_STORE",
}};

const OpcodeLists AMDGPU_OPCODES = {{
    [OPCODE_COPY] = "WWM_COPY V_MOV_B32_e* V_MOV_B64_e* V_MOV_B64_PSEUDO S_MOV_B32 S_MOV_B64 V_ACCVGPR_*",
    [OPCODE_MOVES_IMMEDIATE] = "S_MOV* V_MOV* AV_MOV* V_ACCVGPR_WRITE*",
    [OPCODE_LOAD] =
        "GLOBAL_LOAD* BUFFER_LOAD* TBUFFER_LOAD* FLAT_LOAD* SCRATCH_LOAD* DS_READ* DS_LOAD* S_LOAD* "
        "S_BUFFER_LOAD* IMAGE_LOAD* IMAGE_SAMPLE* V_READLANE_B32* SI_RESTORE_S32_FROM_VGPR "
        "SI_SPILL_*_RESTORE",
    [OPCODE_STORE] =
        "GLOBAL_STORE* BUFFER_STORE* TBUFFER_STORE* FLAT_STORE* SCRATCH_STORE* DS_WRITE* DS_STORE* "
        "IMAGE_STORE* V_WRITELANE_B32* SI_SPILL_S32_TO_VGPR SI_SPILL_*_SAVE",
    [OPCODE_SPILL] = "SI_SPILL_* SI_RESTORE_S32_FROM_VGPR",
    [OPCODE_USES_LANES] = "SI_SPILL_S*",
    [OPCODE_NAMES_LANE] = "V_READLANE_B32* V_WRITELANE_B32* SI_SPILL_S32_TO_VGPR SI_RESTORE_S32_FROM_VGPR",
}};

const OpcodeLists X86_OPCODES = {{
    [OPCODE_COPY] = "MOV32rr MOV64rr MOVAPSrr VMOVAPSrr VMOVAPSYrr VMOVAPSZrr VMOVAPSZ128rr VMOVAPSZ256rr",
    [OPCODE_CONSTANT] = "MOV32r0",
}};

const OpcodeLists AARCH64_OPCODES = {{[OPCODE_COPY] = "FMOVSr FMOVDr"}};

const OpcodeLists RISCV_OPCODES = {{[OPCODE_COPY] = "VMV1R_V VMV2R_V VMV4R_V VMV8R_V"}};

const OpcodeLists HEXAGON_OPCODES = {{
    [OPCODE_COPY] = "A2_tfr A2_tfrp V6_vassign",
    [OPCODE_MOVES_IMMEDIATE] = "A2_tfrsi*",
}};

static bool is_among(Text opcode, const char *words) {
  for (Text list = words ? text_of(words) : (Text){0}; list.length; skip_blanks(&list)) {
    Text tail = take_while(&list, is_not_blank), head = take_until(&tail, '*'), rest = opcode;
    bool has_star = eat_char(&tail, '*');
    if (rest.length < head.length + tail.length || !text_equal(take(&rest, head.length), head))
      continue;
    take(&rest, has_star ? rest.length - tail.length : 0);
    if (text_equal(rest, tail))
      return true;
  }
  return false;
}

OpcodeFacts opcode_facts(const Machine *machine, Text opcode) {
  OpcodeFacts facts;
  for (OpcodeFact fact = 0; fact < OPCODE_FACT_COUNT; fact++)
    facts.has[fact] = is_among(opcode, EVERY_MACHINE.with_fact[fact]) ||
                      (machine->opcodes && is_among(opcode, machine->opcodes->with_fact[fact]));
  return facts;
}
