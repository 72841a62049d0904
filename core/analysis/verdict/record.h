// A verdict, with all that it rests on.
#ifndef NEXTUSE_ANALYSIS_VERDICT_RECORD_H
#define NEXTUSE_ANALYSIS_VERDICT_RECORD_H

#include "analysis/values.h"
#include "analysis/verdict/call_pressure.h"
#include "analysis/verdict/callees.h"

// From the least telling to the worst.
typedef enum { OUTCOME_UNKNOWN, OUTCOME_FITS, OUTCOME_TIGHT, OUTCOME_SPILLS, OUTCOME_CANNOT_LAUNCH } Outcome;

// What keeps a verdict from saying "fits".
typedef enum {
  DOUBT_NONE,
  DOUBT_MACHINE,   // Its registers are not described.
  DOUBT_PROCESSOR, // The limit depends on it.
  DOUBT_SETTINGS,  // And on settings that the input does not show.
  DOUBT_UNCLASSED, // Some registers have no file yet.
  DOUBT_FRAGMENT,  // What is missing may need more.
  DOUBT_CALLEES,   // Not all that it calls is in the input, whole.
  DOUBT_SCRATCH,   // There is scratch, and nothing tells what it holds.
  DOUBT_RECOMPILE, // Only compiling tells what a what-if would give.
  DOUBT_TILE,      // A what-if gives Triton another number of threads to share its tile among.
} Doubt;

// Why it spills, where the input shows that.
typedef enum {
  BLAME_NONE,
  BLAME_LIMIT,     // It would fit but for a limit that its author set, or left at the default.
  BLAME_ALLOCATOR, // It fits, and was spilled all the same.
  BLAME_LOOP,      // What stays live all round a loop is over the limit, in any order of the instructions.
  BLAME_ORDER,     // That part fits, and the values that are live for a part of the loop do not.
  BLAME_CALL,      // More is live across a call than the call keeps.
  BLAME_CALLEE,    // A function that is not inlined has a lower limit than its kernel.
} Blame;

// How one register file fares. On a GPU, the vector files are judged together as the first of them.
typedef struct {
  Bank bank;
  Outcome outcome;
  RegisterLimit limit;  // 0 when not known.
  uint32_t margin;      // The allocator has to align and place wide values, so it cannot fill the last of it.
  Peak pressure;        // After allocation it includes the values that wait in slots.
  uint32_t in_one_file; // The most that wants to be in any one of the files that share its limit.
  Peak round_loop;      // The most that is live at the top of a loop.
  FilePressure calls;
  Values across_call;   // What is live across the worst call, as registers of the verdict's `slot_flow`.
  SpillTraffic traffic; // Counted after allocation, and estimated before it.
} FileVerdict;

static inline uint32_t registers_over(const FileVerdict *file) {
  return file->pressure.need - MIN(file->pressure.need, file->limit.room);
}

// What a workgroup asks for, and cannot have.
typedef struct {
  enum { LACKS_NOTHING, LACKS_LDS, LACKS_THREADS, LACKS_OWN_RESOURCE } resource;
  uint32_t asked, allowed;
} Shortage;

enum { MOST_CHANGES = 6, MOST_TRIES = 8 };

// Changes that go together. None of them has been compiled.
typedef struct {
  Change changes[MOST_CHANGES];
  uint32_t count;
  uint32_t limit; // After them; 0 when only compiling tells, as for the waves.
  Waves waves;
  bool stays_tight;
} Try;

typedef enum {
  ADVICE_NONE,
  ADVICE_LAUNCH,
  ADVICE_RAISE_LIMIT,
  ADVICE_INLINE,
  ADVICE_FEWER_REGISTERS,
  ADVICE_MORE_WAVES,
} AdviceKind;

typedef struct {
  AdviceKind kind;
  Try goal;              // What has to change.
  Try tries[MOST_TRIES]; // All the ways there that could work, the likeliest first.
  uint32_t try_count;
} Advice;

typedef struct Verdict {
  const Flow *flow;
  const Flow *slot_flow; // The same, with its spill slots as registers too.
  const Stated *stated;
  Properties properties;
  Footprint own;
  Callees callees;
  CallTree code;
  Text cpu; // Empty when nothing names one.
  Launch launch;
  uint32_t
      told_threads; // The user's workgroup, where the input has none and the code does not suit it. Or 0.

  Outcome outcome;
  Outcome spilling; // The outcome if it can be launched.
  Doubt doubt;      // It may have one and spill all the same: there may then be more.
  Blame blame;
  bool counted; // The outcome is what the compiler did, and no forecast.
  Shortage shortage;
  // What was compiled, when a what-if stands in for its settings. Else NULL.
  const struct Verdict *compiled;

  // Those in use, the worst first. None for a machine that is not described.
  FileVerdict files[BANK_REG];
  uint32_t file_count;
  Figure limit;          // The first file's.
  Figure pressure;       // The first file's, or the culprit's.
  const Callee *culprit; // The callee that fares worst, if that is worse than the function itself.
  RegisterLimit culprit_limit;
  bool assumes_mask; // The input does not tell all that some call keeps.

  // To memory, counted or else estimated. The parts in loops are NO_ID without code.
  SpillTraffic spills, callee_spills;
  Basis spills_basis; // Of both together.
  Figure scratch;
  RegisterUse use;
  const Callee *widest; // The callee that takes the most registers, if that is more than the caller does.
  Waves waves;
  Basis waves_basis;
  uint32_t spare_registers; // In allocated MIR: a later pass may still move so many spills out of scratch.

  Advice advice;
  // When it must cut registers to fit: the line of the source that holds the most at the peak. Or line 0.
  SourceLocation widest_line;
  uint32_t widest_line_size;
  bool has_estimate;
  SpillTraffic estimate; // A next-use spiller's, at the limit.
} Verdict;

static inline const Gpu *verdict_gpu(const Verdict *verdict) {
  return flow_machine(verdict->flow)->gpu;
}

static inline CodeStage verdict_stage(const Verdict *verdict) {
  return verdict->own.use.stage;
}

static inline bool knows_waves(const Verdict *verdict) {
  return verdict->waves_basis != BASIS_UNKNOWN;
}

// The limit that `pressure` is held against.
static inline RegisterLimit binding_limit(const Verdict *verdict) {
  return verdict->culprit ? verdict->culprit_limit : verdict->files[0].limit;
}

// NO_ID when the pressure is 0, or a callee's.
static inline Id peak_row(const Verdict *verdict) {
  return verdict->culprit || !verdict->files[0].pressure.need ? NO_ID : verdict->files[0].pressure.row;
}

// Its own and its callees'.
static inline SpillTraffic all_spills(const Verdict *verdict) {
  SpillTraffic all = verdict->spills;
  add_traffic(&all, verdict->callee_spills);
  return all;
}

static inline bool has_loop_traffic(SpillTraffic traffic) {
  return traffic.stored_in_loops != NO_ID && (traffic.stored_in_loops || traffic.reloaded_in_loops);
}

#endif
