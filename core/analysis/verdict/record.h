// A verdict, with all that it rests on.
#ifndef NEXTUSE_ANALYSIS_VERDICT_RECORD_H
#define NEXTUSE_ANALYSIS_VERDICT_RECORD_H

#include "analysis/verdict/advice.h"
#include "analysis/verdict/bank_record.h"
#include "analysis/verdict/usage.h"

// Why the outcome is unknown.
typedef enum {
  DOUBT_NONE,
  DOUBT_MACHINE,   // Its registers are not described.
  DOUBT_CPU,       // The cap depends on it.
  DOUBT_UNCLASSED, // Some registers have no bank yet.
  DOUBT_FRAGMENT,  // What is missing may need more.
  DOUBT_NO_CODE,   // Counts alone do not tell what another setting would give.
  DOUBT_SCRATCH,   // There is scratch, and nothing tells what it holds.
  DOUBT_TILE,      // A what-if gives Triton another number of threads to share its tile among.
} Doubt;

typedef enum {
  BLAME_NONE,
  BLAME_CAP,       // It would fit but for a cap that its author set, or left at the default.
  BLAME_ALLOCATOR, // It fits, and was spilled all the same.
  BLAME_LOOP,      // What a loop carries into each trip is over the cap, in any order of the instructions.
  BLAME_ORDER,     // That part fits, and another order might.
  BLAME_CALL,      // On a CPU: more is live across a call than the call keeps.
} Blame;

// What an answer takes for granted, or leaves out.
typedef enum {
  CAVEAT_WAVE_SIZE,
  CAVEAT_WORKGROUP,
  CAVEAT_WAVES_PER_EU,
  CAVEAT_WAVES_PER_EU_IGNORED,
  CAVEAT_CAP_INFERRED,
  CAVEAT_LDS,
  CAVEAT_LDS_TOO_LARGE,
  CAVEAT_LLVM_VERSION,
  CAVEAT_CALLEES,
  CAVEAT_UNSCHEDULED,
  CAVEAT_NEEDS_AGPRS,
  CAVEAT_IDLE_AGPRS,
  CAVEAT_UNFINISHED,
  CAVEAT_STOPPED_EARLY,
  CAVEAT_NEAR_CAP,
  CAVEAT_RECOMPILED,
  CAVEAT_PRIVATE_OR_SPILL,
  CAVEAT_SPILL_COUNT,
  CAVEAT_FEATURES,
  CAVEAT_MASK,
  CAVEAT_OTHER_CLASSES,
  CAVEAT_FRAGMENT,
  CAVEAT_COUNT,
} Caveat;

// Figures that are not known are NO_ID.
typedef struct {
  const Flow *flow;
  Stated stated;
  Setting setting;
  Footprint own;
  Callees callees;

  Outcome outcome;
  Doubt doubt;
  Blame blame;
  bool whole;
  bool counted; // The outcome is what the compiler did, and no forecast.
  bool caveats[CAVEAT_COUNT];

  uint32_t demand;
  const Callee *hungriest; // The callee whose demand that is, or NULL.
  RegisterCounts used;
  Usage usage; // What the waves go by.
  uint32_t scratch;
  Cap cap;     // 0 without a processor.
  Waves waves; // 0 when not known; without a processor, only the count.
  bool has_estimate;
  SpillTraffic estimate; // A next-use spiller's, at the cap.
  Advice advice;
  // When it must cut registers to fit: the line of the source that holds the most at the peak. Or line 0.
  SourceLocation widest_line;
  uint32_t widest_line_size;
  const BankRecords *banks; // On a CPU, where the demand and the cap are the first bank's; else NULL.
} Verdict;

// A part of a function does not tell them.
static inline bool knows_waves(const Verdict *verdict) {
  return verdict->waves.count && verdict->whole;
}

static inline const Footprint *hungriest_footprint(const Verdict *verdict) {
  return verdict->hungriest ? &verdict->hungriest->footprint : &verdict->own;
}

// NO_ID when the demand is 0, or a callee's.
static inline Id demand_row(const Verdict *verdict) {
  return verdict->hungriest || !verdict->own.demand.need ? NO_ID : verdict->own.demand.row;
}

// Its own spills to scratch, counted or else estimated. NULL when neither is possible.
static inline const SpillTraffic *scratch_traffic(const Verdict *verdict) {
  if (!verdict->counted)
    return verdict->has_estimate && verdict->outcome != OUTCOME_UNKNOWN ? &verdict->estimate : NULL;
  return verdict->own.stage != CODE_COUNTS || verdict->outcome == OUTCOME_FITS ? &verdict->own.to_scratch
                                                                               : NULL;
}

// Of allocated code on a known processor: how many more AGPRs the cap leaves room for.
static inline uint32_t idle_agprs(const Verdict *verdict) {
  if (verdict->setting.launch.processor->agprs == AGPRS_NONE)
    return 0;
  uint32_t taken = verdict->used.vgprs + verdict->used.agprs;
  uint32_t most = MIN(verdict->setting.launch.processor->addressable, verdict->cap.registers);
  return MIN(verdict->cap.room - MIN(taken, verdict->cap.room), most - MIN(verdict->used.agprs, most));
}

#endif
