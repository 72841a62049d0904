#include "analysis/fix/search.h"

#include "analysis/fix/ranking.h"
#include "support/scan.h"

enum {
  MOST_BUILDS = 48,
  // How long to look on for a cure that also keeps no registers in other registers.
  MOST_BUILDS_WITH_CURE = 14,
  MOST_FURTHER_STEPS = 6,
  // With a warp on each SIMD, fewer get no more registers. They only spill more, and take minutes to compile.
  FEWEST_WARPS = 4,
  MOST_WARPS = 32,
};

typedef struct {
  Arena *arena;
  const Builds *all;
  Words from; // The values that steps start from.
  Round round;
} Planner;

static bool is_same(Words a, Words b) {
  for (Id i = 0; i < a.count; i++)
    if (!text_equal(a.items[i], b.items[i]))
      return false;
  return true;
}

static void add_if_new(Planner *planner, Words values) {
  for (Id i = 0; i < planner->all->builds.count; i++)
    if (is_same(values, planner->all->builds.items[i].values))
      return;
  for (Id i = 0; i < planner->round.count; i++)
    if (is_same(values, planner->round.items[i]))
      return;
  PUSH(planner->arena, planner->round, values);
}

static void add_step(Planner *planner, Id tunable, Text value) {
  Words values = {0};
  for (Id i = 0; i < planner->from.count; i++)
    PUSH(planner->arena, values, i == tunable ? value : planner->from.items[i]);
  add_if_new(planner, values);
}

static void add_number(Planner *planner, Id tunable, uint32_t number) {
  if (number > 0)
    add_step(planner, tunable, text_of(format_string(planner->arena, "%u", number)));
}

// 0 when its value is no number, or it moves in another way.
static uint32_t number_of(const Planner *planner, Id tunable, Movement movement) {
  Text value = planner->from.items[tunable];
  uint32_t number;
  return planner->all->tunables.items[tunable].movement == movement && take_number(&value, &number) ? number
                                                                                                    : 0;
}

// The longest side first, since halving that costs the least reuse.
static void add_smaller_tiles(Planner *planner) {
  uint32_t count = planner->all->tunables.count;
  uint64_t *keys = NEW_ARRAY(planner->arena, uint64_t, count);
  for (Id i = 0; i < count; i++)
    keys[i] = (uint64_t)(UINT32_MAX - number_of(planner, i, MOVES_AS_SIZE)) << 32 | i;
  sort_keys(keys, count);
  for (Id i = 0; i < count; i++)
    add_number(planner, (Id)keys[i], number_of(planner, (Id)keys[i], MOVES_AS_SIZE) / 2);
}

// Later steps start from this build too.
static void add_advised_steps(Planner *planner, const Build *from) {
  const Builds *all = planner->all;
  planner->from = from->values;
  for (Id i = 0; all->least_waves && i < all->tunables.count; i++) {
    if (all->tunables.items[i].movement == MOVES_AS_WAVES)
      add_number(planner, i, all->least_waves);
    if (all->tunables.items[i].movement == MOVES_AS_REGISTERS)
      add_number(planner, i, from->registers_for_goal);
  }
  for (Id i = 0; i < from->advice.count; i++) {
    Step step = from->advice.items[i];
    planner->from = step.values;
    if (step.smaller_tile)
      add_smaller_tiles(planner);
    else
      add_if_new(planner, step.values);
  }
  planner->from = from->values;
}

// Those that divide the work anew. They move every figure, so they can help where the verdict sees no cause.
static void add_reshaping_steps(Planner *planner) {
  add_smaller_tiles(planner);
  for (Id i = 0; i < planner->all->tunables.count; i++) {
    uint32_t warps = number_of(planner, i, MOVES_AS_WARPS), stages = number_of(planner, i, MOVES_AS_STAGES);
    if (warps < MOST_WARPS)
      add_number(planner, i, warps * 2);
    if (warps > FEWEST_WARPS)
      add_number(planner, i, warps / 2);
    if (stages > 1) {
      add_number(planner, i, stages - 1);
      add_number(planner, i, 1);
    }
  }
}

static void add_other_single_steps(Planner *planner) {
  add_reshaping_steps(planner);
  for (Id i = 0; i < planner->all->tunables.count; i++) {
    Words choices = planner->all->tunables.items[i].choices;
    for (Id j = 0; j < choices.count; j++)
      add_step(planner, i, choices.items[j]);
  }
}

// Each step that helped by itself, the best first, where `from` has not moved that tunable yet.
static void add_proven_steps(Planner *planner, IdArray helpful) {
  const Builds *all = planner->all;
  Words unchanged = all->builds.items->values;
  for (Id i = 0; i < helpful.count; i++) {
    const Build *single = &all->builds.items[helpful.items[i]];
    for (Id j = 0; count_changes(all, single) == 1 && j < unchanged.count; j++)
      if (text_equal(planner->from.items[j], unchanged.items[j]))
        add_step(planner, j, single->values.items[j]);
  }
}

static void add_further_steps(Planner *planner) {
  IdArray helpful = best_to_build_on(planner->arena, planner->all);
  for (Id i = 0; i < helpful.count && planner->round.count == 0; i++) {
    add_advised_steps(planner, &planner->all->builds.items[helpful.items[i]]);
    add_proven_steps(planner, helpful);
    if (planner->round.count == 0)
      add_reshaping_steps(planner);
  }
  planner->round.count = MIN(planner->round.count, MOST_FURTHER_STEPS);
}

static uint32_t builds_allowed(const Builds *all) {
  if (!needs_cure(all) || all->builds.items->outcome <= BUILD_UNKNOWN)
    return 0;
  uint32_t allowed = MOST_BUILDS;
  for (Id i = 0; i < all->builds.count; i++) {
    const Build *build = &all->builds.items[i];
    if (is_cure(all, build))
      allowed = MIN(allowed, build->sgpr_spills || build->agpr_spills ? MOST_BUILDS_WITH_CURE : 0);
  }
  return allowed;
}

Round next_round(Arena *arena, const Builds *all) {
  Planner planner = {arena, all};
  uint32_t allowed = builds_allowed(all);
  if (all->builds.count >= allowed)
    return planner.round;
  add_advised_steps(&planner, all->builds.items);
  if (planner.round.count == 0)
    add_other_single_steps(&planner);
  if (planner.round.count == 0)
    add_further_steps(&planner);
  planner.round.count = MIN(planner.round.count, allowed - all->builds.count);
  return planner.round;
}
