// AArch64. Floating-point, NEON and SVE registers are one bank. SME's tiles are in none.
#include "target/cpu/machines.h"
#include "target/cpu/rules.h"
#include "target/opcodes.h"

// The bytes of a register that each width takes.
enum { B = 0x1, H = 0x3, S = 0xf, D = 0xff, Q = 0xffff, Z = 0x1ffff };
enum {
  PLATFORM_REGISTER = 18,
  BASE_POINTER = 19,
  FRAME_POINTER = 29,
  LINK_REGISTER = 30,
  ZERO_REGISTER = 31
};

static const ClassRule CLASSES[] = {
    {"gpr64x8class*", CPU_GPR, 8, 64},
    {"wseqpairs*", CPU_GPR, 2, 32},
    {"xseqpairs*", CPU_GPR, 2, 64},
    {"gpr32* matrixindexgpr32*", CPU_GPR, 1, 32, S},
    {"gpr64* tcgpr* rtcgpr* fixed_regs*", CPU_GPR, 1, 64, D},
    {"fpr128*", CPU_VECTOR, 1, 128, Q},
    {"fpr64*", CPU_VECTOR, 1, 64, D},
    {"fpr32*", CPU_VECTOR, 1, 32, S},
    {"fpr16*", CPU_VECTOR, 1, 16, H},
    {"fpr8*", CPU_VECTOR, 1, 8, B},
    {"dddd*", CPU_VECTOR, 4, 64},
    {"ddd*", CPU_VECTOR, 3, 64},
    {"dd*", CPU_VECTOR, 2, 64},
    {"qqqq*", CPU_VECTOR, 4, 128},
    {"qqq*", CPU_VECTOR, 3, 128},
    {"qq*", CPU_VECTOR, 2, 128},
    {"zpr4*", CPU_VECTOR, 4, SCALABLE_BITS},
    {"zpr3*", CPU_VECTOR, 3, SCALABLE_BITS},
    {"zpr2*", CPU_VECTOR, 2, SCALABLE_BITS},
    {"zpr*", CPU_VECTOR, 1, SCALABLE_BITS, Z},
    {"ppr2*", CPU_PREDICATE, 2, SCALABLE_BITS},
    {"ppr* pnr*", CPU_PREDICATE, 1, SCALABLE_BITS},
    {"gpr", CPU_GPR, 1, 0, D},
    {"fpr", CPU_VECTOR, 1, 0, Q},
    {0},
};

static const NameRule NAMES[] = {
    {"x#", 31, CPU_GPR, 64, D, .stem = "x"},
    {"w#", 31, CPU_GPR, 32, S, .stem = "w"},
    {"fp lr xzr", 0, CPU_GPR, 64, D, FRAME_POINTER, .stem = "x"},
    {"wzr", 0, CPU_GPR, 32, S, ZERO_REGISTER, .stem = "w"},
    {"z#", 32, CPU_VECTOR, SCALABLE_BITS, Z, .stem = "z"},
    {"q#", 32, CPU_VECTOR, 128, Q, .stem = "q"},
    {"d#", 32, CPU_VECTOR, 64, D, .stem = "d"},
    {"s#", 32, CPU_VECTOR, 32, S},
    {"h#", 32, CPU_VECTOR, 16, H},
    {"b#", 32, CPU_VECTOR, 8, B},
    {"p#", 16, CPU_PREDICATE, SCALABLE_BITS, 1, .stem = "p"},
    {"pn#", 16, CPU_PREDICATE, SCALABLE_BITS, 1},
    {0},
};

static const MaskRule MASKS[] = {
    {"aarch64_", "x19-30 d8-15"},
    {"aavpcs", "q8-23"},
    {"sve_aapcs", "z8-23 p4-15"},
    {"arm64ec_thunk", "q6-15"},
    {"cfguard_check", "x0-8 q0-7"},
    {"swifterror", "-x21"},
    {"swifttail", "-x20 -x22"},
    {"thisreturn", "x0"},
    {"_rt_", "x9-15"},
    {"rt_allregs", "q8-31"},
    {"aarch64_allregs", "x0-18 q0-31"},
    {"sme_abi", "z0-31 p0-15"},
    {"from_x0", "x0-13"},
    {"from_x1", "x1-15"},
    {"from_x2", "x2-15"},
    {"smstartstop", "=x0-30"},
    {"stackprobe_windows", "=x0-15 x18-29 q0-31"},
    {"tls_elf", "=x1-29 q0-31"},
    {"darwin_aarch64_tls", "=x1-15 x18-29 q0-31"},
    {"cxx_tls", "x1-8 x10-14 d0-31"},
    {"cxx_tls_viacopy", "-x29-30"},
    {"noneregs cxx_tls_pe", "=x29-30"},
    {"_noregs", "="},
    {"_scs _x18 _win64", "x18"},
    {"aarch64_", "xzr"},
    {0},
};

static RegisterClass find_class(Text name) {
  return class_by_rules(CLASSES, name);
}

static PhysicalRange find_physical(Text name) {
  return physical_by_rules(NAMES, name);
}

// Takes one step such as "dsub", "qsub1", "subo32" or "x8sub_3". False for anything else.
static bool take_step(Text *name, uint32_t *member, uint32_t *bits) {
  static const struct {
    const char *start;
    uint32_t member, bits;
  } STEPS[] = {{"bsub", 0, 8},
               {"hsub", 0, 16},
               {"ssub", 0, 32},
               {"dsub", 0, 64},
               {"qsub", 0, 128},
               {"zsub", 0, 128},
               {"psub", 0, SCALABLE_BITS},
               {"sub_32", 0, 32},
               {"sube32", 0, 32},
               {"subo32", 1, 32},
               {"sube64", 0, 64},
               {"subo64", 1, 64},
               {"x8sub_", 0, 64}};
  for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
    if (!eat(name, STEPS[i].start))
      continue;
    bool is_numbered = take_number(name, member);
    *member = is_numbered ? *member : STEPS[i].member;
    // "zsub" is the low 128 bits of a scalable register, and "zsub0" a whole one in a tuple.
    *bits = is_numbered && STEPS[i].start[0] == 'z' ? SCALABLE_BITS : STEPS[i].bits;
    return *member < MOST_LANES;
  }
  return false;
}

// Its steps name members, as in "qsub1_qsub2", and after "then" a part of one: "qsub1_then_dsub".
static Subregister find_subregister(Text name, const RegisterClass *of) {
  Subregister found = {0};
  uint32_t member, inner, bits = 0;
  do {
    if (!take_step(&name, &member, &bits) || (eat(&name, "_then_") && !take_step(&name, &inner, &bits)))
      return some_part_of(of);
    found.lanes |= (Lanes)1 << member;
    found.partial |= eat(&name, "_hi") || bits < of->member_bits;
  } while (eat_char(&name, '_'));
  if (of->lane_kind == LANES_ARE_MEMBERS)
    return found;
  return of->lanes > 1 && bits < of->member_bits ? (Subregister){first_lanes(bits / 8)} : some_part_of(of);
}

static RegisterSupply find_supply(const Subtarget *subtarget) {
  static const char *const OWNERS_OF_X18[] = {"apple", "darwin", "windows", "android", "fuchsia", "ohos"};
  RegisterSet reserved = REGISTER(ZERO_REGISTER) | reserved_by_features(subtarget, "reserve-x") |
                         as_frame_pointer(subtarget, REGISTER(FRAME_POINTER)) |
                         as_base_pointer(subtarget, REGISTER(BASE_POINTER));
  for (size_t i = 0; i < COUNT_OF(OWNERS_OF_X18); i++)
    reserved |= text_find(subtarget->triple, OWNERS_OF_X18[i]) ? REGISTER(PLATFORM_REGISTER) : 0;
  if (text_find(subtarget->triple, "apple") || text_find(subtarget->triple, "darwin"))
    reserved |= REGISTER(FRAME_POINTER);
  return (RegisterSupply){
      .present =
          {[CPU_GPR] = REGISTERS(0, 31), [CPU_VECTOR] = REGISTERS(0, 31), [CPU_PREDICATE] = REGISTERS(0, 15)},
      .reserved = {[CPU_GPR] = reserved}};
}

static const Conventions CONVENTIONS = {
    find_supply, MASKS, "csr_aarch64_aapcs csr_aarch64_aavpcs csr_aarch64_tls_elf csr_aarch64_allregs",
    REGISTER(LINK_REGISTER), CPU_GPR};
static const RegisterFile REGISTER_FILE = {find_class, find_subregister, find_physical,
                                           .conventions = &CONVENTIONS};

const Machine AARCH64_MACHINE = {
    .name = "aarch64",
    .title = "AArch64",
    .architectures = "aarch64* arm64*",
    .telltales = "gpr32* gpr64* zpr* nzcv fpcr wzr xzr w0 RET_ReallyLR",
    .barriers =
        "AUTH_TCRETURN* BRA BR_JumpTable CATCHRET CLEANUPRET RET_ReallyLR SpeculationBarrier* TCRETURN* B "
        "BR BRAA BRAAZ BRAB BRABZ DRPS ERET* RET RETA*",
    .opcodes = &AARCH64_OPCODES,
    .banks = {GPR_BANK, VECTOR_BANK, PREDICATE_BANK},
    .registers = &REGISTER_FILE,
};
