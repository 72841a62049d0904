// The peaks of one dump of a function, kept after the function has been freed, and how they change
// from dump to dump.
#ifndef NEXTUSE_ANALYSIS_COMPARE_STAGE_H
#define NEXTUSE_ANALYSIS_COMPARE_STAGE_H

#include "analysis/loaded_function.h"

typedef struct {
  uint32_t need;
  Id row; // NO_ID, as `line` is, when the need is 0.
  uint32_t line;
  Text block;
} PlacedPeak;

// A set of banks has a bit for each.
typedef struct {
  const FunctionSource *source;
  const Machine *machine;
  Id index;        // Among the functions of its text.
  uint32_t number; // From 1, among the dumps of its function.
  PlacedPeak peaks[BANK_COUNT];
  uint32_t pressure[BANK_COUNT]; // The peaks with the values that wait in spill slots.
  unsigned shown;                // The banks of its target.
  unsigned allocated;            // Those whose registers are physical.
  bool has_prologue;
  bool generic;          // Some of its registers have not been given one of the machine's banks yet.
  const char *not_whole; // A clause that says why, or NULL.
  SpillTraffic spills;   // Those that the compiler has made, to memory.
} Stage;

typedef ARRAY(Stage) Stages;

Stage describe_stage(Arena *arena, LoadedFunction *loaded, const FunctionSource *source, Id index,
                     uint32_t number);

static inline int64_t peak_change(const Stage *before, const Stage *after, Bank bank) {
  return (int64_t)after->peaks[bank].need - before->peaks[bank].need;
}

// The machine that names the banks of these stages. Some of them may be too short to show it.
const Machine *stages_machine(const Stage *stages, uint32_t count);
// The banks in which some of these stages has a register.
unsigned used_banks(const Stage *stages, uint32_t count);
// Those in order of importance, but with `leading` first if it is among them.
BankList banks_led_by(const Stage *stages, uint32_t count, Bank leading);
// Whether the machine names the banks of this stage as its own does.
bool has_banks_of(const Stage *stage, const Machine *machine);
// The banks that count another kind of register after than before.
unsigned recounted_banks(const Stage *before, const Stage *after);
// The banks whose peak changes by enough to be marked.
unsigned jumping_banks(const Stage *before, const Stage *after);

// What a dump's pass starts with in a log of -print-before-all.
#define BEFORE_PASS "before "

// The pass that ran between two dumps in a row. In a log of -print-before-all, the earlier one names it.
Text pass_between(const Stage *before, const Stage *after);

typedef struct {
  Id after; // Into the stages; NO_ID when no peak rises.
  Bank bank;
  bool lasts; // Most of it stays for as long as the bank counts the same kind of register.
} Jump;

Jump biggest_jump(const Stages *stages);

static inline uint32_t traffic_total(SpillTraffic traffic) {
  return traffic.stored + traffic.reloaded;
}

// The stage at which most of the spills to memory appear, or NO_ID.
Id spilling_step(const Stages *stages);

#endif
