#include "analysis/verdict/launching.h"

#include "analysis/verdict/spilling.h"

static void count_used(Arena *arena, Stated *stated, const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  if (gpu->count_used)
    gpu->count_used(arena, &verdict->properties, &verdict->code, stated);
  for (Bank bank = 0; bank < BANK_REG && !gpu->count_used && verdict_stage(verdict) != CODE_COUNTS; bank++)
    if (!is_known(stated->used[bank]) && is_native_bank(flow_machine(verdict->flow), bank))
      stated->used[bank] = figure_of(verdict->own.use.registers[bank], BASIS_BOUND);
}

static RegisterUse counted_use(const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  const Stated *stated = verdict->stated;
  uint32_t used[BANK_REG];
  for (Bank bank = 0; bank < BANK_REG; bank++)
    used[bank] = stated->used[bank].value;
  return (RegisterUse){count_vector(gpu, &stated->launch, used),
                       gpu->scalar_bank == NO_ID ? 0 : used[gpu->scalar_bank]};
}

// Whether its spills show what its own limit was. Those of a callee with a limit of its own do not.
static bool spills_at_own_limit(const Verdict *verdict) {
  bool spills = has_traffic(verdict->own.to_memory) ||
                (verdict_stage(verdict) == CODE_COUNTS && verdict->stated->spill_stores.value);
  for (uint32_t i = 0; i < verdict->callees.list.count; i++) {
    const Footprint *callee = verdict->callees.list.items[i].footprint;
    spills |= has_traffic(callee->to_memory) &&
              !own_limit_of(verdict_gpu(verdict), &verdict->stated->launch, callee).room;
  }
  return spills && is_whole(&verdict->own);
}

static bool knows_use(const Verdict *verdict) {
  return verdict->launch.processor && is_known(verdict->stated->used[verdict_gpu(verdict)->vector_bank]);
}

// A kernel's size includes its callees' own LDS. So where that is none, any that they use is given at launch.
static void add_lds_of_callees(Stated *stated, const Callees *callees) {
  for (uint32_t i = 0; i < callees->list.count && !stated->launch.compiled_lds; i++)
    stated->lds_at_launch |= callees->list.items[i].footprint->use.stated->lds_at_launch;
  if (stated->lds_at_launch)
    stated->launch.known.lds = MIN(stated->launch.known.lds, BASIS_BOUND);
}

void find_own_launch(Arena *arena, const WhatIf *what_if, Stated *stated, Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  if (!is_known(what_if->lds) && !stated->lds_at_launch)
    add_lds_of_callees(stated, &verdict->callees);
  verdict->launch = stated->launch;
  if (!verdict->counted)
    return;
  count_used(arena, stated, verdict);
  if (!knows_use(verdict))
    return;
  verdict->use = counted_use(verdict);
  // A workgroup that the input lacks, and that suits its code, is the one that it was compiled for.
  if (is_known(what_if->workgroup) && verdict->launch.known.workgroup != BASIS_READ) {
    if (what_if->workgroup.value <= gpu->most_threads(&verdict->launch, verdict->use.vector))
      set_workgroup(&verdict->launch, what_if->workgroup.value);
    else
      verdict->told_threads = what_if->workgroup.value;
  }
  if (gpu->infer_launch)
    gpu->infer_launch(stated, verdict->use, spills_at_own_limit(verdict), &verdict->launch);
}

Departure find_departure(const Verdict *own, const Launch *asked) {
  const Gpu *gpu = verdict_gpu(own);
  const Launch *launch = &own->launch;
  if (!asked->processor)
    return SAME_SETTINGS;
  bool other_workgroup = launch->known.workgroup == BASIS_READ && asked->most_threads != launch->most_threads;
  if (launch->language == SOURCE_TRITON && other_workgroup)
    return OTHER_TILE;
  if (asked->processor != launch->processor || asked->wave_size != launch->wave_size)
    return OTHER_CODE;
  RegisterLimit before = gpu->find_limit(launch), after = gpu->find_limit(asked);
  bool spills = has_traffic(all_spills(own)) || own->spilling == OUTCOME_SPILLS;
  if (knows_use(own) && after.registers != before.registers &&
      (own->use.vector > after.registers || (spills && stops_short(after, own->use.vector))))
    return OTHER_CODE;
  bool other_waves = gpu->find_waves(asked, own->use).count != gpu->find_waves(launch, own->use).count;
  bool other_requests = launch->known.requests == BASIS_READ && after.registers != before.registers;
  return other_workgroup || other_waves || other_requests || asked->lds != launch->lds ? SAME_CODE
                                                                                       : SAME_SETTINGS;
}

RegisterLimit find_register_limit(Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  const Launch *launch = &verdict->launch;
  if (!launch->processor)
    return (RegisterLimit){0};
  RegisterLimit limit = gpu->find_limit(launch);
  Launch worst = worst_case(gpu, *launch);
  // Code that spills with all of the limit in use shows that nothing lowered it.
  bool is_shown = verdict->counted && !stops_short(limit, verdict->use.vector) &&
                  gpu->find_limit(&verdict->stated->launch).registers == limit.registers;
  bool is_forced =
      gpu->find_limit(&worst).registers == limit.registers && launch->known.requests != BASIS_ASSUMED;
  Basis basis = is_shown || is_forced ? BASIS_READ : BASIS_ASSUMED;
  if (verdict->counted && verdict->use.vector > limit.registers) {
    // It was written by hand, or for other settings than it states. All that is known is what it is given.
    uint32_t waves = gpu->find_waves(launch, verdict->use).allowed[LIMIT_VECTOR];
    uint32_t given = MAX(gpu->registers_for_waves(launch, waves), verdict->use.vector);
    limit = (RegisterLimit){given, given * (limit.room / limit.registers), given};
    basis = BASIS_ASSUMED;
  }
  verdict->limit = figure_of(limit.registers, basis);
  return limit;
}

static Shortage find_shortage(const Verdict *verdict) {
  const Launch *launch = &verdict->launch;
  uint32_t most_lds = launch->processor->group_lds_kib * 1024U;
  if (verdict->stated->callable)
    return (Shortage){0};
  if (launch->lds > most_lds)
    return (Shortage){LACKS_LDS, launch->lds, most_lds};
  OwnResource own = verdict->stated->own_resource;
  if (own.asked > own.allowed)
    return (Shortage){LACKS_OWN_RESOURCE, own.asked, own.allowed};
  uint32_t registers = MAX(verdict->use.vector, verdict->compiled ? 0 : verdict->stated->reserved.value);
  uint32_t most_threads = verdict_gpu(verdict)->most_threads(launch, registers);
  if (verdict->counted && launch->known.workgroup == BASIS_READ && launch->most_threads > most_threads)
    return (Shortage){LACKS_THREADS, launch->most_threads, most_threads};
  return (Shortage){0};
}

static Basis find_waves_basis(const Verdict *verdict) {
  const Stated *stated = verdict->stated;
  const Launch *launch = &verdict->launch;
  if (!verdict->waves.count || !is_whole(&verdict->own) || verdict->shortage.resource)
    return BASIS_UNKNOWN;
  bool is_compilers = verdict->counted && is_read(stated->waves) && launch->lds == launch->compiled_lds;
  if (launch->known.workgroup != BASIS_READ && !is_compilers)
    return BASIS_ASSUMED;
  bool shows_requests =
      launch->known.requests == BASIS_READ || is_read(stated->reserved) || is_read(stated->waves);
  bool is_exact = verdict->counted && is_read(stated->used[verdict_gpu(verdict)->vector_bank]) &&
                  shows_requests && launch->known.lds == BASIS_READ && !stated->callable;
  return is_exact ? BASIS_READ : BASIS_BOUND;
}

static const Callee *find_widest(const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  const Callee *widest = NULL;
  uint32_t most = count_vector(gpu, &verdict->launch, verdict->own.use.registers);
  for (uint32_t i = 0; i < verdict->callees.list.count; i++) {
    uint32_t its =
        count_vector(gpu, &verdict->launch, verdict->callees.list.items[i].footprint->use.registers);
    if (its > most) {
      widest = &verdict->callees.list.items[i];
      most = its;
    }
  }
  return widest;
}

void judge_launch(Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  const Launch *launch = &verdict->launch;
  RegisterLimit limit = verdict->files[0].limit;
  if (verdict->counted)
    verdict->waves.count = verdict->waves.resident = verdict->stated->waves.value;
  if (launch->processor) {
    bool can_expect =
        !verdict->counted && verdict_stage(verdict) != CODE_COUNTS && verdict->doubt != DOUBT_TILE;
    if (can_expect)
      verdict->use = gpu->expect_use ? gpu->expect_use(launch, &verdict->code, limit)
                                     : (RegisterUse){MIN(verdict->own.use.pressure, limit.registers)};
    if (verdict->counted ? knows_use(verdict) : can_expect)
      verdict->waves = gpu->find_waves(launch, verdict->use);
    verdict->widest = find_widest(verdict);
    verdict->shortage = find_shortage(verdict);
    if (verdict->counted && verdict_stage(verdict) == CODE_ALLOCATED && gpu->spare_registers)
      verdict->spare_registers = gpu->spare_registers(launch, verdict->stated, limit);
  }
  verdict->waves_basis = find_waves_basis(verdict);
}
