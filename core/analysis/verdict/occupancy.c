#include "analysis/verdict/occupancy.h"

#include "flow/live_cursor.h"
#include "target/amdgpu/registers.h"

static uint32_t round_down(uint32_t number, uint32_t multiple) {
  return number / multiple * multiple;
}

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
    if (row == 0 || need_at(flow, row - 1, bank) <= limit)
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

// The most VGPRs that fit beside the AGPRs into a wave's share of the file; 0 when none do.
static uint32_t vgpr_room(const Processor *processor, uint32_t share, uint32_t agprs) {
  if (agprs > share)
    return 0;
  return MIN(processor->agprs == AGPRS_SHARED_FILE ? round_down(share - agprs, AGPR_ALIGNMENT) : share,
             processor->addressable);
}

// A shared file gives up VGPRs where that leaves at least half of them, and else splits the share.
static void add_cuts(Arena *arena, const Flow *flow, Occupancy *occupancy, const Processor *processor,
                     uint32_t share) {
  uint32_t vgprs = flow->pressure.peaks[AMDGPU_VGPR].need, agprs = flow->pressure.peaks[AMDGPU_AGPR].need;
  uint32_t vgpr_limit = share, agpr_limit = share;
  if (processor->agprs == AGPRS_SHARED_FILE) {
    vgpr_limit = round_down(share - MIN(agprs, share), AGPR_ALIGNMENT);
    if (vgpr_limit < vgprs / 2 || vgpr_limit == 0)
      vgpr_limit = MAX(vgpr_limit, MIN(round_down(vgprs + AGPR_ALIGNMENT - 1, AGPR_ALIGNMENT),
                                       round_down(share / 2, AGPR_ALIGNMENT)));
    agpr_limit = share - vgpr_limit;
  }
  add_cut(arena, flow, occupancy, AMDGPU_VGPR, vgpr_limit);
  if (processor->agprs != AGPRS_NONE)
    add_cut(arena, flow, occupancy, AMDGPU_AGPR, agpr_limit);
}

static void find_thresholds(Occupancy *occupancy, const Launch *launch, uint32_t agprs) {
  for (uint32_t waves = launch->processor->most_waves, last_room = 0; waves > 0; waves--) {
    uint32_t room = vgpr_room(launch->processor, vgprs_for_waves(launch, waves), agprs);
    if (room > last_room)
      occupancy->thresholds[occupancy->threshold_count++] = (Threshold){room, waves};
    last_room = MAX(last_room, room);
  }
}

Occupancy find_occupancy(Arena *arena, const Verdict *verdict) {
  const Flow *flow = verdict->flow;
  const Launch *launch = &verdict->setting.launch;
  const Processor *processor = launch->processor;
  Occupancy occupancy = {0};
  if (!processor || !verdict->waves.count)
    return occupancy;
  uint32_t vgprs = flow->pressure.peaks[AMDGPU_VGPR].need, agprs = flow->pressure.peaks[AMDGPU_AGPR].need;
  find_thresholds(&occupancy, launch,
                  processor->agprs == AGPRS_NONE ? 0 : MIN(agprs, processor->addressable));

  bool spills = verdict->outcome == OUTCOME_SPILLS;
  // A callee, or the allocator's own waste, can take more than the peaks that the cuts are measured from.
  bool goes_by_peaks = !verdict->hungriest && counted_vgprs(processor, vgprs, agprs) >= verdict->usage.vgprs;
  uint32_t share = spills ? verdict->cap.registers : vgprs_for_waves(launch, verdict->waves.count + 1);
  uint32_t next_waves = find_waves(launch, share, verdict->usage.sgprs).count;
  if (goes_by_peaks && (spills ? !verdict->counted : next_waves > verdict->waves.count)) {
    occupancy.next_waves = next_waves;
    add_cuts(arena, flow, &occupancy, processor, share);
  }
  return occupancy;
}
