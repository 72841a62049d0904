// Which registers each loop reads and writes, and how high it goes.
#include "analysis/plan/simulation.h"

Id headed_loop(const Simulation *sim, Id block) {
  Id loop = sim->flow->loops.of_block[block];
  return loop != NO_ID && sim->flow->loops.list.items[loop].header == block ? loop : NO_ID;
}

void survey_loops(Simulation *sim) {
  const Rows *rows = &sim->flow->rows;
  const Loops *loops = &sim->flow->loops;
  for (Id i = 0; i < rows->accesses.count; i++) {
    const Access *access = &rows->accesses.items[i];
    Id loop = loops->of_block[rows->list.items[access->row].block];
    if (needs_register(sim->flow, access, sim->bank))
      mark_loop(sim->arena, access->written ? &sim->written_in_loop : &sim->read_in_loop, access->reg, loop);
  }
  Id *phi_of_read = new_ids(sim->arena, rows->edge_reads.count);
  for (Id i = 0; i < rows->edge_reads.count; i++) {
    const EdgeRead *read = &rows->edge_reads.items[i];
    phi_of_read[i] = read->phi_row;
    mark_loop(sim->arena, &sim->read_in_loop, read->reg, edge_read_loop(loops, rows, read));
  }
  sim->reads_by_phi = group_by(sim->arena, phi_of_read, rows->edge_reads.count, rows->list.count);
  sort_keys(sim->read_in_loop.items, sim->read_in_loop.count);
  sort_keys(sim->written_in_loop.items, sim->written_in_loop.count);

  uint32_t *peaks = sim->loop_peaks = NEW_ARRAY(sim->arena, uint32_t, loops->list.count);
  for (Id row = 0; row < rows->list.count; row++) {
    Id loop = loops->of_block[rows->list.items[row].block];
    if (loop != NO_ID)
      peaks[loop] = MAX(peaks[loop], 2 * sim->flow->pressure.of_row[row].need[sim->bank]);
  }
  for (Id loop = loops->list.count; loop-- > 0;) {
    Id parent = loops->list.items[loop].parent;
    if (parent != NO_ID)
      peaks[parent] = MAX(peaks[parent], peaks[loop]);
  }
}
