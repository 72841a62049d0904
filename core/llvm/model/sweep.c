#include "llvm/model/sweep.h"

#include "support/progress.h"

Sweep *sweep_new(Arena *arena, const Flow *flow, LlvmSwitches switches) {
  Sweep *sweep = NEW(arena, Sweep);
  *sweep = (Sweep){.instruction = NO_ID,
                   .held = NEW_ARRAY(arena, Held, flow->function->registers.count),
                   .graph = llvm_graph(arena, flow, switches),
                   .tracker = tracker_new(arena, flow),
                   .arena = arena,
                   .journal_starts = new_ids(arena, flow->function->blocks.count)};
  sweep->finder = closest_finder_new(arena, &sweep->graph);
  for (Id reg = 0; reg < flow->function->registers.count; reg++)
    sweep->held[reg].listed_at = NO_ID;
  return sweep;
}

static const Instruction *instruction_at(const Sweep *sweep, Id instruction) {
  return &sweep->graph.function->instructions.items[instruction];
}

static const Block *current_block(const Sweep *sweep) {
  return &sweep->graph.function->blocks.items[instruction_block(&sweep->graph, sweep->instruction)];
}

static void unlist(Sweep *sweep, Id reg) {
  Id index = sweep->held[reg].listed_at;
  if (index == NO_ID)
    return;
  Id moved = sweep->listed.items[index] = POP(sweep->listed);
  sweep->held[moved].listed_at = index;
  sweep->held[reg].listed_at = NO_ID;
}

// A relative entry is stale once its use is passed, or its distance would fall below zero.
static Id first_stale_instruction(const Sweep *sweep, Closest closest) {
  Id next = sweep->instruction + 1, end = block_end(current_block(sweep));
  if (!sweep->graph.switches.reuse || (closest.relative && closest.distance < 0))
    return next;
  if (!closest.relative)
    return NO_ID;
  Id use = sweep->graph.function->operands.items[closest.use].instruction;
  if (use >= sweep->instruction && use < end)
    end = use + 1;
  if (closest.distance >= sweep->graph.id[end - 1] - sweep->id)
    return end;
  Ids later_ids = {sweep->graph.id + next, end - next};
  return next + ids_lower_bound(later_ids, sweep->id + (uint32_t)closest.distance + 1);
}

static Entry new_entry(const Sweep *sweep, Closest closest, Lanes lanes) {
  return (Entry){closest.distance,
                 lanes,
                 closest.use,
                 sweep->instruction,
                 first_stale_instruction(sweep, closest),
                 sweep->id,
                 closest.kind,
                 closest.relative};
}

static void set_alarm(Sweep *sweep, Id instruction, Id reg) {
  if (instruction > sweep->instruction && instruction < block_end(current_block(sweep)))
    heap_push(sweep->arena, &sweep->alarms, instruction, reg);
}

static void find_or_recall(Sweep *sweep, Id reg, Lanes live) {
  enum { FEWEST_GROUPS_RECALLED = 8 };
  ClosestFinder *finder = sweep->finder;
  uint32_t slot_count = finder->uses[reg].slot_masks.count;
  if (finder->uses[reg].groups.count < FEWEST_GROUPS_RECALLED || !sweep->revisits) {
    find_closest(finder, sweep->instruction, reg, live);
    return;
  }
  if (sweep->journal_at == sweep->journal.count) {
    find_closest(finder, sweep->instruction, reg, live);
    PUSH(sweep->arena, sweep->journal, finder->main);
    for (uint32_t slot = 0; slot < slot_count; slot++)
      PUSH(sweep->arena, sweep->journal, finder->slots[slot]);
  }
  finder->main = sweep->journal.items[sweep->journal_at++];
  for (uint32_t slot = 0; slot < slot_count; slot++)
    finder->slots[slot] = sweep->journal.items[sweep->journal_at++];
}

static void compute_afresh(Sweep *sweep, Id reg, Lanes live) {
  ClosestFinder *finder = sweep->finder;
  const Uses *uses = &finder->uses[reg];
  Held *held = &sweep->held[reg];
  sweep->computed_count++;
  find_or_recall(sweep, reg, live);
  if (finder->main.use == NO_ID) {
    unlist(sweep, reg);
    // Further down the block fewer uses count, unless the def is still to come.
    set_alarm(sweep, uses->def, reg);
    return;
  }
  if (finder->main.distance == LLVM_INF)
    finder->first_crash = MIN(finder->first_crash, sweep->instruction);
  if (held->listed_at == NO_ID) {
    held->listed_at = sweep->listed.count;
    PUSH(sweep->arena, sweep->listed, reg);
  }
  held->main = new_entry(sweep, finder->main, live);
  held->slots.count = 0;
  for (uint32_t slot = 0; slot < uses->slot_masks.count; slot++)
    if (finder->slots[slot].use != NO_ID && uses->slot_masks.items[slot] != live)
      PUSH(sweep->arena, held->slots, new_entry(sweep, finder->slots[slot], uses->slot_masks.items[slot]));
}

// When the live mask has changed, the slot under the new mask and the main entry change places.
static bool promote_slot(Held *held, Lanes live) {
  Entry *slots = held->slots.items;
  uint32_t at = 0;
  while (at < held->slots.count && slots[at].lanes != live)
    at++;
  if (at == held->slots.count)
    return false;
  Entry demoted = held->main;
  held->main = slots[at];
  for (; at + 1 < held->slots.count && slots[at + 1].lanes < demoted.lanes; at++)
    slots[at] = slots[at + 1];
  for (; at > 0 && slots[at - 1].lanes > demoted.lanes; at--)
    slots[at] = slots[at - 1];
  slots[at] = demoted;
  return true;
}

static bool reuse_entries(const Sweep *sweep, Held *held, Lanes live) {
  if (held->listed_at == NO_ID || (held->main.lanes != live && !promote_slot(held, live)) ||
      held->main.stale_at <= sweep->instruction)
    return false;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < held->slots.count; i++)
    if (held->slots.items[i].stale_at > sweep->instruction)
      held->slots.items[kept++] = held->slots.items[i];
  held->slots.count = kept;
  return true;
}

static void update(Sweep *sweep, Id reg) {
  Held *held = &sweep->held[reg];
  Lanes live = sweep->tracker.lanes[reg];
  if (!reuse_entries(sweep, held, live))
    compute_afresh(sweep, reg, live);
  if (held->listed_at == NO_ID)
    return;
  Id first_stale = held->main.stale_at;
  for (uint32_t i = 0; i < held->slots.count; i++)
    first_stale = MIN(first_stale, held->slots.items[i].stale_at);
  set_alarm(sweep, first_stale, reg);
}

// Queues the register for an update in LLVM's visiting order, or takes it out of the row.
static void look_at(Sweep *sweep, Id reg) {
  if (sweep->held[reg].queued_in_step == sweep->step)
    return;
  sweep->held[reg].queued_in_step = sweep->step;
  PUSH(sweep->arena, sweep->looked_at, reg);
  bool defined_here = sweep->finder->uses[reg].def == sweep->instruction;
  if (sweep->tracker.lanes[reg] && !defined_here)
    PUSH(sweep->arena, sweep->queue, (uint64_t)sweep->tracker.cell_of[reg] << 32 | reg);
  else
    unlist(sweep, reg);
  if (defined_here)
    set_alarm(sweep, sweep->instruction + 1, reg);
}

static void step_to(Sweep *sweep, Id instruction, bool resets) {
  Tracker *tracker = &sweep->tracker;
  sweep->instruction = instruction;
  sweep->id = sweep->graph.id[instruction];
  sweep->step++;
  if (resets)
    tracker_reset(tracker, instruction);
  tracker_advance(tracker);

  sweep->queue.count = sweep->looked_at.count = 0;
  while (tracker->changed.count)
    look_at(sweep, POP(tracker->changed));
  while (sweep->alarms.count && sweep->alarms.items[0].cost <= instruction)
    look_at(sweep, heap_pop(&sweep->alarms).id);
  // A tracker that runs ahead holds this instruction's defs already.
  const Instruction *current = instruction_at(sweep, instruction);
  for (Id id = current->first_operand; id < current->first_operand + current->operand_count; id++)
    if (sweep->graph.function->operands.items[id].flags & OPERAND_DEF)
      look_at(sweep, sweep->graph.function->operands.items[id].reg);

  uint64_t computed_before = sweep->computed_count;
  sort_keys(sweep->queue.items, sweep->queue.count);
  for (uint32_t i = 0; i < sweep->queue.count; i++)
    update(sweep, (Id)sweep->queue.items[i]);
  sweep->reused_count +=
      sweep->listed.count - MIN(sweep->listed.count, sweep->computed_count - computed_before);
}

void sweep_to(Sweep *sweep, Id instruction) {
  Id block = instruction_block(&sweep->graph, instruction);
  if (sweep->instruction > instruction || instruction_block(&sweep->graph, sweep->instruction) != block) {
    while (sweep->listed.count)
      unlist(sweep, LAST(sweep->listed));
    sweep->alarms.count = 0;
    if (sweep->journal_starts[block] == NO_ID)
      sweep->journal_starts[block] = sweep->journal.count;
    sweep->journal_at = sweep->journal_starts[block];
    step_to(sweep, sweep->graph.function->blocks.items[block].first_instruction, true);
  }
  while (sweep->instruction < instruction) {
    Id next = sweep->instruction + 1;
    while (next < instruction && instruction_at(sweep, next)->bundled)
      next++;
    step_to(sweep, next, instruction_at(sweep, sweep->instruction)->phi);
  }
}

void sweep_function(Sweep *sweep) {
  uint32_t count = sweep->graph.function->instructions.count;
  for (Id instruction = 0; instruction < count; instruction++)
    if (!instruction_at(sweep, instruction)->bundled) {
      sweep_to(sweep, instruction);
      progress_to(sweep->arena, PHASE_ANALYSIS, instruction, count);
    }
}
