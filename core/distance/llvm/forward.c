// LLVM's search also visits blocks that come after the target. Those truly cannot reach it, and
// neither can what they lead to, so leaving them out changes no answer.
#include "distance/llvm/forward.h"

// On the stack, it marks the place where all that an open block pushed has been dealt with.
static const Id CLOSES = (Id)1 << 31;

static Groups forward_successors(Arena *arena, const LlvmGraph *graph, const uint32_t *position) {
  const Function *function = graph->function;
  IdArray sources = {0}, targets = {0};
  for (Id block = 0; block < function->blocks.count; block++) {
    Ids successors = function->blocks.items[block].successors;
    for (uint32_t i = 0; i < successors.count; i++)
      if (!is_back_edge(&graph->order, block, successors.items[i])) {
        PUSH(arena, sources, position[block]);
        PUSH(arena, targets, position[successors.items[i]]);
      }
  }
  Groups groups = group_by(arena, sources.items, sources.count, function->blocks.count);
  for (uint32_t edge = 0; edge < targets.count; edge++)
    groups.members[edge] = targets.items[groups.members[edge]];
  return groups;
}

Forward forward_new(Arena *arena, const LlvmGraph *graph) {
  uint32_t block_count = graph->function->blocks.count;
  Forward forward = {.arena = arena,
                     .position = new_ids(arena, block_count),
                     .tables = NEW_ARRAY(arena, ForwardTable, block_count),
                     .graph = graph,
                     .seen_in_search = NEW_ARRAY(arena, uint32_t, block_count)};
  // Unreachable blocks come first. Among them no edge is a back edge, so any may reach any other.
  uint32_t unreachable_count = block_count - graph->order.reverse_postorder.count, placed = 0;
  for (Id block = 0; block < block_count; block++) {
    bool reachable = is_reachable(&graph->order, block);
    forward.position[block] = reachable ? unreachable_count + graph->order.rank[block] : placed++;
    forward.tables[block].last = reachable ? forward.position[block] : unreachable_count - 1;
  }
  forward.successors = forward_successors(arena, graph, forward.position);
  return forward;
}

static void store(Forward *forward, ForwardTable *table, uint32_t position, bool yes) {
  set_answer(forward->arena, &table->answers, table->last - position, yes);
}

// A table starts with the edges that the search from the entry saw.
static void start_table(Forward *forward, Id target) {
  const Order *order = &forward->graph->order;
  Ids predecessors = forward->graph->function->blocks.items[target].predecessors;
  for (uint32_t i = 0; i < predecessors.count; i++) {
    Id block = predecessors.items[i];
    if (is_reachable(order, block) && !is_back_edge(order, block, target))
      store(forward, &forward->tables[target], forward->position[block], true);
  }
}

// Pushes the successors that need a visit. True when one is known to reach the target.
static bool visit(Forward *forward, const ForwardTable *table, uint32_t position, uint32_t target) {
  Ids successors = group_members(forward->successors, position);
  for (uint32_t i = 0; i < successors.count; i++) {
    uint32_t next = successors.items[i];
    if (next > table->last)
      continue;
    Answer answer = answer_at(&table->answers, table->last - next);
    if (next == target || answer == ANSWER_YES)
      return true;
    if (answer == ANSWER_UNKNOWN && forward->seen_in_search[next] != forward->search) {
      forward->seen_in_search[next] = forward->search;
      PUSH(forward->arena, forward->stack, next);
    }
  }
  return false;
}

bool search_forward(Forward *forward, Id from, Id to) {
  ForwardTable *table = &forward->tables[to];
  if (table->answers.count == 0)
    start_table(forward, to);
  uint32_t start = forward->position[from], target = forward->position[to];
  forward->seen_in_search[start] = ++forward->search;
  forward->stack.count = 0;

  bool found = visit(forward, table, start, target);
  while (!found && forward->stack.count) {
    Id item = POP(forward->stack);
    if (item & CLOSES) {
      // The defect: a block can close only because its way on was already waiting on the stack.
      store(forward, table, item & ~CLOSES, false);
    } else {
      PUSH(forward->arena, forward->stack, item | CLOSES);
      found = visit(forward, table, item, target);
    }
  }
  for (uint32_t i = 0; i < forward->stack.count; i++)
    if (forward->stack.items[i] & CLOSES)
      store(forward, table, forward->stack.items[i] & ~CLOSES, true);
  store(forward, table, start, found);
  return found;
}
