#include "analysis/verdict/footprint.h"

#include "support/scan.h"
#include "target/amdgpu/registers.h"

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

// What is live at a loop's first instruction is live there in any order of the loop's instructions.
static Peak find_held(const Flow *flow, const FullPressure *demand) {
  Peak held = {0, NO_ID};
  for (Id loop = 0; loop < flow->loops.list.count; loop++) {
    Id row = first_row_after_phis(flow, flow->loops.list.items[loop].header);
    if (row < flow->rows.list.count)
      raise_peak(&held, demand->of_row[row].vector_before, row);
  }
  return held;
}

// "$vgpr12" and "v12" both end in it.
static uint32_t register_number(Text name) {
  uint32_t number = 0;
  eat_char(&name, first_char(name));
  take_while(&name, is_letter);
  take_number(&name, &number);
  return number;
}

static RegisterCounts highest_registers(const Flow *flow) {
  uint32_t counts[BANK_COUNT] = {0};
  for (Id id = 0; id < flow->function->registers.count; id++) {
    const Register *reg = &flow->function->registers.items[id];
    if (flow->rows.mention_rank[id] != NO_ID && reg->bank != BANK_REG)
      counts[reg->bank] = MAX(counts[reg->bank], register_number(reg->name) + 1);
  }
  return (RegisterCounts){counts[AMDGPU_VGPR], counts[AMDGPU_AGPR], counts[AMDGPU_SGPR]};
}

static RegisterCounts needed_registers(const Flow *flow, Peak demand) {
  uint32_t agprs = demand.need ? flow->pressure.of_row[demand.row].need[AMDGPU_AGPR] : 0;
  return (RegisterCounts){demand.need - agprs, agprs, flow->pressure.peaks[AMDGPU_SGPR].need};
}

Footprint measure_footprint(LoadedFunction *loaded, const Stated *stated) {
  const Flow *flow = loaded->flow;
  const RealSpills *spills = loaded_spills(loaded);
  const FullPressure *demand = loaded_full_pressure(loaded);
  Footprint footprint = {.stage = code_stage(flow),
                         .demand = demand->vector_peak,
                         .held = find_held(flow, demand),
                         .to_scratch = spills->totals[SPILL_TO_MEMORY],
                         .to_agprs = spills->totals[SPILL_TO_AGPRS],
                         .to_lanes = spills->totals[SPILL_TO_LANES],
                         .spill_row = spills->worst_row,
                         .spill_bytes = spills->spill_bytes,
                         .private_bytes = spills->private_bytes == NO_ID ? 0 : spills->private_bytes,
                         .unsure_of_spills = spills->holders.unsure,
                         .callable = stated->callable,
                         .halves_file = stated->halves_file,
                         .takes_thread_id = stated->takes_thread_id};
  for (Id row = 0; row < flow->rows.list.count; row++) {
    if (!(flow_row_instruction(flow, row)->kinds & INSTRUCTION_CALL))
      continue;
    footprint.calls = true;
    footprint.calls_by_convention |= text_starts_with(flow_row_instruction(flow, row)->mask, "csr_");
    if (row + 1 < flow->rows.block_starts[flow->rows.list.items[row].block + 1])
      footprint.across_calls =
          MAX(footprint.across_calls, flow->pressure.of_row[row + 1].pressure[AMDGPU_VGPR]);
  }
  footprint.registers =
      footprint.stage == CODE_VIRTUAL ? needed_registers(flow, footprint.demand) : highest_registers(flow);
  return footprint;
}
