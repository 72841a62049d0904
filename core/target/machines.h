// The list of machines, and the ways to find one in it. None of them gives NULL.
#ifndef NEXTUSE_TARGET_MACHINES_H
#define NEXTUSE_TARGET_MACHINES_H

#include "target/machine.h"

// It stands in for every machine of which nothing is known.
const Machine *unknown_machine(void);
// "amdgcn" for "amdgcn-amd-amdhsa".
Text triple_architecture(Text triple);
const Machine *machine_of_triple(Text triple);

// The machine that a name in the code gives away.
typedef enum { CLUE_CLASS, CLUE_PHYSICAL, CLUE_OPCODE, CLUE_SUBREGISTER } ClueKind;
const Machine *machine_suggested_by(ClueKind kind, Text name);

// The GPUs, one after the other; NULL after the last.
const Machine *gpu_machine_at(size_t index);

// On the unknown machine: whether the opcode is a barrier on some machine.
bool is_barrier(const Machine *machine, Text opcode);

// The names of all machines' banks, for what is said before the machine is known, as a limit is.
enum { BANK_NAME_COUNT = 9, FIRST_CPU_BANK_NAME = 4, END_OF_CPU_BANK_NAMES = 8 };
extern const char *const BANK_NAMES[BANK_NAME_COUNT];
// Its index in BANK_NAMES, or NO_ID.
Id find_bank_name(Text name);

// A number of registers for each of BANK_NAMES; NO_ID where there is none.
typedef struct {
  uint32_t by_name[BANK_NAME_COUNT];
} BankLimits;

// A limit on that bank, and on no other.
BankLimits limit_on(const Machine *machine, Bank bank, uint32_t limit);
// NO_ID when there is none.
uint32_t bank_budget(const BankLimits *limits, const Machine *machine, Bank bank);

#endif
