#include "llvm/model/explain.h"

#include "distance/explanation.h"

typedef struct {
  Sweep *sweep;
  Gaps *gaps;
  Explanation *explanation;
  Id block;
} Explainer;

static const char *name_of(const Explainer *explainer, Id block) {
  return text_to_string(explainer->explanation->arena,
                        explainer->sweep->graph.function->blocks.items[block].name);
}

static void visit(const Explainer *explainer, Id block) {
  PUSH(explainer->explanation->arena, explainer->explanation->path, block);
}

// Extends the path from its last block to `to`, for a stretch that has no part of its own.
static void walk_to(const Explainer *explainer, Id to, GapKind kind) {
  Explanation *explanation = explainer->explanation;
  if (LAST(explanation->path) == to)
    return;
  append_gap_path(explainer->gaps, LAST(explanation->path), to, kind, explanation->arena, &explanation->path);
  visit(explainer, to);
}

static void explain_gap(const Explainer *explainer, const Trip *trip) {
  Explanation *explanation = explainer->explanation;
  Gap gap = {0, 0};
  uint32_t first = explanation->path.count;
  if (trip->gap_rule == GAP_IS_INFINITE) {
    add_part(explanation, PART_ADJUSTMENT, LLVM_INF, "LLVM finds no way from %s to %s, and adds its infinity",
             name_of(explainer, trip->from), name_of(explainer, trip->to));
  } else if (trip->gap_rule == GAP_HAS_PATH) {
    measure_gap(explainer->gaps, trip->from, trip->to, trip->gap_kind, LLVM_INF, &gap);
    append_gap_path(explainer->gaps, trip->from, trip->to, trip->gap_kind, explanation->arena,
                    &explanation->path);
  }
  add_blocks_passed(explanation, explainer->sweep->graph.function, first, gap.plain_cost);
  if (gap.cost != gap.plain_cost)
    add_part(explanation, PART_LOOP_WEIGHT, gap.cost - gap.plain_cost,
             "loops passed on the way, 128 times each");
  visit(explainer, trip->to);
}

static void explain_way_round(const Explainer *explainer, const Trip *trip, int64_t amount) {
  const Loops *loops = explainer->sweep->graph.loops;
  Id header = loops->list.items[loops->of_block[explainer->block]].header;
  add_part(explainer->explanation, PART_BLOCKS_PASSED, amount, "round the loop, counting all of its latch %s",
           name_of(explainer, trip->from));
  walk_to(explainer, trip->from, GAP_PLAIN);
  visit(explainer, header);
  walk_to(explainer, explainer->block, GAP_PLAIN);
}

// What LLVM measures to, when that is not the use itself.
static const char *goal_remark(const Explainer *explainer, const Trip *trip, const Operand *use) {
  if (trip->goal == use->instruction)
    return "";
  return trip->to == use->incoming && explainer->sweep->graph.switches.precise
             ? ", whose last instruction stands for the PHI"
             : ", the preheader whose last instruction stands for the use";
}

void explain_entry(Sweep *sweep, const Entry *entry, Explanation *explanation) {
  const LlvmGraph *graph = &sweep->graph;
  const Operand *use = &graph->function->operands.items[entry->use];
  Explainer explainer = {sweep, &sweep->finder->gaps, explanation,
                         instruction_block(graph, sweep->instruction)};
  // The entry may come from an earlier row, whose questions give the same answers again.
  Trip trip = plan_trip(&sweep->finder->laps, entry->found_at, use);
  const char *name = name_of(&explainer, explainer.block);
  const char *remark = goal_remark(&explainer, &trip, use);
  int64_t head = 0;
  visit(&explainer, explainer.block);

  if (trip.shape == TRIP_WITHIN_BLOCK) {
    int64_t ahead = (int64_t)graph->id[trip.goal] - sweep->id;
    add_part(explanation, PART_REST_OF_BLOCK, ahead, "within %s%s", name, remark);
    if (trip.before > INT32_MAX)
      add_part(explanation, PART_ADJUSTMENT, (int64_t)1 << 32,
               "the use is earlier, and LLVM's subtraction wraps round");
  } else {
    if (trip.shape == TRIP_LEAVING) {
      add_part(explanation, PART_LOOP_WEIGHT, trip.before,
               "the loops around %s, 128 times each, left from %s%s", name, name_of(&explainer, trip.from),
               trip.before == LLVM_INF ? " (overflowed)" : "");
      walk_to(&explainer, trip.from, GAP_WEIGHTED);
    } else {
      add_part(explanation, PART_REST_OF_BLOCK, tail_length(graph, sweep->instruction), "rest of %s", name);
    }
    if (trip.shape == TRIP_AROUND_LOOP)
      explain_way_round(&explainer, &trip,
                        wrapping_add(trip.before, -(int64_t)tail_length(graph, entry->found_at)));
    else
      explain_gap(&explainer, &trip);
    head = head_length(graph, trip.goal);
    add_part(explanation, PART_HEAD_OF_BLOCK, head, "head of %s%s", name_of(&explainer, trip.to), remark);
  }
  if (trip.after != head)
    add_part(explanation, PART_ADJUSTMENT, trip.after - head, "LLVM takes one off for a PHI");
}
