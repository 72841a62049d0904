// Hexagon with HVX. Its four scalar and four vector predicates are one bank.
#include "target/cpu/machines.h"
#include "target/cpu/rules.h"
#include "target/opcodes.h"

enum { STACK_POINTER = 29, LINK_REGISTER = 31, FIRST_VECTOR_PREDICATE = 4 };
#define SCALAR_PREDICATES REGISTERS(0, 3)
#define VECTOR_PREDICATES REGISTERS(4, 7)

// The width of an HVX register is a mode of the processor.
static const ClassRule CLASSES[] = {
    {"intregs* generalsubregs", CPU_GPR, 1, 32},
    {"doubleregs* generaldoublelow8regs", CPU_GPR, 2, 32},
    {"hvxvr*", CPU_VECTOR, 1, SCALABLE_BITS},
    {"hvxwr* vectregrev", CPU_VECTOR, 2, SCALABLE_BITS},
    {"hvxvqr", CPU_VECTOR, 4, SCALABLE_BITS},
    {"predregs", CPU_PREDICATE, 1, 8, .implied = SCALAR_PREDICATES},
    {"hvxqr", CPU_PREDICATE, 1, SCALABLE_BITS, .implied = VECTOR_PREDICATES},
    {0},
};

static const NameRule NAMES[] = {
    {"r#", 32, CPU_GPR, 32, 1},
    {"d#", 16, CPU_GPR, 32, 1, .members = 2, .scale = 2, .stem = "r"},
    {"v#", 32, CPU_VECTOR, SCALABLE_BITS, 1},
    {"w#", 16, CPU_VECTOR, SCALABLE_BITS, 1, .members = 2, .scale = 2, .stem = "v"},
    {"wr#", 16, CPU_VECTOR, SCALABLE_BITS, 1, .members = 2, .scale = 2, .stem = "v"},
    {"vq#", 8, CPU_VECTOR, SCALABLE_BITS, 1, .members = 4, .scale = 4, .stem = "v"},
    {"p#", 4, CPU_PREDICATE, 8, 1},
    {"p3_0", 0, CPU_PREDICATE, 8, 1, .members = 4, .stem = "p"},
    {"c5_4", 0, CPU_PREDICATE, 8, 1, .members = 4, .stem = "p"},
    {"q#", 4, CPU_PREDICATE, SCALABLE_BITS, 1, FIRST_VECTOR_PREDICATE},
    {0},
};

static const MaskRule MASKS[] = {{"hexagoncsr", "r16-27"}, {0}};

static RegisterClass find_class(Text name) {
  return class_by_rules(CLASSES, name);
}

static PhysicalRange find_physical(Text name) {
  return physical_by_rules(NAMES, name);
}

// "wsub_hi" is the upper pair of four vector registers, and "wsub_hi_then_vsub_lo" the first of that pair.
static Subregister find_subregister(Text name, const RegisterClass *of) {
  uint32_t first = eat(&name, "wsub_hi") ? 2 : 0;
  eat(&name, "wsub_lo");
  eat(&name, "_then_");
  if (name.length == 0)
    return (Subregister){first_lanes(2) << first};
  if (is_listed(name, "isub_lo vsub_lo subreg_loreg"))
    return (Subregister){(Lanes)1 << first};
  return is_listed(name, "isub_hi vsub_hi subreg_hireg") ? (Subregister){(Lanes)2 << first}
                                                         : some_part_of(of);
}

static RegisterSupply find_supply(const Subtarget *subtarget) {
  // One kind of predicate cannot stand in for the other, so a kind counts only where the code has it.
  RegisterSet seen = subtarget->seen[CPU_PREDICATE];
  RegisterSet predicates = (seen & VECTOR_PREDICATES ? VECTOR_PREDICATES : 0) |
                           (seen & SCALAR_PREDICATES || !seen ? SCALAR_PREDICATES : 0);
  PhysicalRange base = find_physical(subtarget->base_pointer);
  return (RegisterSupply){
      .present =
          {[CPU_GPR] = REGISTERS(0, 31), [CPU_VECTOR] = REGISTERS(0, 31), [CPU_PREDICATE] = predicates},
      .reserved = {[CPU_GPR] = REGISTERS(STACK_POINTER, LINK_REGISTER) |
                               (base.count ? REGISTER(base.first) : 0) |
                               reserved_by_features(subtarget, "reserved-r")}};
}

static const Conventions CONVENTIONS = {find_supply, MASKS, "hexagoncsr", REGISTER(LINK_REGISTER), CPU_GPR};
static const RegisterFile REGISTER_FILE = {find_class, find_subregister, find_physical,
                                           .conventions = &CONVENTIONS};

const Machine HEXAGON_MACHINE = {
    .name = "hexagon",
    .title = "Hexagon",
    .architectures = "hexagon",
    .telltales = "intregs predregs doubleregs hvx* A2_* C2_* J2_* L2_* S2_* V6_* PS_jmpret",
    .barriers =
        "PS_tailcall_* EH_RETURN_JMPR J2_jump J2_jumpr L4_return PS_jmpret* RESTORE_DEALLOC_RET_JMP_V4*",
    .opcodes = &HEXAGON_OPCODES,
    .banks = {GPR_BANK, VECTOR_BANK, PREDICATE_BANK},
    .registers = &REGISTER_FILE,
};
