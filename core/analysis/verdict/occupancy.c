#include "analysis/verdict/occupancy.h"

#include "analysis/verdict/advice.h"
#include "flow/live_cursor.h"

static uint32_t need_at(const Flow *flow, Id row, Bank bank) {
  return flow->pressure.of_row[row].need[bank];
}

// Keeps a key small for a great amount, so that sorting puts the greatest first.
static uint64_t falling_key(uint32_t amount, Id id) {
  return (uint64_t)~amount << 32 | id;
}

// A stretch follows the text, so it may span blocks that are on different paths. Unless a row names
// it, a value can only begin or cease to be live between blocks.
static void find_idle(Arena *arena, const Flow *flow, Bank bank, Stretch *stretch) {
  const Rows *rows = &flow->rows;
  const Register *registers = flow->function->registers.items;
  Arena *scratch = arena_new(arena);
  LiveCursor live = live_cursor(scratch, flow->function, rows, &flow->liveness);
  uint32_t *blocks_live_in = NEW_ARRAY(scratch, uint32_t, flow->function->registers.count), block_count = 0;
  bool *named = NEW_ARRAY(scratch, bool, flow->function->registers.count);
  for (Id row = stretch->first_row; row <= stretch->last_row; row++) {
    const Row *at = &rows->list.items[row];
    for (uint32_t i = 0; i < at->access_count; i++)
      named[rows->accesses.items[at->first_access + i].reg] = true;
    if (row != stretch->first_row && row != rows->block_starts[at->block])
      continue;
    live_cursor_seek(&live, row);
    block_count++;
    for (uint32_t i = 0; i < live.count; i++)
      blocks_live_in[live.registers[i]]++;
  }
  for (Id i = 0; i < rows->edge_reads.count; i++) {
    const EdgeRead *read = &rows->edge_reads.items[i];
    named[read->reg] |= read->phi_row > stretch->first_row && read->phi_row <= stretch->last_row;
  }

  live_cursor_seek(&live, stretch->peak.row);
  uint64_t *keys = NEW_ARRAY(scratch, uint64_t, live.count);
  for (uint32_t i = 0; i < live.count; i++) {
    Id reg = live.registers[i];
    if (registers[reg].bank != bank || named[reg] || blocks_live_in[reg] < block_count)
      continue;
    uint32_t weight = register_weight(&registers[reg], live.lanes[reg]);
    keys[stretch->idle_count++] = falling_key(weight, reg);
    stretch->idle_weight += weight;
  }
  sort_keys(keys, stretch->idle_count);
  for (uint32_t i = 0; i < MIN(stretch->idle_count, MOST_LISTED); i++) {
    Id reg = (Id)keys[i];
    PUSH(arena, stretch->idle,
         (Value){reg, ~(uint32_t)(keys[i] >> 32), flow_def_row(flow, stretch->peak.row, reg)});
  }
  arena_free(scratch);
}

static void add_cut(Arena *arena, const Flow *flow, Occupancy *occupancy, Bank bank, uint32_t limit) {
  if (flow->pressure.peaks[bank].need <= limit)
    return;
  ARRAY(Stretch) all = {0};
  for (Id row = 0; row < flow->rows.list.count; row++) {
    uint32_t need = need_at(flow, row, bank);
    if (need <= limit)
      continue;
    if (!all.count || need_at(flow, row - 1, bank) <= limit)
      PUSH(arena, all, (Stretch){.first_row = row});
    LAST(all).last_row = row;
    if (need > LAST(all).peak.need)
      LAST(all).peak = (Peak){need, row};
  }
  uint64_t *keys = NEW_ARRAY(arena, uint64_t, all.count);
  for (Id i = 0; i < all.count; i++)
    keys[i] = falling_key(all.items[i].peak.need, i);
  sort_keys(keys, all.count);

  Cut *cut = &occupancy->cuts[occupancy->cut_count++];
  *cut = (Cut){.bank = bank,
               .limit = limit,
               .fewer = flow->pressure.peaks[bank].need - limit,
               .stretch_count = all.count};
  for (uint32_t i = 0; i < MIN(all.count, MOST_LISTED); i++) {
    PUSH(arena, cut->stretches, all.items[(Id)keys[i]]);
    find_idle(arena, flow, bank, &LAST(cut->stretches));
  }
}

static void find_thresholds(Occupancy *occupancy, const Gpu *gpu, const Launch *launch,
                            const uint32_t peaks[BANK_REG]) {
  for (uint32_t waves = launch->processor->most_waves, last_room = 0; waves > 0; waves--) {
    uint32_t share = gpu->registers_for_waves(launch, waves);
    uint32_t room = gpu->room_in_share ? gpu->room_in_share(launch, share, peaks) : share;
    if (room > last_room && occupancy->threshold_count < MOST_THRESHOLDS)
      occupancy->thresholds[occupancy->threshold_count++] = (Threshold){room, waves};
    last_room = MAX(last_room, room);
  }
}

// The share of the registers that the verdict's advice aims at, or 0. A dump tells nothing of its launch, so
// its verdict has no advice on waves; here it is given, on the condition that nothing else limits them.
static uint32_t share_to_reach(const Verdict *verdict, Occupancy *occupancy) {
  occupancy->is_conditional = !verdict->advice.kind && verdict->launch.known.lds == BASIS_UNKNOWN &&
                              (verdict->outcome == OUTCOME_FITS || verdict->doubt == DOUBT_SETTINGS);
  Advice advice = occupancy->is_conditional ? gain_waves(verdict) : verdict->advice;
  uint32_t cut = advised_value(&advice, &TILE_LEVER);
  bool is_for_waves = advice.kind == ADVICE_MORE_WAVES;
  // Where code has spilled, the registers that are live no longer show where it is over.
  if (!cut || (verdict->counted && !is_for_waves))
    return 0;
  uint32_t goal = (is_for_waves ? verdict->use.vector : verdict->pressure.value) - cut;
  RegisterLimit limit = verdict->files[0].limit;
  // Where each of two files has the limit to itself, a share is each one's too.
  return goal > limit.registers ? goal / (limit.room / limit.registers) : goal;
}

Occupancy find_occupancy(Arena *arena, const Verdict *verdict) {
  const Flow *flow = verdict->flow;
  const Gpu *gpu = verdict_gpu(verdict);
  const Launch *launch = &verdict->launch;
  Occupancy occupancy = {0};
  if (!launch->processor || !knows_waves(verdict))
    return occupancy;
  uint32_t peaks[BANK_REG], share = share_to_reach(verdict, &occupancy);
  for (Bank bank = 0; bank < BANK_REG; bank++)
    peaks[bank] = flow->pressure.peaks[bank].need;
  find_thresholds(&occupancy, gpu, launch, peaks);

  // A callee, or the allocator's own waste, can take more than the peaks that the cuts are measured from.
  if (!share || verdict->culprit || count_vector(gpu, launch, peaks) < verdict->use.vector)
    return occupancy;
  occupancy.next_waves = gpu->find_waves(launch, (RegisterUse){share, verdict->use.scalar}).count;
  if (gpu->divide_share)
    gpu->divide_share(launch, share, peaks);
  else
    peaks[gpu->vector_bank] = share;
  BankList banks = banks_by_importance(flow_machine(flow));
  for (uint32_t i = 0; i < banks.count; i++)
    if (is_vector_bank(flow_machine(flow), banks.items[i]))
      add_cut(arena, flow, &occupancy, banks.items[i], peaks[banks.items[i]]);
  return occupancy;
}
