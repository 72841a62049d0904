#include "target/machines.h"

#include "support/array.h"
#include "support/scan.h"
#include "target/amdgpu/machine.h"
#include "target/opcodes.h"

static const Machine *const DESCRIBED[] = {&AMDGPU_MACHINE};

// Of these only the control flow is known. The barriers are those of LLVM 22. AArch64 comes before
// ARM, whose "arm*" would take "arm64".
static const Machine UNDESCRIBED[] = {
    {"x86_64", "x86-64", "x86* i386 i486 i586 i686 amd64",
     "gr8* gr16* gr32 gr32_* gr64 gr64_* eflags EFLAGS rax eax rdi edi rsp xmm* JCC_1 JMP_1 MOV32r* MOV64r*",
     "INDIRECT_THUNK_TCRETURN* CATCHRET CLEANUPRET EH_RETURN* EH_SjLj_LongJmp* EH_SjLj_SetJmp* FARJMP* "
     "IRET* Int_eh_sjlj_setup_dispatch JMP16* JMP32* JMP64* JMP_* LRET* RET RET16 RET32 RET64 RETI* "
     "TAILJMPd TAILJMPd64 TAILJMPm TAILJMPm64 TAILJMPm64_REX TAILJMPr TAILJMPr64 TAILJMPr64_REX "
     "TCRETURN_HIPE32ri TCRETURN_WIN64ri TCRETURN_WINmi64 TCRETURNdi TCRETURNdi64 TCRETURNmi "
     "TCRETURNmi64 TCRETURNri TCRETURNri64 TCRETURNri64_ImpCall",
     &X86_OPCODES},
    {"aarch64", "AArch64", "aarch64* arm64*", "gpr32* gpr64* nzcv wzr xzr w0 RET_ReallyLR",
     "AUTH_TCRETURN* BRA BR_JumpTable CATCHRET CLEANUPRET RET_ReallyLR SpeculationBarrier* TCRETURN* B "
     "BR BRAA BRAAZ BRAB BRABZ DRPS ERET* RET RETA*",
     &AARCH64_OPCODES},
    {"riscv64", "RISC-V", "riscv*", "gprnox0 gprjalr PseudoRET PseudoBR PseudoCALL ADDIW",
     "PseudoBR PseudoBRIND* PseudoCALLReg PseudoJump PseudoLong* PseudoRET PseudoTAIL* PseudoTLSDESCCall "
     "C_J C_JR DRET MNRET MRET QC_C_MILEAVERET QC_C_MNRET QC_C_MRET QC_E_J SRET",
     &RISCV_OPCODES},
    {"hexagon", "Hexagon", "hexagon", "intregs predregs doubleregs A2_* C2_* J2_* L2_* S2_* PS_jmpret",
     "PS_tailcall_* EH_RETURN_JMPR J2_jump J2_jumpr L4_return PS_jmpret* RESTORE_DEALLOC_RET_JMP_V4*",
     &HEXAGON_OPCODES},
    {"arm", "ARM", "arm* thumb*", "rgpr tgpr gprnopc cpsr BX_RET tBX_RET t2*",
     "B BR_JT* Int_eh_sjlj_* LDMIA_RET MOVPCRX SUBS_PC_LR SpeculationBarrier* TAILJMP* TCRETURN* t2BR_JT "
     "t2LDMIA_RET t2SpeculationBarrier* t2TBB_JT t2TBH_JT tBRIND tBR_JTr tBXNS_RET tBX_RET "
     "tBX_RET_vararg tBfar tPOP_RET tTAILJMP* tTBB_JT tTBH_JT BX BX_RET BX_pred ERET MOVPCLR t2B t2BXJ "
     "t2Int_eh_sjlj_* t2RFE* t2SUBS_PC_LR t2TBB t2TBH tB tBX tBXNS tInt_WIN_eh_sjlj_longjmp "
     "tInt_eh_sjlj_*"},
    {"nvptx64", "NVPTX", "nvptx*", "int32regs int64regs b32 b64", "BRX_END GOTO Return"},
    {"powerpc64", "PowerPC", "powerpc* ppc*", "gprc* g8rc* crrc BLR8",
     "B BA BCCCTR* BCCTR BCCTR8 BCCTR8n BCCTRn BCTR BCTR8 BLR BLR8 EH_SjLj_LongJmp* FENCE TAILB* "
     "TCRETURN*"},
    {"mips", "MIPS", "mips*", "RetRA", "B J JR RetRA PseudoReturn* PseudoIndirectBranch* TAILCALL*"},
    {"s390x", "SystemZ", "s390x systemz", "gr32bit gr64bit", "BR J JG Return Return_XPLINK CallJG CallBR"},
    {"wasm32", "WebAssembly", "wasm*", "arguments", "BR BR_TABLE_* RETURN RET_CALL* UNREACHABLE"},
};

static const Machine UNKNOWN = {"", "this machine", "", "", ""};

enum { MACHINE_COUNT = COUNT_OF(DESCRIBED) + COUNT_OF(UNDESCRIBED) };

static const Machine *machine_at(size_t index) {
  return index < COUNT_OF(DESCRIBED) ? DESCRIBED[index] : &UNDESCRIBED[index - COUNT_OF(DESCRIBED)];
}

const Machine *unknown_machine(void) {
  return &UNKNOWN;
}

Text triple_architecture(Text triple) {
  return text_is(triple, "x86-64") ? text_of("x86_64") : take_until(&triple, '-');
}

const Machine *machine_of_triple(Text triple) {
  for (size_t i = 0; i < MACHINE_COUNT; i++)
    if (is_listed(triple_architecture(triple), machine_at(i)->architectures))
      return machine_at(i);
  return &UNKNOWN;
}

const Machine *machine_suggested_by(ClueKind kind, Text name) {
  // No other machine spells its registers as AMDGPU does.
  const RegisterFile *amdgpu = AMDGPU_MACHINE.registers;
  if ((kind == CLUE_CLASS && amdgpu->find_class(name).bank != BANK_REG) ||
      (kind == CLUE_PHYSICAL && amdgpu->find_physical(name).count) ||
      (kind == CLUE_SUBREGISTER && amdgpu->find_subregister(name)))
    return &AMDGPU_MACHINE;
  for (size_t i = 0; i < MACHINE_COUNT && name.length && kind != CLUE_SUBREGISTER; i++)
    if (is_listed(name, machine_at(i)->telltales))
      return machine_at(i);
  return &UNKNOWN;
}

bool is_barrier(const Machine *machine, Text opcode) {
  if (is_listed(opcode, "G_BR G_BRINDIRECT G_BRJT"))
    return true;
  if (is_known_machine(machine))
    return is_listed(opcode, machine->barriers);
  // Barriers on PowerPC, but a call on AArch64 and a plain instruction on RISC-V.
  if (is_listed(opcode, "BLR FENCE"))
    return false;
  for (size_t i = 0; i < MACHINE_COUNT; i++)
    if (is_listed(opcode, machine_at(i)->barriers))
      return true;
  return false;
}

const char *const BANK_NAMES[BANK_NAME_COUNT] = {"sgpr", "vgpr", "agpr", "reg"};

Id find_bank_name(Text name) {
  for (Id i = 0; i < BANK_NAME_COUNT; i++)
    if (text_is(name, BANK_NAMES[i]))
      return i;
  return NO_ID;
}

uint32_t bank_limit(const BankLimits *limits, const Machine *machine, Bank bank) {
  const char *name = bank_name(machine, bank);
  return name ? limits->by_name[find_bank_name(text_of(name))] : NO_ID;
}
