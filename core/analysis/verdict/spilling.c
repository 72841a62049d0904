#include "analysis/verdict/spilling.h"

#include "analysis/verdict/register_files.h"
#include "analysis/verdict/setting.h"

// The first doubt is the one that the answer names.
static void doubt_if(Verdict *verdict, bool holds, Doubt doubt) {
  if (holds && !verdict->doubt)
    verdict->doubt = doubt;
}

RegisterLimit own_limit_of(const Gpu *gpu, const Launch *kernel, const Footprint *callee) {
  Launch launch = callee->use.stated->launch;
  launch.processor = kernel->processor;
  launch.wave_size = kernel->wave_size;
  if (launch.known.requests == BASIS_READ)
    return gpu->find_limit(&launch);
  // Code that others can call must suit the largest workgroup.
  set_workgroup(&launch, LARGEST_WORKGROUP);
  RegisterLimit limit = gpu->find_limit(&launch);
  uint32_t used = count_vector(gpu, &launch, callee->use.registers);
  bool is_held_to_it = has_traffic(callee->to_memory) && used <= limit.registers && !stops_short(limit, used);
  return is_held_to_it ? limit : (RegisterLimit){0};
}

static RegisterLimit limit_of_callee(const Verdict *verdict, const Callee *callee) {
  RegisterLimit own = {0}, kernels = verdict->files[0].limit;
  if (verdict->launch.processor)
    own = own_limit_of(verdict_gpu(verdict), &verdict->launch, callee->footprint);
  return own.room && own.room < kernels.room ? own : kernels;
}

// Before allocation, all that is over the limit is stored and reloaded once at least.
static SpillTraffic spills_of_callee(const Verdict *verdict, const Callee *callee, RegisterLimit limit) {
  SpillTraffic traffic = callee->footprint->to_memory;
  uint32_t pressure = callee->footprint->use.pressure;
  if (!verdict->counted && limit.room && pressure > limit.room)
    traffic = (SpillTraffic){pressure - limit.room, pressure - limit.room};
  else if (!verdict->counted)
    traffic = (SpillTraffic){0};
  if (callee->in_loop) {
    traffic.stored_in_loops = traffic.stored;
    traffic.reloaded_in_loops = traffic.reloaded;
  }
  return traffic;
}

static void add_callees(Verdict *verdict) {
  for (uint32_t i = 0; i < verdict->callees.list.count; i++) {
    const Callee *callee = &verdict->callees.list.items[i];
    const Footprint *footprint = callee->footprint;
    RegisterLimit limit = limit_of_callee(verdict, callee);
    SpillTraffic traffic = spills_of_callee(verdict, callee, limit);
    add_traffic(&verdict->callee_spills, traffic);
    Outcome outcome = !verdict->counted      ? forecast_pressure(footprint->use.pressure, limit)
                      : has_traffic(traffic) ? OUTCOME_SPILLS
                                             : OUTCOME_FITS;
    if (outcome > verdict->spilling ||
        (outcome == verdict->spilling && footprint->use.pressure > verdict->pressure.value)) {
      verdict->spilling = outcome;
      verdict->pressure.value = footprint->use.pressure;
      verdict->culprit = callee;
      verdict->culprit_limit = limit;
    }
    doubt_if(verdict, footprint->omission != OMISSION_NONE,
             is_whole(footprint) ? DOUBT_SCRATCH : DOUBT_CALLEES);
    // A kernel's settings reach only some callees, and compiled code does not show which.
    doubt_if(verdict, !verdict->counted && has_traffic(footprint->to_memory), DOUBT_RECOMPILE);
  }
}

// Where the code does not tell, the compiler's counts may.
static void count_spills(Verdict *verdict) {
  const Stated *stated = verdict->stated;
  bool has_code = verdict_stage(verdict) != CODE_COUNTS, has_all = is_read(stated->spill_stores);
  verdict->spills = verdict->own.to_memory;
  if (!has_code && has_all && stated->spill_stores.value + stated->spill_reloads.value)
    verdict->spills = (SpillTraffic){stated->spill_stores.value, stated->spill_reloads.value, NO_ID, NO_ID};
  bool counts_none = has_all && !stated->spill_stores.value && !stated->spill_reloads.value;
  bool code_tells = has_code && verdict->own.omission == OMISSION_NONE;
  doubt_if(verdict, has_code ? verdict->own.omission == OMISSION_SCRATCH && !counts_none : !has_all,
           DOUBT_SCRATCH);
  doubt_if(verdict, verdict->callees.incomplete && !counts_none, DOUBT_CALLEES);
  if (has_traffic(verdict->spills) || (!code_tells && stated->spill_stores.value))
    verdict->spilling = OUTCOME_SPILLS;
  verdict->spills_basis = !verdict->doubt ? BASIS_READ : has_code ? BASIS_BOUND : BASIS_UNKNOWN;
  // All that the compiler counted were found, and some of the program's own data may have passed for more.
  if (verdict->doubt == DOUBT_SCRATCH && !verdict->callees.list.count && !verdict->callees.incomplete &&
      has_traffic(verdict->spills) && is_read(stated->own_stores) &&
      verdict->spills.stored + verdict->own.to_agprs.stored >= stated->own_stores.value)
    verdict->spills_basis = BASIS_ASSUMED;

  bool may_stay_in_registers = verdict->own.spill_bytes <= verdict->spare_registers * sizeof(uint32_t);
  if (has_traffic(verdict->spills) && verdict->spare_registers && may_stay_in_registers &&
      !has_traffic(verdict->callee_spills))
    verdict->spilling = OUTCOME_TIGHT;
}

static bool has_unclassed_registers(const Flow *flow) {
  for (Id id = 0; id < flow->function->registers.count; id++) {
    const Register *reg = &flow->function->registers.items[id];
    // On a CPU, a class in no file is one that is not judged, such as x87's.
    if (reg->bank == BANK_REG && flow->rows.mention_rank[id] != NO_ID &&
        (flow_machine(flow)->gpu || !reg->class_name.length))
      return true;
  }
  return false;
}

// Compiled code has shown that nothing else held it lower, so a what-if on it is taken at its word.
static bool fits_whatever_is_unknown(const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  if (is_read(verdict->limit) || verdict_stage(verdict) != CODE_VIRTUAL)
    return true;
  Launch worst = worst_case(gpu, verdict->launch);
  return forecast_pressure(verdict->pressure.value, gpu->find_limit(&worst)) == OUTCOME_FITS;
}

static void forecast_spills(Verdict *verdict) {
  doubt_if(verdict, !is_known(verdict->limit), DOUBT_PROCESSOR);
  doubt_if(verdict, !is_known(verdict->pressure), DOUBT_RECOMPILE);
  doubt_if(verdict, verdict->own.omission == OMISSION_SCRATCH, DOUBT_SCRATCH);
  doubt_if(verdict, verdict->callees.incomplete, DOUBT_CALLEES);
  // MIR keeps its virtual registers for a few passes after the allocator has added its spills.
  if (verdict_stage(verdict) == CODE_VIRTUAL && has_traffic(verdict->own.to_memory)) {
    verdict->spilling = OUTCOME_SPILLS;
    verdict->spills = verdict->own.to_memory;
    verdict->spills_basis = BASIS_ASSUMED;
  } else if (verdict->has_estimate) {
    verdict->spills = verdict->estimate;
    verdict->spills_basis = BASIS_ASSUMED;
  }
  if (verdict->spilling == OUTCOME_FITS && !verdict->doubt)
    doubt_if(verdict, !fits_whatever_is_unknown(verdict), DOUBT_SETTINGS);
}

static Figure find_scratch(const Verdict *verdict) {
  const Footprint *own = &verdict->own;
  Figure scratch = verdict->stated->scratch;
  if (!is_known(scratch) && verdict_stage(verdict) == CODE_ALLOCATED && is_whole(own) && !own->use.calls)
    scratch = read_figure_of(own->spill_bytes + (verdict_gpu(verdict) ? own->private_bytes : 0));
  bool grows = verdict->stated->stack_grows || verdict->callees.incomplete || verdict->callees.recursive;
  for (uint32_t i = 0; i < verdict->callees.list.count; i++)
    grows |= verdict->callees.list.items[i].footprint->use.stated->stack_grows;
  return at_best(scratch, grows ? BASIS_BOUND : BASIS_READ);
}

void judge_spilling(Verdict *verdict) {
  verdict->spilling = verdict->files[0].outcome;
  if (verdict_stage(verdict) != CODE_COUNTS)
    verdict->pressure =
        figure_of(verdict->files[0].pressure.need, verdict->own.pressure_is_least ? BASIS_BOUND : BASIS_READ);
  doubt_if(verdict, !is_whole(&verdict->own), DOUBT_FRAGMENT);
  doubt_if(verdict, has_unclassed_registers(verdict->flow), DOUBT_UNCLASSED);
  add_callees(verdict);
  if (verdict->counted) {
    count_spills(verdict);
    verdict->scratch = find_scratch(verdict);
  } else {
    forecast_spills(verdict);
  }

  // Spills that were seen are certain. That there are none takes figures that were all read.
  bool is_sure = !verdict->doubt &&
                 (verdict->counted ? verdict->spills_basis == BASIS_READ : is_read(verdict->pressure));
  bool is_moot = verdict->doubt == DOUBT_TILE || verdict->doubt == DOUBT_RECOMPILE;
  if (is_moot || (verdict->spilling != OUTCOME_SPILLS && !is_sure))
    verdict->spilling = OUTCOME_UNKNOWN;
  if (verdict->spilling == OUTCOME_UNKNOWN && !verdict->counted)
    verdict->spills_basis = BASIS_UNKNOWN;
}
