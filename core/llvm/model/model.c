// LLVM's models behind the queries that all models share.
#include "llvm/model/explain.h"
#include "llvm/model/furthest.h"
#include "llvm/model/llvm.h"

typedef struct {
  const char *reason;
  Id block;
} Absence;

typedef struct {
  Model model;
  Sweep *sweep;
  LiveCursor live;
  FurthestFinder furthest_finder;
  Id furthest_row, furthest;
  Absence *absences; // For each register, the latest reason that took a search to find.
  IdArray use_blocks;
} LlvmModel;

LlvmSwitches llvm_preset(ModelKind kind) {
  bool graphics = kind == MODEL_GRAPHICS;
  return (LlvmSwitches){.count_phis = graphics,
                        .forward_only = graphics,
                        .precise = !graphics,
                        .preheader = !graphics,
                        .reuse = true};
}

bool diagnose_sweep(const Sweep *sweep, Diagnostics *diagnostics) {
  const Function *function = sweep->graph.function;
  const Loops *loops = sweep->graph.loops;
  bool crashes = sweep->finder->first_crash != NO_ID, hangs = false;
  if (crashes)
    diagnose(diagnostics, NU_WARNING, function->instructions.items[sweep->finder->first_crash].position,
             "LLVM crashes here, as its rules give no distance to some use; such uses count as unreachable");
  for (Id loop = 0; loop < loops->list.count && !hangs; loop++)
    if (loops->list.items[loop].depth == OVERFLOWING_DEPTH) {
      diagnose(diagnostics, NU_WARNING, function->blocks.items[loops->list.items[loop].header].position,
               "LLVM hangs on loops nested %d deep; these distances follow its rules, and overflow",
               OVERFLOWING_DEPTH);
      hangs = true;
    }
  for (Id id = 0; id < function->instructions.count; id++)
    if (function->instructions.items[id].debug) {
      diagnose(diagnostics, NU_NOTE, function->instructions.items[id].position,
               "LLVM's models count debug instructions, and lose track of some live registers after them; "
               "the exact model ignores them");
      break;
    }
  return !crashes && !hangs;
}

static const char *why_no_use_counts(LlvmModel *llvm, Id block, Id reg) {
  Sweep *sweep = llvm->sweep;
  if (sweep->graph.switches.precise)
    return "LLVM's rules count none of its uses from here";
  const Uses *uses = &sweep->finder->uses[reg];
  llvm->use_blocks.count = 0;
  for (uint32_t i = 0; i < uses->groups.count; i++)
    if (!(uses->groups.items[i].lanes & ~sweep->tracker.lanes[reg]))
      PUSH(sweep->arena, llvm->use_blocks, uses->groups.items[i].block);
  if (truly_reaches_forward(sweep->finder->gaps.reach, block,
                            (Ids){llvm->use_blocks.items, llvm->use_blocks.count}))
    return "a defect in LLVM's reachability cache hides its uses from this block";
  return "its next use is beyond a back edge, and this model looks only forwards";
}

static const char *why_left_out(LlvmModel *llvm, Id row, Id reg) {
  const Flow *flow = llvm->model.flow;
  if (flow->function->registers.items[reg].physical)
    return "LLVM's models look at virtual registers only";
  if (!llvm->sweep->tracker.lanes[reg])
    return flow->function->instructions.items[llvm->sweep->finder->uses[reg].def].bundled
               ? "LLVM does not see a def inside a bundle"
               : "debug instructions made LLVM drop it too early";
  Id block = flow->rows.list.items[row].block;
  Absence *absence = &llvm->absences[reg];
  if (!absence->reason || absence->block != block)
    *absence = (Absence){why_no_use_counts(llvm, block, reg), block};
  return absence->reason;
}

static void sweep_to_row(LlvmModel *llvm, Id row) {
  Id instruction = llvm->model.flow->rows.list.items[row].instruction;
  if (llvm->sweep->instruction != instruction)
    sweep_to(llvm->sweep, instruction);
}

// NULL when LLVM leaves the register out of the row.
static const Held *held_at(LlvmModel *llvm, Id row, Id reg) {
  sweep_to_row(llvm, row);
  return llvm->sweep->held[reg].listed_at == NO_ID ? NULL : &llvm->sweep->held[reg];
}

static NextUse next_use_of(const LlvmModel *llvm, const Entry *entry) {
  const Flow *flow = llvm->model.flow;
  int64_t distance = entry_distance(llvm->sweep, entry);
  return (NextUse){.distance = distance,
                   .lanes = entry->lanes,
                   .use_row =
                       flow->rows.of_instruction[flow->function->operands.items[entry->use].instruction],
                   .kind = entry->kind,
                   .is_fixed = !entry->relative,
                   .reason = distance == LLVM_INF ? "LLVM's rules give no distance to its use" : NULL};
}

static NextUse next_use(Model *model, Id row, Id reg) {
  LlvmModel *llvm = (LlvmModel *)model;
  const Held *held = held_at(llvm, row, reg);
  NextUse found = held ? next_use_of(llvm, &held->main)
                       : (NextUse){.use_row = NO_ID, .reason = why_left_out(llvm, row, reg)};
  // LLVM's own mask can lag behind after a bundle, or run ahead after a debug instruction.
  live_cursor_seek(&llvm->live, row);
  found.lanes = llvm->live.lanes[reg];
  return found;
}

static uint32_t next_use_by_lane(Model *model, Id row, Id reg, NextUse *parts) {
  LlvmModel *llvm = (LlvmModel *)model;
  const Held *held = held_at(llvm, row, reg);
  uint32_t count = held ? held->slots.count : 0;
  for (uint32_t i = 0; i < count; i++)
    parts[i] = next_use_of(llvm, &held->slots.items[i]);
  return count;
}

// NO_ID when LLVM lists no register there.
static Id furthest_at(LlvmModel *llvm, Id row) {
  sweep_to_row(llvm, row);
  if (llvm->furthest_row != row) {
    const Entry *entry = furthest_register(&llvm->furthest_finder);
    llvm->furthest_row = row;
    llvm->furthest = entry ? llvm->model.flow->function->operands.items[entry->use].reg : NO_ID;
  }
  return llvm->furthest;
}

static uint32_t tie_rank(Model *model, Id row, Id reg) {
  LlvmModel *llvm = (LlvmModel *)model;
  if (!held_at(llvm, row, reg))
    return model->flow->rows.mention_rank[reg];
  return reg == furthest_at(llvm, row) ? 0 : reg + 1;
}

static uint32_t step(Model *model, Id row, Arena *arena, IdArray *changed) {
  LlvmModel *llvm = (LlvmModel *)model;
  Sweep *sweep = llvm->sweep;
  if (furthest_at(llvm, row - 1) != NO_ID)
    PUSH(arena, *changed, llvm->furthest);
  uint32_t id_before = sweep->id;
  // Debug instructions are no rows, but LLVM steps to each.
  for (Id next = sweep->instruction + 1; next <= model->flow->rows.list.items[row].instruction; next++) {
    if (model->flow->function->instructions.items[next].bundled)
      continue;
    sweep_to(sweep, next);
    for (uint32_t i = 0; i < sweep->looked_at.count; i++)
      PUSH(arena, *changed, sweep->looked_at.items[i]);
  }
  if (furthest_at(llvm, row) != NO_ID)
    PUSH(arena, *changed, llvm->furthest);
  return sweep->id - id_before;
}

static void explain(Model *model, Id row, Id reg, Lanes lanes, Explanation *explanation) {
  LlvmModel *llvm = (LlvmModel *)model;
  explanation->next_use = next_use(model, row, reg);
  const Held *held = held_at(llvm, row, reg);
  if (!held)
    return;
  const Entry *entry = &held->main;
  for (uint32_t i = 0; i < held->slots.count; i++)
    if (held->slots.items[i].lanes == lanes) {
      entry = &held->slots.items[i];
      explanation->next_use = next_use_of(llvm, entry);
    }
  if (!explanation->next_use.reason)
    explain_entry(llvm->sweep, entry, explanation);
}

Model *llvm_model_new(Arena *arena, const Flow *flow, ModelKind kind) {
  static const ModelQueries queries = {next_use, next_use_by_lane, tie_rank, explain, step};
  const Function *function = flow->function;
  Sweep *sweep = sweep_new(arena, flow, llvm_preset(kind));
  sweep->revisits = true;
  sweep_function(sweep);
  LlvmModel *llvm = NEW(arena, LlvmModel);
  *llvm = (LlvmModel){.model = {&queries, kind, flow, {.arena = arena}},
                      .sweep = sweep,
                      .live = live_cursor(arena, function, &flow->rows, &flow->liveness),
                      .furthest_finder = {.sweep = sweep},
                      .furthest_row = NO_ID,
                      .absences = NEW_ARRAY(arena, Absence, function->registers.count)};
  diagnose_sweep(sweep, &llvm->model.diagnostics);
  return &llvm->model;
}
