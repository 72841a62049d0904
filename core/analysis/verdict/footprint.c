#include "analysis/verdict/footprint.h"

#include "support/scan.h"

CodeStage code_stage(const Flow *flow) {
  const Function *function = flow->function;
  if (function->language != LANGUAGE_MIR)
    return function->language == LANGUAGE_COUNTS ? CODE_COUNTS : CODE_ASSEMBLY;
  bool has_physical = false, has_virtual = false;
  for (Id reg = 0; reg < function->registers.count; reg++) {
    if (flow->rows.mention_rank[reg] == NO_ID)
      continue;
    has_physical |= function->registers.items[reg].physical;
    has_virtual |= !function->registers.items[reg].physical;
  }
  return has_physical && !has_virtual ? CODE_ALLOCATED : CODE_VIRTUAL;
}

// "$vgpr12", "v12" and "R12" all end in it.
static uint32_t register_number(Text name) {
  uint32_t number = 0;
  eat_char(&name, first_char(name));
  take_while(&name, is_letter);
  take_number(&name, &number);
  return number;
}

static void find_highest_registers(const Flow *flow, uint32_t counts[BANK_REG]) {
  for (Id id = 0; id < flow->function->registers.count; id++) {
    const Register *reg = &flow->function->registers.items[id];
    if (flow->rows.mention_rank[id] != NO_ID && reg->bank != BANK_REG)
      counts[reg->bank] = MAX(counts[reg->bank], register_number(reg->name) + 1);
  }
}

// The vector files at their common peak, and each of the others at its own.
static void find_live_registers(const Flow *flow, Peak peak, uint32_t counts[BANK_REG]) {
  const Machine *machine = flow_machine(flow);
  Bank first = machine->gpu->vector_bank;
  counts[first] = peak.need;
  for (Bank bank = 0; bank < BANK_REG; bank++) {
    if (!is_vector_bank(machine, bank)) {
      counts[bank] = flow->pressure.peaks[bank].need;
    } else if (bank != first && peak.need) {
      counts[bank] = flow->pressure.of_row[peak.row].need[bank];
      counts[first] -= counts[bank];
    }
  }
}

static CodeUse measure_use(LoadedFunction *loaded, CodeUse use) {
  const Flow *flow = loaded->flow;
  Bank first = flow_machine(flow)->gpu->vector_bank;
  Peak peak = loaded_full_pressure(loaded)->vector_peak;
  use.pressure = peak.need;
  if (use.stage == CODE_VIRTUAL)
    find_live_registers(flow, peak, use.registers);
  else
    find_highest_registers(flow, use.registers);
  for (Id row = 0; row < flow->rows.list.count; row++) {
    if (!(flow_row_instruction(flow, row)->kinds & INSTRUCTION_CALL))
      continue;
    use.calls = true;
    use.calls_by_convention |= text_starts_with(flow_row_instruction(flow, row)->mask, "csr_");
    if (row + 1 < flow->rows.block_starts[flow->rows.list.items[row].block + 1])
      use.across_calls = MAX(use.across_calls, flow->pressure.of_row[row + 1].pressure[first]);
  }
  return use;
}

// Holds the code against the compiler's own figures, where the input has both.
static Omission find_omission(const Footprint *footprint, const RealSpills *spills) {
  const Function *function = spills->flow->function;
  const Stated *stated = footprint->use.stated;
  if (function->not_whole.reason || function->lost_lines)
    return OMISSION_FRAGMENT;
  bool has_no_scratch = is_read(stated->scratch) && !stated->scratch.value && !stated->stack_grows;
  if (footprint->use.stage == CODE_COUNTS || (has_no_scratch && !has_traffic(footprint->to_memory)))
    return OMISSION_NONE;
  if (spills->holders.unsure)
    return OMISSION_SCRATCH;
  if (footprint->to_memory.stored + footprint->to_agprs.stored < stated->own_stores.value)
    return OMISSION_FEWER_SPILLS;
  bool touches_scratch = footprint->use.calls;
  for (Id i = 0; i < function->slots.count; i++)
    touches_scratch |= function->slots.items[i].storage == SLOT_IN_MEMORY;
  // Scratch that no instruction touches may be left over from spills that went elsewhere, or their lines may
  // be lost. Only a count that leaves none for scratch tells.
  bool none_is_left = is_read(stated->own_stores) &&
                      (!stated->own_stores.value || stated->own_stores.value == footprint->to_agprs.stored);
  return stated->scratch.value && !touches_scratch && !none_is_left ? OMISSION_SCRATCH : OMISSION_NONE;
}

Footprint measure_footprint(LoadedFunction *loaded, const Stated *stated) {
  const RealSpills *spills = loaded_spills(loaded);
  Footprint footprint = {.use = {.stage = code_stage(loaded->flow), .stated = stated},
                         .pressure_is_least = spills->holders.within_blocks,
                         .to_memory = spills->totals[SPILL_TO_MEMORY],
                         .to_agprs = spills->totals[SPILL_TO_AGPRS],
                         .to_lanes = spills->totals[SPILL_TO_LANES],
                         .spill_row = spills->worst_row,
                         .spill_bytes = spills->spill_bytes,
                         .private_bytes = spills->private_bytes == NO_ID ? 0 : spills->private_bytes};
  if (loaded->function->machine->gpu)
    footprint.use = measure_use(loaded, footprint.use);
  footprint.omission = find_omission(&footprint, spills);
  return footprint;
}
