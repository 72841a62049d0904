#include "analysis/verdict/callees.h"

#include "analysis/verdict/setting.h"
#include "support/symbols.h"

typedef struct {
  Id target; // Among the input's functions.
  bool in_loop;
} Call;

typedef struct {
  ARRAY(Call) list;
  bool incomplete;
} Calls;

typedef struct {
  Text name;
  Footprint footprint;
  Calls calls;
  bool readable;
  uint32_t last_search; // The last that reached it.
  bool in_loop;         // That search reached it through a call in a loop.
  uint32_t callers;     // Calls to it from those, for the search for a circle.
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

static Calls find_calls(CallGraph *graph, Arena *arena, Arena *scratch, const Flow *flow) {
  const Function *function = flow->function;
  Calls calls = {0};
  for (Id i = 0; i < function->instructions.count; i++) {
    const Instruction *instruction = &function->instructions.items[i];
    if (!(instruction->kinds & INSTRUCTION_CALL))
      continue;
    Id target = find_named(graph, scratch, instruction->callee, function->pass);
    if (target == NO_ID)
      calls.incomplete = true;
    else
      PUSH(arena, calls.list, (Call){target, block_loop_depth(&flow->loops, instruction->block) > 0});
  }
  return calls;
}

static Node *node_of(CallGraph *graph, Id index) {
  if (graph->nodes[index])
    return graph->nodes[index];
  const FunctionSource *source = &graph->input->functions.items[index];
  Node *node = graph->nodes[index] = NEW(graph->arena, Node);
  LoadedFunction *loaded = load_function(graph->arena, source, (ReadOptions){0});
  // Figures alone do not show what it calls in turn.
  node->readable = loaded->function && loaded->function->language != LANGUAGE_COUNTS;
  if (node->readable) {
    Properties properties;
    Text demangled = demangled_name(graph->arena, source->name);
    node->name = demangled.length ? demangled : source->name;
    node->footprint =
        measure_footprint(loaded, find_stated(graph->arena, loaded->function, &(WhatIf){0}, &properties));
    node->calls = find_calls(graph, graph->arena, loaded->arena, loaded->flow);
  }
  arena_free(loaded->arena);
  return node;
}

// Takes away the callees that none of the others calls. What is left over is on a circle, or below one.
static bool has_circle(Arena *arena, const CallGraph *graph, const Callees *callees) {
  IdArray uncalled = {0};
  for (Id i = 0; i < callees->list.count; i++)
    if (!graph->nodes[callees->list.items[i].index]->callers)
      PUSH(arena, uncalled, callees->list.items[i].index);
  for (Id i = 0; i < uncalled.count; i++) {
    const Calls *calls = &graph->nodes[uncalled.items[i]]->calls;
    for (Id j = 0; j < calls->list.count; j++) {
      Node *callee = graph->nodes[calls->list.items[j].target];
      if (callee->readable && --callee->callers == 0)
        PUSH(arena, uncalled, calls->list.items[j].target);
    }
  }
  return uncalled.count < callees->list.count;
}

Callees find_callees(Arena *arena, CallGraph *graph, const Flow *caller) {
  Calls waiting = find_calls(graph, arena, arena, caller);
  Callees callees = {.incomplete = waiting.incomplete};
  graph->search_count++;
  while (waiting.list.count) {
    Call call = POP(waiting.list);
    Node *node = node_of(graph, call.target);
    callees.incomplete |= !node->readable || node->calls.incomplete;
    bool is_new = node->last_search != graph->search_count;
    if (!node->readable || (!is_new && (node->in_loop || !call.in_loop)))
      continue;
    if (is_new) {
      node->last_search = graph->search_count;
      node->callers = 0;
      PUSH(arena, callees.list, (Callee){node->name, call.target, &node->footprint});
    }
    node->in_loop = call.in_loop;
    for (Id i = 0; i < node->calls.list.count; i++) {
      Call next = node->calls.list.items[i];
      PUSH(arena, waiting.list, (Call){next.target, next.in_loop || call.in_loop});
    }
  }
  for (Id i = 0; i < callees.list.count; i++) {
    const Node *node = graph->nodes[callees.list.items[i].index];
    callees.list.items[i].in_loop = node->in_loop;
    for (Id j = 0; j < node->calls.list.count; j++)
      graph->nodes[node->calls.list.items[j].target]->callers++;
  }
  callees.recursive = has_circle(arena, graph, &callees);
  return callees;
}

CallTree call_tree(Arena *arena, const Footprint *own, const Callees *callees) {
  const CodeUse **uses = NEW_ARRAY(arena, const CodeUse *, callees->list.count);
  for (Id i = 0; i < callees->list.count; i++)
    uses[i] = &callees->list.items[i].footprint->use;
  return (CallTree){&own->use, uses, callees->list.count, callees->incomplete};
}
