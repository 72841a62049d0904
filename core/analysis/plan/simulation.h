// What the steps of plan_spills share while they work on one bank. First each block in turn gets
// the values that it starts with in registers (entry.c) and is run (block.c). Then edges.c settles
// which values have been stored where, and makes the two ends of each edge agree.
#ifndef NEXTUSE_ANALYSIS_PLAN_SIMULATION_H
#define NEXTUSE_ANALYSIS_PLAN_SIMULATION_H

#include "analysis/loop_marks.h"
#include "analysis/plan/plan.h"
#include "distance/ranking.h"
#include "support/heap.h"

// Where a value is. IN_BOTH is in a register that can be given up without a store.
typedef enum { IN_MEMORY, IN_BOTH, IN_REGISTER, HOME_COUNT } Home;

// A value that is live at the start of a block, once its PHIs have run. Its home is final only when
// all blocks have been run, so until then a value's state is the index of the arrival whose home it
// shares. The first arrivals stand for the three homes themselves.
typedef struct {
  Lanes lanes;
  Id reg, block;
  Id phi_row;   // NO_ID unless a PHI makes it.
  Id last_step; // The step before which it is evicted, or that follows its block.
  Home home;
  bool used; // Some row needs it before it is evicted.
} Arrival;

// How an arrival comes over one edge.
typedef struct {
  Lanes lanes;
  Id arrival;
  Id from; // NO_ID at the function's start.
  Id reg;  // For a PHI, its operand.
  Id exit; // Into `exit_states`.
} Feed;

// An eviction, which takes a store if its state turns out to be IN_REGISTER.
typedef struct {
  Lanes lanes;
  Id reg, row, state;
} Eviction;

// A register as the block that is being run has it.
typedef struct {
  Lanes lanes;
  Id state;
  Id next_row;       // The next one in this block that needs it, or NO_ID.
  uint32_t end_rank; // The model's order at the block's last row; the furthest is the greatest.
} Held;

typedef struct {
  Arena *arena, *plan_arena;
  SpillPlan *plan;
  const Flow *flow;
  Bank bank;
  uint32_t budget; // In halves of a register, as are all weights here.

  LoopMarks read_in_loop, written_in_loop;
  uint32_t *loop_peaks;
  Groups reads_by_phi;

  ARRAY(Arrival) arrivals;
  ARRAY(Feed) feeds;
  ARRAY(Eviction) evictions;
  Id *exit_states; // For each entry of Liveness; NO_ID until its block has been run.
  Id outside_exit; // One more of them, for what comes in a register from outside the simulation.
  // A row takes two steps: step 2 * row reads its operands, and the next writes its results.
  uint32_t *taken_at_step;

  uint32_t rows_run;
  Id block, ranked_block;
  Id first_arrival, first_row; // Of this block; the row is the first after its PHIs.
  Held *held;
  uint32_t taken;
  Id *next_rows; // For each access of this block, what `next_row` becomes after it.
  Heap furthest; // Of the values in registers. Items go stale, and are then skipped.
  IdArray unqueued;
  IdArray first_choice, second_choice;
  LiveCursor live;
  Ranking ranking;
} Simulation;

static inline const Register *simulated_register(const Simulation *sim, Id reg) {
  return &sim->flow->function->registers.items[reg];
}

static inline uint32_t weigh(const Simulation *sim, Id reg, Lanes lanes) {
  return register_halves(simulated_register(sim, reg), lanes);
}

// Whether the access needs its register, in this bank, to be in a register.
static inline bool needs_register(const Flow *flow, const Access *access, Bank bank) {
  return (access->read || access->written) && flow->function->registers.items[access->reg].bank == bank;
}

static inline Home home_of(const Simulation *sim, Id state) {
  return sim->arrivals.items[state].home;
}

// Each file uses only those before it here.

// survey.c
void survey_loops(Simulation *sim);
// The loop that the block heads, or NO_ID.
Id headed_loop(const Simulation *sim, Id block);

// farness.c
// Orders the live values of the block being run: the greater, the further its next use.
uint64_t farness(Simulation *sim, Id reg);

// edges.c
void settle_edges(Simulation *sim);
void add_row_transfer(Simulation *sim, bool reload, Id reg, Lanes lanes, Id row);

// entry.c
void choose_entry(Simulation *sim);

// block.c
void run_block(Simulation *sim, Id block);

#endif
