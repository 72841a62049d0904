#include "target/machines.h"

#include "support/array.h"
#include "support/scan.h"
#include "target/amdgpu/machine.h"
#include "target/amdgpu/registers.h"
#include "target/cpu/machines.h"
#include "target/nvidia/machine.h"

static const Machine *const DESCRIBED[] = {&AMDGPU_MACHINE,  &NVIDIA_MACHINE, &X86_MACHINE,
                                           &AARCH64_MACHINE, &RISCV_MACHINE,  &HEXAGON_MACHINE};

// Of these only the control flow is known. The barriers are those of LLVM 22. They come after the
// others, since ARM's "arm*" would take "arm64".
static const Machine UNDESCRIBED[] = {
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

const Machine *gpu_machine_at(size_t index) {
  for (size_t i = 0; i < COUNT_OF(DESCRIBED); i++)
    if (DESCRIBED[i]->gpu && index-- == 0)
      return DESCRIBED[i];
  return NULL;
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
  if ((kind == CLUE_CLASS && amdgpu_class(name).bank != BANK_REG) ||
      (kind == CLUE_PHYSICAL && amdgpu_physical(name).count) ||
      (kind == CLUE_SUBREGISTER && amdgpu_subregister(name)))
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

const char *const BANK_NAMES[BANK_NAME_COUNT] = {"sgpr", "vgpr",   "agpr",      "reg",    "gpr",
                                                 "fpr",  "vector", "predicate", "uniform"};

Id find_bank_name(Text name) {
  for (Id i = 0; i < BANK_NAME_COUNT; i++)
    if (text_is(name, BANK_NAMES[i]))
      return i;
  return NO_ID;
}

BankLimits limit_on(const Machine *machine, Bank bank, uint32_t limit) {
  BankLimits limits;
  for (Id name = 0; name < BANK_NAME_COUNT; name++)
    limits.by_name[name] = find_bank(machine, text_of(BANK_NAMES[name])) == bank ? limit : NO_ID;
  return limits;
}

uint32_t bank_budget(const BankLimits *limits, const Machine *machine, Bank bank) {
  const char *name = bank_name(machine, bank);
  return name ? limits->by_name[find_bank_name(text_of(name))] : NO_ID;
}
