#include "analysis/verdict/advice.h"

#include "analysis/verdict/register_files.h"
#include "analysis/verdict/setting.h"
#include "support/scan.h"

// A later step of the same lever takes the place of an earlier one.
static void add_change(Try *try, Change change) {
  uint32_t at = 0;
  while (at < try->count && try->changes[at].lever != change.lever)
    at++;
  try->changes[at] = change;
  try->count = MAX(try->count, at + 1);
}

static Try try_of(Change change) {
  return (Try){{change}, 1};
}

static void offer(Advice *advice, Try try) {
  if (advice->try_count < MOST_TRIES)
    advice->tries[advice->try_count++] = try;
}

uint32_t advised_value(const Advice *advice, const Lever *lever) {
  for (uint32_t i = 0; i < advice->try_count; i++)
    if (advice->tries[i].changes[0].lever == lever)
      return advice->tries[i].changes[0].value;
  return 0;
}

static Try with_result(const Verdict *verdict, Try try, const Launch *launch, RegisterUse use) {
  const Gpu *gpu = verdict_gpu(verdict);
  try.limit = gpu ? gpu->find_limit(launch).registers : verdict->limit.value;
  if (gpu)
    try.waves = gpu->find_waves(launch, (RegisterUse){MIN(use.vector, try.limit), use.scalar});
  return try;
}

// Loosens what the author can, as little as gives room for the pressure. It has no changes when that is not
// enough.
static Try raise_limit(const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  uint32_t pressure = verdict->pressure.value;
  Launch launch = verdict->launch, best_launch = launch;
  RegisterLimit limit = verdict->files[0].limit, highest = limit;
  Try steps = {0}, best = {0};
  while (gpu && limit.cause.lever && pressure > comfortable_pressure(limit.room) &&
         steps.count < MOST_CHANGES - 1) {
    Change step = gpu->loosen(&launch, limit.cause.lever);
    if (!step.lever)
      break;
    add_change(&steps, step);
    limit = gpu->find_limit(&launch);
    if (limit.room > highest.room) {
      best = steps;
      best_launch = launch;
      highest = limit;
    }
  }
  if (!best.count || pressure > highest.room)
    return (Try){0};
  best.stays_tight = pressure > comfortable_pressure(highest.room);
  return with_result(verdict, best, &best_launch, (RegisterUse){pressure, verdict->use.scalar});
}

static bool has_in_a_loop(const Flow *flow, const char *opcodes) {
  for (Id i = 0; i < flow->function->instructions.count; i++) {
    const Instruction *instruction = &flow->function->instructions.items[i];
    if (block_loop_depth(&flow->loops, instruction->block) && is_listed(instruction->opcode, opcodes))
      return true;
  }
  return false;
}

// Each stage of Triton's pipeline keeps another iteration's loads, in registers or in LDS. Without the
// build's settings their number is not known, and only 1 is sure to be no more.
static void offer_fewer_stages(Advice *advice, const Verdict *verdict, uint32_t kept, uint32_t of) {
  uint32_t stages = property_number(&verdict->properties, "built.stages");
  bool may_have_loop = verdict->flow->loops.list.count || verdict_stage(verdict) == CODE_COUNTS;
  if (verdict->launch.language != SOURCE_TRITON || stages <= 1 || !may_have_loop)
    return;
  uint32_t fewer = stages == NO_ID ? 1 : (uint32_t)((uint64_t)stages * kept / of);
  offer(advice, try_of((Change){&NUM_STAGES_LEVER, MAX(fewer, 1)}));
}

// Twice as many threads share Triton's tile, which at best halves the pressure, and may lower the limit too.
static void offer_more_warps(Advice *advice, const Verdict *verdict) {
  Launch launch = verdict->launch;
  if (launch.language != SOURCE_TRITON || launch.known.workgroup != BASIS_READ ||
      launch.most_threads * 2 > LARGEST_WORKGROUP)
    return;
  set_workgroup(&launch, launch.most_threads * 2);
  if (verdict->pressure.value / 2 <= comfortable_pressure(verdict_gpu(verdict)->find_limit(&launch).room))
    offer(advice, try_of((Change){&NUM_WARPS_LEVER, launch.most_threads / launch.wave_size}));
}

static void offer_options(Advice *advice, const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  if (!gpu || verdict->stated->callable)
    return;
  offer_more_warps(advice, verdict);
  for (const OwnTry *own = gpu->own_tries; own && own->change.lever; own++)
    if (own->language == verdict->launch.language && has_in_a_loop(verdict->flow, own->opcodes) &&
        !text_equal(property_text(&verdict->properties, own->key), own->change.word))
      offer(advice, try_of(own->change));
  offer_fewer_stages(advice, verdict, 0, 1);
}

// Where it is well within its limit, the trouble is the moving of values between files.
static Try cut_pressure(const Verdict *verdict) {
  const FileVerdict *file = &verdict->files[0];
  uint32_t pressure = verdict->pressure.value, goal = file->limit.room - MIN(file->margin, file->limit.room);
  if (pressure <= goal && file->limit.direct < file->limit.room)
    goal = comfortable_pressure(file->limit.direct);
  if (pressure <= goal)
    return (Try){0};
  return with_result(verdict, try_of((Change){&TILE_LEVER, pressure - goal}), &verdict->launch,
                     (RegisterUse){goal, verdict->use.scalar});
}

// The function whose inlining could help; empty when there is none.
static Text function_to_inline(const Verdict *verdict) {
  const FileVerdict *file = &verdict->files[0];
  if (verdict->culprit)
    return verdict->culprit->name;
  if (file->calls.call.over && !registers_over(file))
    return file->calls.call.callee.length ? file->calls.call.callee : text_of("the call");
  if (verdict->stated->callable)
    return text_of("this function");
  return verdict->callees.list.count ? verdict->callees.list.items[0].name : (Text){0};
}

static Advice stop_spills(const Verdict *verdict) {
  const FileVerdict *file = &verdict->files[0];
  Advice advice = {0};
  // A called function has no launch of its own to change.
  Try raised = verdict->stated->callable ? (Try){0} : raise_limit(verdict), cut = cut_pressure(verdict);
  Change inlining = {&INLINE_LEVER, .word = function_to_inline(verdict)};
  if (raised.count) {
    // The kernel's settings reach a callee only if no other file can call it.
    if (verdict->culprit)
      add_change(&raised, inlining);
    advice = (Advice){ADVICE_RAISE_LIMIT, raised};
    offer(&advice, raised);
  } else if (inlining.word.length && (!cut.count || verdict->stated->callable)) {
    advice = (Advice){ADVICE_INLINE, try_of(inlining)};
    offer(&advice, advice.goal);
  } else if (cut.count) {
    advice = (Advice){ADVICE_FEWER_REGISTERS, cut};
  }
  offer_options(&advice, verdict);
  if (advice.kind == ADVICE_INLINE && file->calls.call.over)
    offer(&advice, try_of((Change){&AFTER_CALL_LEVER}));
  if (cut.count)
    offer(&advice, cut);
  if (advice.kind != ADVICE_INLINE && inlining.word.length && !(raised.count && verdict->culprit))
    offer(&advice, try_of(inlining));
  RegisterGain gain = verdict->flow->function->supply.gains[file->bank];
  if (registers_over(file) && gain.count > registers_over(file))
    offer(&advice,
          (Try){{{&FEATURES_LEVER, .word = text_of(gain.change)}}, 1, file->limit.room + gain.count});
  if (!advice.kind && advice.try_count)
    advice.kind = ADVICE_FEWER_REGISTERS;
  return advice;
}

static Advice make_launchable(const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  Shortage shortage = verdict->shortage;
  Launch launch = verdict->launch;
  Advice advice = {ADVICE_LAUNCH};
  if (shortage.resource == LACKS_LDS) {
    launch.lds = shortage.allowed;
    launch.compiled_lds = MIN(launch.compiled_lds, launch.lds);
    advice.goal = try_of((Change){gpu->lds_lever, shortage.allowed});
    offer_fewer_stages(&advice, verdict, shortage.allowed, shortage.asked);
  } else if (shortage.resource == LACKS_OWN_RESOURCE) {
    advice.goal = try_of((Change){verdict->stated->own_resource.lever, shortage.allowed});
  } else {
    set_workgroup(&launch, shortage.allowed);
    advice.goal = try_of(
        launch.language == SOURCE_TRITON
            ? (Change){&NUM_WARPS_LEVER, 1U << (31 - __builtin_clz(shortage.allowed / launch.wave_size))}
            : (Change){gpu->workgroup_lever, shortage.allowed});
  }
  advice.goal = with_result(verdict, advice.goal, &launch, verdict->use);
  offer(&advice, advice.goal);
  uint32_t limit = gpu->find_limit(&verdict->launch).registers;
  if (shortage.resource == LACKS_THREADS && verdict->use.vector > limit)
    offer(&advice, try_of((Change){&TILE_LEVER, verdict->use.vector - limit}));
  return advice;
}

// A wave more is worth nothing until it makes up another workgroup.
static bool runs_more(const Verdict *verdict, const Launch *launch, RegisterUse use) {
  Waves waves = verdict_gpu(verdict)->find_waves(launch, use);
  return waves.count > verdict->waves.count && waves.resident > verdict->waves.resident;
}

// Lowers `*amount`, which is in the launch or the use, to the most that runs more waves.
static void lower_until_more_run(const Verdict *verdict, Launch *launch, const RegisterUse *use,
                                 uint32_t *amount) {
  uint32_t enough = 0, too_much = *amount;
  while (too_much - enough > 1) {
    *amount = enough + (too_much - enough) / 2;
    if (runs_more(verdict, launch, *use))
      enough = *amount;
    else
      too_much = *amount;
  }
  *amount = enough;
}

static bool can_advise_on_waves(const Verdict *verdict) {
  const Launch *launch = &verdict->launch;
  // What is not known may be the real limit.
  if (!knows_waves(verdict) || launch->known.lds != BASIS_READ || launch->known.workgroup != BASIS_READ)
    return false;
  // The calling convention leaves gaps among the registers, so a cut in values is no cut in these.
  if (verdict->stated->callable || verdict->own.use.calls)
    return false;
  // The allocator sets scalar registers aside that no virtual register shows.
  return verdict->counted || !is_limited_by(&verdict->waves, LIMIT_SCALAR);
}

Advice gain_waves(const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  const Waves *waves = &verdict->waves;
  Launch launch = verdict->launch;
  RegisterUse use = verdict->use;
  Change change = {0};
  // The compiler's figure alone does not show what limits them.
  if (!waves->allowed[LIMIT_HARDWARE])
    return (Advice){0};
  if (is_limited_by(waves, LIMIT_VECTOR)) {
    lower_until_more_run(verdict, &launch, &use, &use.vector);
    change = (Change){&TILE_LEVER, verdict->use.vector - use.vector};
  } else if (is_limited_by(waves, LIMIT_SCALAR)) {
    lower_until_more_run(verdict, &launch, &use, &use.scalar);
    change = (Change){&SCALARS_LEVER, verdict->use.scalar - use.scalar};
  } else if (is_limited_by(waves, LIMIT_LDS)) {
    lower_until_more_run(verdict, &launch, &use, &launch.lds);
    change = (Change){gpu->lds_lever, launch.lds};
  } else if (is_limited_by(waves, LIMIT_REQUEST)) {
    change = gpu->ask_for_waves(&launch, 0);
  }
  if (!change.lever || !runs_more(verdict, &launch, use))
    return (Advice){0};
  launch.compiled_lds = MIN(launch.compiled_lds, launch.lds);
  Advice advice = {ADVICE_MORE_WAVES, with_result(verdict, try_of(change), &launch, use)};
  if (change.lever == gpu->lds_lever)
    offer_fewer_stages(&advice, verdict, launch.lds, verdict->launch.lds);
  offer(&advice, advice.goal);
  return advice;
}

Advice choose_advice(const Verdict *verdict) {
  if (verdict->outcome == OUTCOME_CANNOT_LAUNCH)
    return make_launchable(verdict);
  if (verdict->outcome == OUTCOME_FITS)
    return can_advise_on_waves(verdict) ? gain_waves(verdict) : (Advice){0};
  bool awaits_later_pass = verdict->counted && verdict->outcome == OUTCOME_TIGHT;
  bool knows_enough = is_whole(&verdict->own) && is_read(verdict->pressure) && is_known(verdict->limit);
  return verdict->outcome == OUTCOME_UNKNOWN || awaits_later_pass || !knows_enough ? (Advice){0}
                                                                                   : stop_spills(verdict);
}
