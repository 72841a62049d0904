#include "analysis/occupancy.h"

#include "flow/live_cursor.h"

// tests/budget/occupancy-llc.test.js holds every entry against llc.
const Cpu CPUS[] = {{"gfx803", 256, 4, 10, AGPRS_NONE, false},
                    {"gfx900", 256, 4, 10, AGPRS_NONE, false},
                    {"gfx906", 256, 4, 10, AGPRS_NONE, false},
                    {"gfx908", 256, 4, 10, AGPRS_OWN_FILE, false},
                    {"gfx90a", 512, 8, 8, AGPRS_SHARED_FILE, false},
                    {"gfx942", 512, 8, 8, AGPRS_SHARED_FILE, false},
                    {"gfx950", 512, 8, 8, AGPRS_SHARED_FILE, false},
                    {"gfx1010", 512, 4, 20, AGPRS_NONE, true},
                    {"gfx1030", 512, 8, 16, AGPRS_NONE, true},
                    {"gfx1031", 512, 8, 16, AGPRS_NONE, true},
                    {"gfx1100", 768, 12, 16, AGPRS_NONE, true},
                    {"gfx1101", 768, 12, 16, AGPRS_NONE, true},
                    {"gfx1102", 512, 8, 16, AGPRS_NONE, true},
                    {"gfx1103", 512, 8, 16, AGPRS_NONE, true},
                    {"gfx1150", 512, 8, 16, AGPRS_NONE, true},
                    {"gfx1151", 768, 12, 16, AGPRS_NONE, true},
                    {"gfx1200", 768, 12, 16, AGPRS_NONE, true},
                    {"gfx1201", 768, 12, 16, AGPRS_NONE, true},
                    {"", 0, 0, 0, AGPRS_NONE, false}};

// In a shared file, the AGPRs start at a multiple of this.
enum { AGPR_ALIGNMENT = 4 };

const Cpu *find_cpu(Text name) {
  for (const Cpu *cpu = CPUS; cpu->name[0]; cpu++)
    if (text_is(name, cpu->name))
      return cpu;
  return NULL;
}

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
static uint32_t vgpr_room(const Cpu *cpu, uint32_t share, uint32_t agprs) {
  if (agprs > share)
    return 0;
  return MIN(cpu->agprs == AGPRS_SHARED_FILE ? round_down(share - agprs, AGPR_ALIGNMENT) : share,
             MOST_ADDRESSABLE);
}

// A shared file gives up VGPRs where that leaves at least half of them, and else splits the share.
static void add_cuts(Arena *arena, const Flow *flow, Occupancy *occupancy, const Cpu *cpu, uint32_t share) {
  uint32_t vgprs = flow->pressure.peaks[AMDGPU_VGPR].need, agprs = flow->pressure.peaks[AMDGPU_AGPR].need;
  uint32_t vgpr_limit = MIN(share, MOST_ADDRESSABLE), agpr_limit = vgpr_limit;
  if (cpu->agprs == AGPRS_SHARED_FILE) {
    vgpr_limit = vgpr_room(cpu, share, MIN(agprs, MOST_ADDRESSABLE));
    if (vgpr_limit < vgprs / 2 || vgpr_limit == 0)
      vgpr_limit = MAX(vgpr_limit, MIN(round_down(vgprs + AGPR_ALIGNMENT - 1, AGPR_ALIGNMENT),
                                       round_down(share / 2, AGPR_ALIGNMENT)));
    agpr_limit = MIN(share - vgpr_limit, MOST_ADDRESSABLE);
  }
  add_cut(arena, flow, occupancy, AMDGPU_VGPR, vgpr_limit);
  if (cpu->agprs != AGPRS_NONE)
    add_cut(arena, flow, occupancy, AMDGPU_AGPR, agpr_limit);
}

Occupancy find_occupancy(Arena *arena, const Flow *flow, const Cpu *cpu, uint32_t wave_size) {
  uint32_t vgprs = flow->pressure.peaks[AMDGPU_VGPR].need;
  uint32_t agprs = cpu->agprs == AGPRS_NONE ? 0 : flow->pressure.peaks[AMDGPU_AGPR].need;
  uint32_t scale = wave_size == 32 ? 2 : 1, file = cpu->vgprs * scale, granule = cpu->granule * scale;
  uint32_t largest_share = cpu->agprs == AGPRS_SHARED_FILE ? file : MOST_ADDRESSABLE;
  Occupancy occupancy = {.fits = MAX(vgprs, agprs) <= MOST_ADDRESSABLE};
  agprs = MIN(agprs, MOST_ADDRESSABLE);
  uint32_t next_share = 0;
  // From the most waves down, each with the share of the file that a wave then gets.
  for (uint32_t waves = cpu->most_waves, last_share = 0; last_share < largest_share; waves--) {
    uint32_t share = round_down(file / waves, granule), room = vgpr_room(cpu, share, agprs);
    if (share == last_share)
      continue;
    last_share = share;
    uint32_t count = occupancy.threshold_count;
    if (room > (count ? occupancy.thresholds[count - 1].vgprs : 0))
      occupancy.thresholds[occupancy.threshold_count++] = (Threshold){room, waves};
    if (occupancy.waves)
      continue;
    // A function that does not fit is spilled down to what a wave can address, and its next step is that.
    bool holds = MIN(vgprs, MOST_ADDRESSABLE) <= room && agprs <= share;
    if (holds)
      occupancy.waves = waves;
    if (!holds || !occupancy.fits) {
      next_share = share;
      occupancy.next_waves = waves;
    }
  }
  if (next_share)
    add_cuts(arena, flow, &occupancy, cpu, next_share);
  return occupancy;
}
