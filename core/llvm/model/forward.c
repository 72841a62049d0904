// LLVM's search also visits blocks that come after the target. Those truly cannot reach it, and
// neither can what they lead to, so leaving them out changes no answer.
#include "llvm/model/forward.h"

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
                     .stack = new_ids(arena, block_count),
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

// A table starts with the edges that the search from the entry saw.
static void start_table(Forward *forward, Id target) {
  const Order *order = &forward->graph->order;
  ForwardTable *table = &forward->tables[target];
  Ids predecessors = forward->graph->function->blocks.items[target].predecessors;
  for (uint32_t i = 0; i < predecessors.count; i++) {
    Id block = predecessors.items[i];
    if (is_reachable(order, block) && !is_back_edge(order, block, target))
      set_answer(forward->arena, &table->answers, table->last - forward->position[block], true);
  }
}

// One search. The table has room for all blocks between its start and the target.
typedef struct {
  uint8_t *answers;
  uint32_t last, target;
  Groups successors;
  uint32_t search, *seen_in_search;
  Id *stack;
  uint32_t height;
} Search;

// Pushes the successors that need a visit. True when one is known to reach the target.
static inline bool visit(Search *search, uint32_t position) {
  Ids successors = group_members(search->successors, position);
  for (uint32_t i = 0; i < successors.count; i++) {
    uint32_t next = successors.items[i];
    if (next > search->last)
      continue;
    Answer answer = search->answers[search->last - next];
    if (next == search->target || answer == ANSWER_YES)
      return true;
    if (answer == ANSWER_UNKNOWN && search->seen_in_search[next] != search->search) {
      search->seen_in_search[next] = search->search;
      search->stack[search->height++] = next;
    }
  }
  return false;
}

bool search_forward(Forward *forward, Id from, Id to) {
  ForwardTable *table = &forward->tables[to];
  if (table->answers.count == 0)
    start_table(forward, to);
  // From an unreachable block, a search can also go to earlier positions.
  uint32_t start = forward->position[from], first = is_reachable(&forward->graph->order, from) ? start : 0;
  make_room_for_answer(forward->arena, &table->answers, table->last - first);
  Search search = {table->answers.items,  table->last,
                   forward->position[to], forward->successors,
                   ++forward->search,     forward->seen_in_search,
                   forward->stack,        0};
  search.seen_in_search[start] = search.search;

  bool found = visit(&search, start);
  while (!found && search.height) {
    Id *top = &search.stack[search.height - 1];
    if (*top & CLOSES) {
      // The defect: a block can close only because its way on was already waiting on the stack.
      search.answers[search.last - (*top & ~CLOSES)] = ANSWER_NO;
      search.height--;
    } else {
      *top |= CLOSES;
      found = visit(&search, *top & ~CLOSES);
    }
  }
  for (uint32_t i = 0; i < search.height; i++)
    if (search.stack[i] & CLOSES)
      search.answers[search.last - (search.stack[i] & ~CLOSES)] = ANSWER_YES;
  search.answers[search.last - start] = found ? ANSWER_YES : ANSWER_NO;
  return found;
}
