#include "analysis/verdict/callees.h"

#include "support/symbols.h"

typedef struct {
  IdArray targets; // Indexes among the text's functions.
  bool incomplete;
} Calls;

typedef struct {
  Callee callee;
  Calls calls;
  bool readable;
  uint32_t last_search; // The last that reached it.
} Node;

struct CallGraph {
  Arena *arena;
  const Input *input;
  NameMap by_name; // Made at the first call, as is `nodes`.
  Node **nodes;
  uint32_t search_count;
};

CallGraph *call_graph_new(Arena *arena, const Input *input) {
  CallGraph *graph = NEW(arena, CallGraph);
  *graph = (CallGraph){.arena = arena, .input = input, .by_name = name_map(arena)};
  return graph;
}

// A log has a function many times, and a caller goes with the callee after the same pass.
static Text key_of(Arena *arena, Text name, Text pass) {
  return text_of(format_string(arena, "%.*s\n%.*s", TEXT_ARGS(name), TEXT_ARGS(pass)));
}

static Id find_named(CallGraph *graph, Arena *scratch, Text name, Text pass) {
  if (!graph->nodes) {
    graph->nodes = NEW_ARRAY(graph->arena, Node *, graph->input->functions.count);
    for (Id i = 0; i < graph->input->functions.count; i++) {
      const FunctionSource *source = &graph->input->functions.items[i];
      name_map_set(&graph->by_name, key_of(graph->arena, source->name, source->pass), i);
    }
  }
  return name_map_get(&graph->by_name, key_of(scratch, name, pass));
}

static Calls find_calls(CallGraph *graph, Arena *arena, Arena *scratch, const Function *function) {
  Calls calls = {0};
  for (Id i = 0; i < function->instructions.count; i++) {
    const Instruction *instruction = &function->instructions.items[i];
    if (!(instruction->kinds & INSTRUCTION_CALL))
      continue;
    Id target = find_named(graph, scratch, instruction->callee, function->pass);
    if (target == NO_ID)
      calls.incomplete = true;
    else
      PUSH(arena, calls.targets, target);
  }
  return calls;
}

static Node *node_of(CallGraph *graph, Id index) {
  if (graph->nodes[index])
    return graph->nodes[index];
  const FunctionSource *source = &graph->input->functions.items[index];
  Node *node = graph->nodes[index] = NEW(graph->arena, Node);
  LoadedFunction *loaded = load_function(graph->arena, source, (ReadOptions){0});
  node->readable = loaded->function != NULL;
  if (node->readable) {
    Stated stated = find_stated(loaded->function);
    Text demangled = demangled_name(graph->arena, source->name);
    node->callee = (Callee){demangled.length ? demangled : source->name, measure_footprint(loaded, &stated)};
    node->calls = find_calls(graph, graph->arena, loaded->arena, loaded->function);
  }
  arena_free(loaded->arena);
  return node;
}

Callees find_callees(Arena *arena, CallGraph *graph, const Function *caller) {
  Calls waiting = find_calls(graph, arena, arena, caller);
  Callees callees = {.incomplete = waiting.incomplete};
  graph->search_count++;
  while (waiting.targets.count) {
    Node *node = node_of(graph, POP(waiting.targets));
    if (node->last_search == graph->search_count)
      continue;
    node->last_search = graph->search_count;
    callees.incomplete |= !node->readable || node->calls.incomplete;
    if (node->readable)
      PUSH(arena, callees.list, &node->callee);
    for (uint32_t i = 0; i < node->calls.targets.count; i++)
      PUSH(arena, waiting.targets, node->calls.targets.items[i]);
  }
  return callees;
}
