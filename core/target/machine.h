// A machine: all that is known of one of LLVM's targets. Code outside this folder asks the record,
// and never which machine it is. machines.h finds the record.
#ifndef NEXTUSE_TARGET_MACHINE_H
#define NEXTUSE_TARGET_MACHINE_H

#include "target/gpu.h"

typedef struct {
  const char *name;   // "vgpr"; NULL at an index that the machine does not use.
  const char *title;  // For sentences: "VGPR".
  uint8_t importance; // The higher, the more it limits the machine's programs. Not 0.
  bool cheap_spills;  // Its registers spill to other registers, and not to memory.
} BankInfo;

// A register among an instruction's operands.
typedef struct {
  Text opcode;
  Text name, class_name;
  bool is_first, is_def;
} WaveClue;

// The lists of words are for is_listed.
typedef struct {
  const char *name;                  // Empty for the machine that stands in for all unknown ones.
  const char *title;                 // For sentences: "AMDGPU".
  const char *architectures;         // As triples spell it.
  const char *telltales;             // Classes, physical registers and opcodes that give it away.
  const char *barriers;              // Opcodes after which control never reaches the next block.
  const struct OpcodeLists *opcodes; // For opcodes.h; may be NULL.

  BankInfo banks[BANK_REG];
  const RegisterFile *registers; // NULL when they are not described.

  const Gpu *gpu;       // NULL unless it is one.
  bool has_llvm_models; // LLVM's next-use analysis runs on it.
  // The wave size that the operand shows, or 0.
  uint32_t (*shown_wave_size)(const WaveClue *clue);
  // The processor that the triple names, or the empty text. NULL where triples name none.
  Text (*cpu_of_triple)(Arena *arena, Text triple);
} Machine;

static inline bool is_known_machine(const Machine *machine) {
  return machine->name[0];
}

// A GPU has a wave size and an occupancy.
static inline bool has_waves(const Machine *machine) {
  return machine->gpu != NULL;
}

static inline SpillSigns spill_signs(const Machine *machine) {
  return machine->gpu ? machine->gpu->spill_signs : (SpillSigns){0};
}

// NULL unless it is a CPU whose registers are described.
static inline const Conventions *machine_conventions(const Machine *machine) {
  return machine->registers ? machine->registers->conventions : NULL;
}

// NULL for an index that the machine does not use.
const char *bank_name(const Machine *machine, Bank bank);
// "VGPR"; "register" for BANK_REG.
const char *bank_title(const Machine *machine, Bank bank);
// NO_ID when the machine has no such bank.
Bank find_bank(const Machine *machine, Text name);
// Whether every function of the machine has it. Described ones have `reg` only for an unknown class.
bool is_native_bank(const Machine *machine, Bank bank);

typedef struct {
  Bank items[BANK_COUNT];
  uint32_t count;
} BankList;

// The most important first, and `reg` last.
BankList banks_by_importance(const Machine *machine);

#endif
