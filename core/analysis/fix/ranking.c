#include "analysis/fix/ranking.h"

enum { MOST_CANDIDATES = 3, COST_FIGURES = 6 };

// Lower is better, and an earlier figure counts for more.
typedef struct {
  uint64_t figures[COST_FIGURES];
} Cost;

static bool is_cheaper(Cost a, Cost b) {
  for (size_t i = 0; i < COST_FIGURES; i++)
    if (a.figures[i] != b.figures[i])
      return a.figures[i] < b.figures[i];
  return false;
}

static bool can_launch(const Build *build) {
  return build->outcome == BUILD_SPILLS || build->outcome == BUILD_FITS;
}

static bool meets_goal(const Builds *all, const Build *build) {
  return build->outcome == BUILD_FITS && build->waves >= all->least_waves;
}

bool needs_cure(const Builds *all) {
  const Build *unchanged = all->builds.items;
  return !meets_goal(all, unchanged) || unchanged->sgpr_spills > 0;
}

bool is_cure(const Builds *all, const Build *build) {
  return meets_goal(all, build) && (build->sgpr_spills == 0 || !meets_goal(all, all->builds.items));
}

bool has_helped(const Builds *all, const Build *build) {
  const Build *unchanged = all->builds.items;
  if (build->outcome == BUILD_FAILED || build->outcome == BUILD_UNKNOWN)
    return false;
  bool is_leaner = build->lds < unchanged->lds || build->registers < unchanged->registers;
  bool lacks_room = !can_launch(unchanged) || unchanged->waves < all->least_waves;
  return build->loop_spills < unchanged->loop_spills || build->spills < unchanged->spills ||
         build->sgpr_spills < unchanged->sgpr_spills ||
         (lacks_room && (is_leaner || build->waves > unchanged->waves));
}

uint32_t count_changes(const Builds *all, const Build *build) {
  uint32_t count = 0;
  for (Id i = 0; i < all->tunables.count; i++)
    count += !text_equal(build->values.items[i], all->builds.items->values.items[i]);
  return count;
}

static Cost cost_as_candidate(const Builds *all, const Build *build) {
  return (Cost){{build->loop_spills, build->spills, (uint64_t)build->sgpr_spills + build->agpr_spills,
                 UINT32_MAX - build->waves, count_changes(all, build)}};
}

static Cost cost_as_start(const Builds *all, const Build *build) {
  return (Cost){{(uint64_t)build->loop_spills + build->spills, can_launch(build) ? 0 : build->lds + 1ull,
                 all->least_waves - MIN(build->waves, all->least_waves), build->sgpr_spills, build->registers,
                 build->lds}};
}

// Of equals the earlier build stays first, which is the likelier step and the shorter one.
static IdArray ranked(Arena *arena, const Builds *all, bool (*belongs)(const Builds *, const Build *),
                      Cost (*cost)(const Builds *, const Build *)) {
  const Build *builds = all->builds.items;
  IdArray order = {0};
  for (Id build = 1; build < all->builds.count; build++) {
    if (!belongs(all, &builds[build]))
      continue;
    PUSH(arena, order, build);
    Id at = order.count - 1;
    for (; at > 0 && is_cheaper(cost(all, &builds[build]), cost(all, &builds[order.items[at - 1]])); at--)
      order.items[at] = order.items[at - 1];
    order.items[at] = build;
  }
  return order;
}

static bool is_nearer(const Builds *all, const Build *build) {
  const Build *unchanged = all->builds.items;
  return can_launch(build) && (!can_launch(unchanged) ||
                               is_cheaper(cost_as_candidate(all, build), cost_as_candidate(all, unchanged)) ||
                               (unchanged->waves < all->least_waves && build->waves >= all->least_waves));
}

// Whether `build` makes every change of `part`.
static bool includes(const Builds *all, const Build *build, const Build *part) {
  for (Id i = 0; i < all->tunables.count; i++)
    if (!text_equal(part->values.items[i], all->builds.items->values.items[i]) &&
        !text_equal(part->values.items[i], build->values.items[i]))
      return false;
  return true;
}

IdArray best_candidates(Arena *arena, const Builds *all) {
  IdArray order = ranked(arena, all, is_cure, cost_as_candidate), best = {0};
  if (order.count == 0)
    order = ranked(arena, all, is_nearer, cost_as_candidate);
  for (Id i = 0; i < order.count && best.count < MOST_CANDIDATES; i++) {
    bool only_adds_changes = false;
    for (Id j = 0; j < best.count; j++)
      only_adds_changes |=
          includes(all, &all->builds.items[order.items[i]], &all->builds.items[best.items[j]]);
    if (!only_adds_changes)
      PUSH(arena, best, order.items[i]);
  }
  return best;
}

IdArray best_to_build_on(Arena *arena, const Builds *all) {
  return ranked(arena, all, has_helped, cost_as_start);
}
