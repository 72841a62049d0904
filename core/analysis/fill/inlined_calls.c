#include "analysis/fill/inlined_calls.h"

#include "support/map.h"

// The sizes are in halves of a register.
typedef struct {
  InlinedCall call;
  IdArray below;
} Node;

// The first node is the user's line.
typedef struct {
  Arena *arena;
  ARRAY(Node) nodes;
  NameMap by_place;
} Tree;

static Id node_below(Tree *tree, Id parent, const SourceLocation *link) {
  Text key = text_of(format_string(tree->arena, "%u:%u:%.*s", parent, link->line, TEXT_ARGS(link->file)));
  Id node = name_map_get(&tree->by_place, key);
  if (node != NO_ID)
    return node;
  node = tree->nodes.count;
  name_map_set(&tree->by_place, key, node);
  uint32_t depth = parent ? tree->nodes.items[parent].call.depth + 1 : 0;
  PUSH(tree->arena, tree->nodes, (Node){{{link->file, link->line}, depth}});
  PUSH(tree->arena, tree->nodes.items[parent].below, node);
  return node;
}

static void add_filler(Tree *tree, const Charges *charges, const Filler *filler) {
  const Function *function = charges->flow->function;
  SourceLocation line = charges->lines.list.items[filler->line];
  ARRAY(const SourceLocation *) links = {0};
  for (const SourceLocation *link =
           &function->instructions.items[charges->lines.lender[filler->maker]].source;
       link && !(link->line == line.line && text_equal(link->file, line.file)); link = link->inlined_at)
    if (link->line)
      PUSH(tree->arena, links, link);
  uint32_t halves = value_halves(function, filler->value);
  for (Id node = 0; links.count;) {
    node = node_below(tree, node, links.items[--links.count]);
    tree->nodes.items[node].call.size += halves;
    tree->nodes.items[node].call.spilled += filler->spilled ? halves : 0;
  }
}

// So that the largest, and of equals the first, is popped first.
static void push_below(Tree *tree, IdArray *stack, Id parent) {
  IdArray below = tree->nodes.items[parent].below;
  uint64_t *keys = NEW_ARRAY(tree->arena, uint64_t, below.count);
  for (uint32_t i = 0; i < below.count; i++)
    keys[i] = (uint64_t)tree->nodes.items[below.items[i]].call.size << 32 | ~below.items[i];
  sort_keys(keys, below.count);
  for (uint32_t i = 0; i < below.count; i++)
    PUSH(tree->arena, *stack, ~(Id)keys[i]);
}

InlinedCalls find_inlined_calls(Arena *arena, const Charges *charges, Fillers fillers) {
  Arena *scratch = arena_new(arena);
  Tree tree = {.arena = scratch, .by_place = name_map(scratch)};
  PUSH(scratch, tree.nodes, (Node){0});
  for (uint32_t i = 0; i < fillers.count; i++)
    if (fillers.items[i].line != NO_ID)
      add_filler(&tree, charges, &fillers.items[i]);
  InlinedCalls calls = {0};
  IdArray stack = {0};
  for (push_below(&tree, &stack, 0); stack.count;) {
    Id node = stack.items[--stack.count];
    InlinedCall call = tree.nodes.items[node].call;
    call.size = registers_for_halves(call.size);
    call.spilled = registers_for_halves(call.spilled);
    PUSH(arena, calls, call);
    push_below(&tree, &stack, node);
  }
  arena_free(scratch);
  return calls;
}

const InlinedCall *main_call(InlinedCalls calls, uint32_t size) {
  uint32_t main = 0;
  while (main + 1 < calls.count && calls.items[main + 1].depth == main + 1 &&
         2 * calls.items[main + 1].size > size)
    main++;
  return &calls.items[main];
}
