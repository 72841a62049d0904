// A machine: all that is known of one of LLVM's targets. Code outside this folder asks the record,
// and never which machine it is. machines.h finds the record.
#ifndef NEXTUSE_TARGET_MACHINE_H
#define NEXTUSE_TARGET_MACHINE_H

#include "support/array.h"
#include "support/text.h"
#include "target/lanes.h"
#include "target/processor.h"

// An index into a machine's `banks`. The last, `reg`, is on every machine: it holds the registers
// whose class is unknown, and all those of a machine whose registers are not described.
typedef uint32_t Bank;
enum { BANK_REG = 4, BANK_COUNT };

typedef struct {
  const char *name;   // "vgpr"; NULL at an index that the machine does not use.
  const char *title;  // For sentences: "VGPR".
  uint8_t importance; // The higher, the more it limits the machine's programs. Not 0.
  bool cheap_spills;  // Its registers spill to other registers, and not to memory.
} BankInfo;

typedef struct {
  Bank bank;              // BANK_REG for a name that is no class of the machine.
  uint32_t bits;          // 0 for a bank of GlobalISel, where the register's type gives the width.
  bool shares_register;   // Two values of it fit into one of the machine's registers.
  bool takes_either_bank; // It is counted in `bank`, but may be put in another: AMDGPU's `av_*`.
} RegisterClass;

// Consecutive registers of one bank.
typedef struct {
  Lanes lanes; // In each of them: all, or fewer for a part such as "vgpr0_lo16".
  Bank bank;
  uint32_t first, count; // The count is 0 for a register that is in no bank, such as "exec".
} PhysicalRange;

// What the names in MIR mean. Those of physical registers are given without their sign.
typedef struct {
  RegisterClass (*find_class)(Text name);
  // None for a name that is no subregister's.
  Lanes (*find_subregister)(Text name);
  PhysicalRange (*find_physical)(Text name);
  // The width of a GlobalISel type such as "s32", "p1" or "<2 x i16>"; 0 when it is not known.
  uint32_t (*type_bits)(Text type);
} RegisterFile;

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

  const Processor *processors; // NULL unless it has waves.
  bool has_waves;              // It is a GPU, with a wave size and an occupancy.
  bool has_llvm_models;        // LLVM's next-use analysis runs on it.
  // The wave size that an instruction shows, given its first register and that one's class; or 0.
  uint32_t (*shown_wave_size)(Text opcode, Text reg, Text class_name);
} Machine;

static inline bool is_known_machine(const Machine *machine) {
  return machine->name[0];
}

// NULL for an index that the machine does not use.
const char *bank_name(const Machine *machine, Bank bank);
// "VGPR"; "register" for BANK_REG.
const char *bank_title(const Machine *machine, Bank bank);
// NO_ID when the machine has no such bank.
Bank find_bank(const Machine *machine, Text name);
// Whether it is one of the machine's own, or `reg` on a machine that has none.
bool is_native_bank(const Machine *machine, Bank bank);

typedef struct {
  Bank items[BANK_COUNT];
  uint32_t count;
} BankList;

// The most important first, and `reg` last.
BankList banks_by_importance(const Machine *machine);

#endif
