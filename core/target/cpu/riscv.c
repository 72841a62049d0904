// RISC-V, of 32 or 64 bits. LLVM tells apart no parts of one register. Masks live in vector registers.
#include "target/cpu/machines.h"
#include "target/cpu/rules.h"
#include "target/opcodes.h"

enum {
  ZERO_REGISTER,
  RETURN_ADDRESS,
  STACK_POINTER,
  GLOBAL_POINTER,
  THREAD_POINTER,
  FRAME_POINTER = 8,
  BASE_POINTER
};

// "vrm4" is a group of four registers, and "vrn3m2" a tuple of three groups of two.
static const ClassRule CLASSES[] = {
    {"vrm8* vrn8m1* vrn4m2* vrn2m4*", CPU_VECTOR, 8, SCALABLE_BITS},
    {"vrn7m1*", CPU_VECTOR, 7, SCALABLE_BITS},
    {"vrn6m1* vrn3m2*", CPU_VECTOR, 6, SCALABLE_BITS},
    {"vrn5m1*", CPU_VECTOR, 5, SCALABLE_BITS},
    {"vrm4* vrn4m1* vrn2m2*", CPU_VECTOR, 4, SCALABLE_BITS},
    {"vrn3m1*", CPU_VECTOR, 3, SCALABLE_BITS},
    {"vrm2* vrn2m1*", CPU_VECTOR, 2, SCALABLE_BITS},
    {"vr vrnov0 vm vmv0 vmnov0 zzz_v*", CPU_VECTOR, 1, SCALABLE_BITS},
    {"fpr16*", CPU_FPR, 1, 16},
    {"fpr32*", CPU_FPR, 1, 32},
    {"fpr64*", CPU_FPR, 1, 64},
    {"fpr128*", CPU_FPR, 1, 128},
    {"fprb", CPU_FPR, 1, 0},
    // A general register has 32 bits or 64, which its class does not tell.
    {"gprpair_with_sub_gpr_even_in_gprx0", CPU_GPR, 1, 0}, // The zero register, twice.
    {"gprpair*", CPU_GPR, 2, 0},
    {"gpr* sr07* sp", CPU_GPR, 1, 0},
    {0},
};

static const NameRule NAMES[] = {
    {"x#", 32, CPU_GPR, 64, 1, .stem = "x"},
    {"x#_w", 32, CPU_GPR, 32, 1},
    {"x#_h", 32, CPU_GPR, 16, 1},
    {"f#_q", 32, CPU_FPR, 128, 1},
    {"f#_d", 32, CPU_FPR, 64, 1},
    {"f#_f", 32, CPU_FPR, 32, 1},
    {"f#_h", 32, CPU_FPR, 16, 1},
    {"v#", 32, CPU_VECTOR, SCALABLE_BITS, 1, .stem = "v"},
    {"v#m2", 31, CPU_VECTOR, SCALABLE_BITS, 1, .members = 2, .stem = "v"},
    {"v#m4", 29, CPU_VECTOR, SCALABLE_BITS, 1, .members = 4, .stem = "v"},
    {"v#m8", 25, CPU_VECTOR, SCALABLE_BITS, 1, .members = 8, .stem = "v"},
    {0},
};

static const MaskRule MASKS[] = {
    {"ilp32", "x0-1 x8-9 x18-27"},
    {"ilp32e", "=x0-1 x8-9"},
    {"ilp32f", "f8-9_f f18-27_f"},
    {"ilp32d", "f8-9_d f18-27_d"},
    {"lp64_v lp64f_v lp64d_v", "v1-7 v24-31"},
    {"interrupt", "x0-1 x5-31"},
    {"xlen_f32", "f0-31_f"},
    {"xlen_f64", "f0-31_d"},
    {"v_interrupt", "v0-31"},
    {"rt_mostregs", "x0-1 x5 x8-27 x29-31"},
    {"_rve", "-x16-31"},
    {"csr_ipra", "x0-1"},
    {"csr_noregs", "x0"},
    {0},
};

static RegisterClass find_class(Text name) {
  return class_by_rules(CLASSES, name);
}

static PhysicalRange find_physical(Text name) {
  return physical_by_rules(NAMES, name);
}

// "sub_vrm2_1" is the second group of two. Several such may follow each other.
static Subregister find_subregister(Text name, const RegisterClass *of) {
  if (eat(&name, "sub_gpr_"))
    return (Subregister){text_starts_with(name, "odd") ? 2 : 1, text_find(name, "then") != NULL};
  Lanes lanes = 0;
  uint32_t size, index;
  while (eat(&name, "sub_vrm") && take_number(&name, &size) && eat_char(&name, '_') &&
         take_number(&name, &index) && size <= 8 && index < 8) {
    lanes |= first_lanes(size) << size * index;
    eat_char(&name, '_');
  }
  return lanes ? (Subregister){lanes} : (Subregister){of->lanes & 1, true};
}

static RegisterSupply find_supply(const Subtarget *subtarget) {
  RegisterSet reserved = REGISTER(ZERO_REGISTER) | REGISTERS(STACK_POINTER, THREAD_POINTER) |
                         reserved_by_features(subtarget, "reserve-x") |
                         as_frame_pointer(subtarget, REGISTER(FRAME_POINTER)) |
                         as_base_pointer(subtarget, REGISTER(BASE_POINTER));
  return (RegisterSupply){.present = {[CPU_GPR] = REGISTERS(0, has_feature(subtarget, "e") ? 15 : 31),
                                      [CPU_FPR] = REGISTERS(0, 31),
                                      [CPU_VECTOR] = REGISTERS(0, 31)},
                          .reserved = {[CPU_GPR] = reserved}};
}

static const Conventions CONVENTIONS = {find_supply, MASKS,
                                        "csr_ilp32d_lp64d csr_ilp32d_lp64d_v csr_xlen_f64_v_interrupt",
                                        REGISTER(RETURN_ADDRESS), CPU_GPR};
static const RegisterFile REGISTER_FILE = {find_class, find_subregister, find_physical,
                                           .conventions = &CONVENTIONS};

const Machine RISCV_MACHINE = {
    .name = "riscv64",
    .title = "RISC-V",
    .architectures = "riscv*",
    .telltales = "gprnox0 gprjalr vr vrm* vrn* vtype frm PseudoRET PseudoBR PseudoCALL PseudoV* ADDIW",
    .barriers =
        "PseudoBR PseudoBRIND* PseudoCALLReg PseudoJump PseudoLong* PseudoRET PseudoTAIL* PseudoTLSDESCCall "
        "C_J C_JR DRET MNRET MRET QC_C_MILEAVERET QC_C_MNRET QC_C_MRET QC_E_J SRET",
    .opcodes = &RISCV_OPCODES,
    .banks = {GPR_BANK, FPR_BANK, VECTOR_BANK},
    .registers = &REGISTER_FILE,
};
