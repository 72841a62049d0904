// Holds find_closest against a plain twin, which plans and measures the trip to every use that counts: it
// skips none, bounds none and remembers nothing. Prints how many answers it compared, and at how many of them
// find_closest had a remembered tail of far uses.
#include "analysis/loaded_function.h"
#include "files.h"
#include "quiet_host.h"
#include "llvm/model/llvm.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  unsigned long compared, with_tail;
} Tally;

static void keep_if_closer(Closest *held, int64_t distance, Id use) {
  if (distance < held->distance || (distance == held->distance && use < held->use))
    *held = (Closest){.distance = distance, .use = use};
}

// It uses the finder only for its storage, its uses and its own record of what `reaches_forward` was asked.
static void find_closest_plainly(ClosestFinder *finder, Id instruction, Id reg, Lanes live) {
  const Function *function = finder->gaps.graph->function;
  const Uses *uses = &finder->uses[reg];
  finder->main = (Closest){.distance = LLVM_INF, .use = NO_ID};
  for (uint32_t slot = 0; slot < uses->slot_masks.count; slot++)
    finder->slots[slot] = finder->main;
  Lanes live_part = live == function->registers.items[reg].lanes ? 0 : live;
  uint32_t count = filter_uses(&finder->gaps, instruction, uses, live_part, finder->counted);
  for (uint32_t i = 0; i < count; i++) {
    CountedUse counted = finder->counted[i];
    Trip trip = plan_trip(&finder->laps, instruction, &function->operands.items[counted.use]);
    Gap gap = {trip.gap_rule == GAP_IS_ZERO ? 0 : LLVM_INF, 0};
    if (trip.gap_rule == GAP_HAS_PATH)
      measure_gap(&finder->gaps, trip.from, trip.to, trip.gap_kind, LLVM_INF, &gap);
    int64_t distance = wrapping_add(wrapping_add(trip.before, gap.cost), trip.after);
    keep_if_closer(&finder->main, distance, counted.use);
    for (uint32_t k = 0; k < 2 && counted.group->slots[k] != NO_SLOT; k++)
      keep_if_closer(&finder->slots[counted.group->slots[k]], distance, counted.use);
  }
}

static bool agree(const ClosestFinder *quick, const ClosestFinder *plain, Id reg) {
  bool same = quick->main.distance == plain->main.distance && quick->main.use == plain->main.use;
  for (uint32_t slot = 0; slot < quick->uses[reg].slot_masks.count; slot++)
    same &= quick->slots[slot].distance == plain->slots[slot].distance &&
            quick->slots[slot].use == plain->slots[slot].use;
  return same;
}

static void compare_function(Arena *arena, const Flow *flow, LlvmSwitches switches, Tally *tally) {
  LlvmGraph graph = llvm_graph(arena, flow, switches);
  ClosestFinder *quick = closest_finder_new(arena, &graph), *plain = closest_finder_new(arena, &graph);
  LiveCursor live = live_cursor(arena, flow->function, &flow->rows, &flow->liveness);
  for (Id row = 0; row < flow->rows.list.count; row++) {
    Id instruction = flow->rows.list.items[row].instruction;
    live_cursor_seek(&live, row);
    for (uint32_t i = 0; i < live.count; i++) {
      Id reg = live.registers[i];
      if (flow->function->registers.items[reg].physical)
        continue;
      tally->compared++;
      tally->with_tail += quick->far_tails[reg].first != NULL;
      find_closest(quick, instruction, reg, live.lanes[reg]);
      find_closest_plainly(plain, instruction, reg, live.lanes[reg]);
      if (agree(quick, plain, reg))
        continue;
      (void)fprintf(stderr,
                    "line %u, %.*s: the answers differ; for the whole register, %lld and plainly %lld\n",
                    flow_row_instruction(flow, row)->position.line,
                    TEXT_ARGS(flow->function->registers.items[reg].name), (long long)quick->main.distance,
                    (long long)plain->main.distance);
      _Exit(EXIT_FAILURE);
    }
  }
}

static void on_out_of_memory(void *context) {
  (void)context;
  _Exit(EXIT_TROUBLE);
}

int main(int count, char **words) {
  NuHost host = {NULL, NULL, NULL, ignore_progress, stopped_clock, on_out_of_memory};
  Tally tally = {0};
  for (int word = 1; word < count; word++) {
    File file = read_file(words[word]);
    Arena *arena = arena_new_root(&host);
    Diagnostics diagnostics = {.arena = arena};
    const Input *input = read_input(arena, (Text){file.bytes, (uint32_t)file.length}, &diagnostics);
    for (Id index = 0; index < input->functions.count; index++) {
      const LoadedFunction *loaded = load_function(arena, &input->functions.items[index], (ReadOptions){0});
      if (!loaded->function || loaded->not_for_llvm.reason)
        return EXIT_TROUBLE;
      // Every setting of the switches that bear on a closest use.
      for (unsigned bits = 0; bits < 16; bits++)
        compare_function(arena, loaded->flow, (LlvmSwitches){bits & 1, bits & 2, bits & 4, bits & 8}, &tally);
    }
    arena_free(arena);
    free(file.bytes);
  }
  printf("%lu %lu\n", tally.compared, tally.with_tail);
  return EXIT_SUCCESS;
}
