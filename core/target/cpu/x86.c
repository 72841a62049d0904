// x86-64, and its 32-bit ancestor. The x87, MMX and AMX registers are in no bank.
#include "target/cpu/machines.h"
#include "target/cpu/rules.h"
#include "target/opcodes.h"

// LLVM tells apart a general register's two low bytes and the rest, and no parts of a vector register.
enum { LOW_BYTE = 1, HIGH_BYTE = 2, WORD = 3, WHOLE = 7 };
enum { RBX = 3, RSP = 4, RBP = 5, RSI = 6 };

static const ClassRule CLASSES[] = {
    {"gr8*", CPU_GPR, 1, 8, LOW_BYTE},
    {"gr16*", CPU_GPR, 1, 16, WORD},
    {"gr32* low32_addr*", CPU_GPR, 1, 32, WHOLE},
    {"gr64*", CPU_GPR, 1, 64, WHOLE},
    // The classes with an "x" are those of AVX-512, which doubles the vector registers.
    {"fr16x", CPU_VECTOR, 1, 16, .implied = REGISTERS(16, 31)},
    {"fr32x", CPU_VECTOR, 1, 32, .implied = REGISTERS(16, 31)},
    {"fr64x", CPU_VECTOR, 1, 64, .implied = REGISTERS(16, 31)},
    {"vr128x", CPU_VECTOR, 1, 128, .implied = REGISTERS(16, 31)},
    {"vr256x", CPU_VECTOR, 1, 256, .implied = REGISTERS(16, 31)},
    {"vr512*", CPU_VECTOR, 1, 512, .implied = REGISTERS(16, 31)},
    {"fr16", CPU_VECTOR, 1, 16},
    {"fr32", CPU_VECTOR, 1, 32},
    {"fr64", CPU_VECTOR, 1, 64},
    {"vr128* fr128", CPU_VECTOR, 1, 128},
    {"vr256*", CPU_VECTOR, 1, 256},
    {"vk1pair* vk2pair* vk4pair* vk8pair* vk16pair*", CPU_PREDICATE, 2, 64},
    {"vk*", CPU_PREDICATE, 1, 64},
    {"gpr", CPU_GPR, 1, 0, WHOLE},
    {"vecr", CPU_VECTOR, 1, 0},
    {0},
};

static const NameRule NAMES[] = {
    {"rax rcx rdx rbx rsp rbp rsi rdi", 0, CPU_GPR, 64, WHOLE},
    {"eax ecx edx ebx esp ebp esi edi", 0, CPU_GPR, 32, WHOLE},
    {"ax cx dx bx sp bp si di", 0, CPU_GPR, 16, WORD},
    {"al cl dl bl spl bpl sil dil", 0, CPU_GPR, 8, LOW_BYTE},
    {"ah ch dh bh sph bph sih dih", 0, CPU_GPR, 8, HIGH_BYTE},
    {"hax hcx hdx hbx hsp hbp hsi hdi", 0, CPU_GPR, 16, WHOLE & ~WORD},
    {"r#", 32, CPU_GPR, 64, WHOLE},
    {"r#d", 32, CPU_GPR, 32, WHOLE},
    {"r#w", 32, CPU_GPR, 16, WORD},
    {"r#b", 32, CPU_GPR, 8, LOW_BYTE},
    {"r#bh", 32, CPU_GPR, 8, HIGH_BYTE},
    {"r#wh", 32, CPU_GPR, 16, WHOLE & ~WORD},
    {"xmm#", 32, CPU_VECTOR, 128, 1},
    {"ymm#", 32, CPU_VECTOR, 256, 1},
    {"zmm#", 32, CPU_VECTOR, 512, 1},
    {"k#", 8, CPU_PREDICATE, 64, 1, .stem = "k"},
    {0},
};

static const MaskRule MASKS[] = {
    {"csr_64 csr_sysv64 csr_win64", "rbx rbp r12-15"},
    {"csr_win64", "rsi rdi xmm6-15"},
    {"csr_32 csr_win32", "ebx ebp esi edi"},
    {"32ehret", "eax edx"},
    {"64ehret", "rax rdx"},
    {"swifterror", "-r12"},
    {"swifttail", "-r13-14"},
    {"32_regcall cfguard_check", "xmm4-7"},
    {"cfguard_check", "ecx"},
    {"win64_regcall", "=rbx rbp r10-15"},
    {"64_regcall 64_intel_ocl_bi", "xmm8-15"},
    {"64_intel_ocl_bi_avx", "ymm8-15"},
    {"csr_64_intel_ocl_bi_avx512", "=rbx rsi r14-15 k4-7 zmm16-31"},
    {"win64_intel_ocl_bi_avx", "ymm6-15"},
    {"win64_intel_ocl_bi_avx512", "k4-7 zmm6-21"},
    {"64_mostregs 64_allregs 64_rt_ tls_darwin", "rcx rdx rsi rdi r8-11"},
    {"64_allregs 64_rt_", "rax"},
    {"64_rt_", "-r11"},
    {"tls_darwin", "-rdi"},
    {"darwin_viacopy", "-rbp"},
    {"64_mostregs 64_allregs rt_allregs", "xmm0-15"},
    {"64_allregs_avx rt_allregs_avx", "ymm0-15"},
    {"64_allregs_avx512", "k0-7 zmm0-31"},
    {"32_allregs", "eax ecx edx"},
    {"32_allregs_sse", "xmm0-7"},
    {"32_allregs_avx", "ymm0-7"},
    {"32_allregs_avx512", "k0-7 zmm0-7"},
    {"nosse", "-xmm0-15"},
    {"noneregs darwin_pe", "=rbp"},
    {"csr_ipra_32", "=ebp esi"},
    {"csr_ipra_64", "=rbx rbp"},
    {"csr_noregs", "="},
    {0},
};

static RegisterClass find_class(Text name) {
  return class_by_rules(CLASSES, name);
}

static PhysicalRange find_physical(Text name) {
  return physical_by_rules(NAMES, name);
}

static Subregister find_subregister(Text name, const RegisterClass *of) {
  static const struct {
    const char *names;
    Lanes lanes;
  } PARTS[] = {
      {"sub_8bit sub_mask_0", 1}, {"sub_8bit_hi sub_mask_1", 2}, {"sub_16bit", WORD}, {"sub_32bit", WHOLE}};
  for (size_t i = 0; i < COUNT_OF(PARTS); i++)
    if (is_listed(name, PARTS[i].names) && of->lanes > 1)
      return (Subregister){PARTS[i].lanes};
  return some_part_of(of);
}

// Clang lists a processor's features, but rustc and llc only name it.
static bool has_avx512(const Subtarget *subtarget) {
  if (subtarget->seen[CPU_VECTOR] & REGISTERS(16, 31) || subtarget->seen[CPU_PREDICATE])
    return true;
  if (text_find(subtarget->features, "avx512f"))
    return has_feature(subtarget, "avx512f") || has_feature(subtarget, "avx512fp16");
  return text_find(subtarget->features, "+avx512") || text_find(subtarget->features, "+avx10") ||
         is_listed(subtarget->cpu, "x86-64-v4 skylake-avx512 skx cascadelake cooperlake cannonlake icelake* "
                                   "tigerlake rocketlake sapphirerapids emeraldrapids graniterapids* "
                                   "diamondrapids novalake knl knm znver4 znver5");
}

static RegisterSupply find_supply(const Subtarget *subtarget) {
  bool is_32_bit = is_listed(subtarget->triple, "i386* i486* i586* i686* x86 x86-pc* x86-unknown*");
  bool has_apx = has_feature(subtarget, "egpr") || subtarget->seen[CPU_GPR] & REGISTERS(16, 31) ||
                 is_listed(subtarget->cpu, "diamondrapids novalake");
  uint32_t gprs = is_32_bit ? 8
                  : has_apx ? 32
                            : 16,
           vectors = is_32_bit               ? 8
                     : has_avx512(subtarget) ? 32
                                             : 16;
  RegisterSet frame = as_frame_pointer(subtarget, REGISTER(RBP)) |
                      as_base_pointer(subtarget, REGISTER(is_32_bit ? RSI : RBX));
  return (RegisterSupply){
      .present = {[CPU_GPR] = REGISTERS(0, gprs - 1),
                  [CPU_VECTOR] = REGISTERS(0, vectors - 1),
                  [CPU_PREDICATE] = has_avx512(subtarget) ? REGISTERS(0, 7) : 0},
      .reserved = {[CPU_GPR] = REGISTER(RSP) | frame | reserved_by_features(subtarget, "reserve-r")},
      .gains = {[CPU_VECTOR] = {vectors == 16 ? 16 : 0,
                                "build for AVX-512 (-march=x86-64-v4) if your processors have it"}}};
}

static const Conventions CONVENTIONS = {find_supply, MASKS,
                                        "csr_64 csr_win64 csr_64_rt_mostregs csr_64_allregs", 0, CPU_GPR};
static const RegisterFile REGISTER_FILE = {find_class, find_subregister, find_physical,
                                           .conventions = &CONVENTIONS};

const Machine X86_MACHINE = {
    .name = "x86_64",
    .title = "x86-64",
    .architectures = "x86* i386 i486 i586 i686 amd64",
    .telltales = "gr8* gr16* gr32 gr32_* gr64 gr64_* vr128* vr256* vr512* eflags EFLAGS mxcsr rax eax rdi "
                 "edi rsp xmm* ymm* zmm* "
                 "JCC_1 JMP_1 MOV32r* MOV64r*",
    .barriers =
        "INDIRECT_THUNK_TCRETURN* CATCHRET CLEANUPRET EH_RETURN* EH_SjLj_LongJmp* EH_SjLj_SetJmp* "
        "FARJMP* IRET* Int_eh_sjlj_setup_dispatch JMP16* JMP32* JMP64* JMP_* LRET* RET RET16 RET32 RET64 "
        "RETI* TAILJMPd TAILJMPd64 TAILJMPm TAILJMPm64 TAILJMPm64_REX TAILJMPr TAILJMPr64 TAILJMPr64_REX "
        "TCRETURN_HIPE32ri TCRETURN_WIN64ri TCRETURN_WINmi64 TCRETURNdi TCRETURNdi64 TCRETURNmi "
        "TCRETURNmi64 TCRETURNri TCRETURNri64 TCRETURNri64_ImpCall",
    .opcodes = &X86_OPCODES,
    .banks = {GPR_BANK, VECTOR_BANK, PREDICATE_BANK},
    .registers = &REGISTER_FILE,
};
