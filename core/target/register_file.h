// A machine's registers: what MIR's names for them mean, and which of them code may use.
#ifndef NEXTUSE_TARGET_REGISTER_FILE_H
#define NEXTUSE_TARGET_REGISTER_FILE_H

#include "support/array.h"
#include "support/text.h"
#include "target/lanes.h"

// An index into a machine's `banks`. The last, `reg`, is on every machine: it holds the registers
// whose class is unknown, and all those of a machine whose registers are not described.
typedef uint32_t Bank;
enum { BANK_REG = 4, BANK_COUNT };

// Registers of one bank of a CPU, with a bit for each number.
typedef uint32_t RegisterSet;
enum { MOST_IN_SET = 32 };

static inline uint32_t set_size(RegisterSet set) {
  return (uint32_t)__builtin_popcount(set);
}

// A scalable vector counts as wider than any that is not.
enum { SCALABLE_BITS = 2048 };

typedef struct {
  Bank bank;     // BANK_REG for a name that is no class of the machine.
  uint32_t bits; // 0 when the class does not tell, as for a scalable vector or a bank of GlobalISel.
  Lanes lanes;   // None when only the register's type tells.
  LaneKind lane_kind;
  uint32_t member_bits;   // What it takes of each of a CPU's registers.
  RegisterSet implied;    // Optional registers that the processor must have, to have this class.
  bool shares_register;   // Two values of it fit into one of the machine's registers.
  bool takes_either_bank; // It is counted in `bank`, but may be put in another: AMDGPU's `av_*`.
} RegisterClass;

typedef struct {
  Lanes lanes;  // None for a name that is no subregister's.
  bool partial; // It is only a part of some of these lanes, so a def of it does not end them.
} Subregister;

// The machine's registers that a physical register of MIR overlaps, all in one bank.
typedef struct {
  Lanes lanes; // In each of them: all, or fewer for a part such as "vgpr0_lo16" or "al".
  Bank bank;
  uint32_t first, count; // The count is 0 for a register that is in no bank, such as "exec".
  uint32_t stride;       // Of a CPU's tuple, whose numbers wrap round; 0 for plain counting.
  uint32_t bits;         // Of each.
  const char *stem;      // With its number, the name of each; NULL when there is one, named as in the text.
} PhysicalRange;

static inline uint32_t range_member(const PhysicalRange *range, uint32_t index) {
  return range->stride ? (range->first + index * range->stride) % MOST_IN_SET : range->first + index;
}

// What a function's text tells of the CPU that it is compiled for, and of its frame.
typedef struct {
  Text triple, cpu;
  Text features;               // "+avx2,-egpr".
  bool needs_frame_pointer;    // By its attributes, or the facts of its frame.
  bool may_keep_frame_pointer; // Versions of LLVM read its attributes differently.
  bool needs_base_pointer;     // Its frame is both realigned and of a variable size.
  Text base_pointer;           // Where the text names it.
  RegisterSet seen[BANK_REG];  // The registers that its code names, or that its classes imply.
  RegisterSet set_up;          // The general registers that its prologue writes.
  RegisterSet written;         // Those that are written outside its prologue and its epilogue.
} Subtarget;

// A change of options that would give a bank more registers.
typedef struct {
  uint32_t count;     // 0 when there is none.
  const char *change; // "build for AVX-512".
} RegisterGain;

typedef struct {
  RegisterSet present[BANK_REG];
  RegisterSet reserved[BANK_REG]; // They hold no values of the program's, and are not analysed.
  RegisterGain gains[BANK_REG];
} RegisterSupply;

static inline RegisterSet allocatable_set(const RegisterSupply *supply, Bank bank) {
  return supply->present[bank] & ~supply->reserved[bank];
}

// Says what the calls keep whose mask has one of some words in its name. Every rule that fits a
// name applies, in the order of the list, which ends in one without words.
typedef struct {
  const char *words;
  // Such as "rbx r12-15 f8-9_d". A "-" before one takes it away; "=" first drops what earlier rules gave.
  const char *keeps;
} MaskRule;

// What a CPU has and a GPU lacks: few registers, and conventions for keeping them across calls.
typedef struct {
  RegisterSupply (*find_supply)(const Subtarget *subtarget);
  const MaskRule *masks;
  const char *common_masks;   // The most common first, for a dump that lists only a part of a mask.
  RegisterSet return_address; // The general register that a call itself overwrites, if any.
  Bank general_bank;
} Conventions;

// The names of physical registers are given without their sign.
typedef struct {
  RegisterClass (*find_class)(Text name);
  Subregister (*find_subregister)(Text name, const RegisterClass *of);
  PhysicalRange (*find_physical)(Text name);
  // The width of a GlobalISel type such as "s32", "p1" or "<2 x i16>"; 0 when it is not known.
  // NULL where a value takes one register whatever its type.
  uint32_t (*type_bits)(Text type);
  bool is_complete;               // So a class or a subregister that is not known here is a mistake.
  const Conventions *conventions; // NULL on a GPU.
} RegisterFile;

#endif
