#include "write/words/verdict.h"

#include "support/grammar.h"
#include "write/words/doubts.h"
#include "write/words/figures.h"
#include "write/words/levers.h"
#include "write/words/waves.h"

const char *verdict_headline(const Verdict *verdict) {
  switch (verdict->outcome) {
  case OUTCOME_CANNOT_LAUNCH:
    return "Cannot launch";
  case OUTCOME_SPILLS:
    if (!verdict->counted)
      return "Will spill";
    return has_loop_traffic(all_spills(verdict)) ? "Spills in a loop" : "Spills";
  case OUTCOME_TIGHT:
    return "May spill";
  case OUTCOME_FITS:
    return verdict->counted ? "Does not spill" : "Fits";
  case OUTCOME_UNKNOWN:
    break;
  }
  return "No verdict";
}

static bool is_about_call(const Verdict *verdict) {
  const FileVerdict *file = &verdict->files[0];
  if (verdict->blame)
    return verdict->blame == BLAME_CALL;
  return verdict->spilling > OUTCOME_FITS && file->calls.call.over && !registers_over(file);
}

// "pressure peaks at 9 of 15 general registers and 3 of 16 vector registers"
static void put_all_files(Buffer *out, const Verdict *verdict) {
  put(out, "pressure peaks at ");
  for (uint32_t i = 0; i < verdict->file_count; i++) {
    const FileVerdict *file = &verdict->files[i];
    put(out, i == 0 ? "" : i + 1 < verdict->file_count ? ", " : " and ");
    put_format(out, "%u of %u %ss", i ? file->pressure.need : verdict->pressure.value,
               i ? file->limit.room : binding_limit(verdict).room, registers_of(verdict, file));
  }
  if (verdict->culprit)
    put_format(out, ", in its callee %.*s", TEXT_ARGS(verdict->culprit->name));
}

static void put_forecast(Buffer *out, const Verdict *verdict) {
  const FileVerdict *file = &verdict->files[0];
  if (verdict->spilling == OUTCOME_FITS) {
    put(out, "It fits: ");
    put_all_files(out, verdict);
  } else if (has_traffic(verdict->own.to_memory) && verdict_stage(verdict) == CODE_VIRTUAL) {
    put(out, "It will spill: it holds spill code already, ");
    put_spill_counts(out, verdict->own.to_memory);
  } else {
    put(out, verdict->spilling == OUTCOME_SPILLS ? "It will spill" : "It may spill");
    put(out, is_about_call(verdict) ? " round a call: " : ": ");
    if (is_about_call(verdict))
      put_call_pressure(out, verdict, file, true);
    else
      put_pressure_and_limit(out, verdict);
  }
  if (verdict->spilling == OUTCOME_TIGHT && (is_about_call(verdict) || registers_over(file)))
    put(out, "; but some of these are rematerializable");
  else if (verdict->spilling == OUTCOME_TIGHT && verdict->pressure.value > file->limit.direct)
    put_format(out, "; but above %u it fits only by moving values between files", file->limit.direct);
  put_char(out, '.');
}

static void put_used(Buffer *out, const Verdict *verdict) {
  const Machine *machine = flow_machine(verdict->flow);
  BankList banks = banks_by_importance(machine);
  for (uint32_t i = 0; i < banks.count && is_vector_bank(machine, banks.items[i]); i++) {
    Figure used = verdict->stated->used[banks.items[i]];
    if (!is_known(used) || (i && !used.value))
      return;
    put(out, i ? " and " : ": it uses ");
    put_counted(out, used.value, bank_title(machine, banks.items[i]));
    if (!i && verdict->widest)
      put_format(out, " (for its callee %.*s)", TEXT_ARGS(verdict->widest->name));
  }
}

static void put_no_spills(Buffer *out, const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  uint32_t in_lanes = verdict->own.to_lanes.stored;
  put(out, "It does not spill");
  if (verdict->own.to_agprs.stored || in_lanes || verdict->stated->own_stores.value)
    put_format(out, " to %s", memory_of(verdict));
  if (!gpu) {
    put(out, ": ");
    put_all_files(out, verdict);
    put_char(out, '.');
    return;
  }
  put_used(out, verdict);
  bool may_be_calls =
      verdict_stage(verdict) == CODE_COUNTS || verdict->own.use.calls || verdict->stated->callable;
  if (verdict->scratch.value)
    put_format(out, ", and its %u bytes of %s are private data%s", verdict->scratch.value, gpu->words.scratch,
               may_be_calls ? " or the stack of calls" : "");
  put_char(out, '.');
  if (in_lanes && gpu->scalar_bank != NO_ID)
    put_format(out, " It spills %u %s%s to vector registers.", in_lanes,
               bank_title(flow_machine(verdict->flow), gpu->scalar_bank), plural(in_lanes));
}

static void put_real_spills(Buffer *out, const Verdict *verdict) {
  SpillTraffic all = all_spills(verdict), theirs = verdict->callee_spills;
  if (verdict->spilling == OUTCOME_TIGHT) {
    put(out, "It may spill: the allocator made ");
    put_spill_counts(out, all);
    put(out, ", but idle registers have room for them all. Its assembly tells.");
    return;
  }
  put_format(out, "It spills to %s%s: ", memory_of(verdict), has_loop_traffic(all) ? " in a loop" : "");
  if (!has_traffic(all)) {
    put(out, "the compiler counts ");
    put_counted(out, verdict->stated->own_stores.value, "spill store");
    if (is_known(verdict->scratch))
      put_format(out, " and %u bytes", verdict->scratch.value);
  } else {
    put_spill_counts(out, all);
    if (!has_loop_traffic(all) && verdict->flow->loops.list.count)
      put(out, ", none in a loop");
    if (has_traffic(theirs) && has_traffic(verdict->spills))
      put_format(out, ", of which %u and %u are in functions that it calls", theirs.stored, theirs.reloaded);
    else if (has_traffic(theirs))
      put(out, ", all in functions that it calls");
  }
  put_char(out, '.');
}

static void put_shortage(Buffer *out, const Verdict *verdict) {
  const GpuWords *words = &verdict_gpu(verdict)->words;
  Shortage shortage = verdict->shortage;
  if (shortage.resource == LACKS_LDS)
    put_format(out, "It cannot be launched: it asks for %u bytes of %s, and a %s on %.*s can have %u.",
               shortage.asked, words->lds, words->workgroup, TEXT_ARGS(verdict->cpu), shortage.allowed);
  else if (shortage.resource == LACKS_OWN_RESOURCE)
    put_format(out, "It cannot be launched: it asks for %u %s, and a %s on %.*s can have %u.", shortage.asked,
               verdict->stated->own_resource.unit, words->workgroup, TEXT_ARGS(verdict->cpu),
               shortage.allowed);
  else
    put_format(out, "It cannot be launched with its %u threads: with %u %ss each, a %s on %.*s can have %u.",
               shortage.asked, verdict->use.vector, words->registers, words->workgroup,
               TEXT_ARGS(verdict->cpu), shortage.allowed);
}

static void put_outcome(Buffer *out, const Verdict *verdict) {
  if (verdict->shortage.resource) {
    put_shortage(out, verdict);
    if (verdict->spilling < OUTCOME_TIGHT)
      return;
    put_char(out, ' ');
  }
  if (verdict->spilling == OUTCOME_UNKNOWN)
    put_unknown_outcome(out, verdict);
  else if (!verdict->counted)
    put_forecast(out, verdict);
  else if (verdict->spilling == OUTCOME_FITS)
    put_no_spills(out, verdict);
  else
    put_real_spills(out, verdict);
}

// What follows the pressure and the limit, where the input shows more than that one is over the other.
static void put_cause(Buffer *out, const Verdict *verdict) {
  const FileVerdict *file = &verdict->files[0];
  Buffer cause = {.arena = out->arena};
  bool is_limits = verdict->blame == BLAME_LIMIT || verdict->blame == BLAME_CALLEE;
  if (is_limits && put_limit_cause(&cause, verdict))
    put_format(out, "That limit %s from %s.", is_read(verdict->limit) ? "comes" : "appears to come",
               buffer_string(&cause));
  else if (verdict->blame == BLAME_ALLOCATOR)
    put(out, "So the values fit, and the allocator spilled them all the same.");
  else if (!verdict->culprit && file->round_loop.need >= file->limit.room)
    put_format(out, "In any order of the loop's instructions, %u are live at its top.",
               file->round_loop.need);
}

static void put_fault(Buffer *out, const Verdict *verdict) {
  if (verdict->blame == BLAME_CALL) {
    if (verdict->counted) {
      put_call_pressure(out, verdict, &verdict->files[0], true);
      put_char(out, '.');
    }
    return;
  }
  Buffer cause = {.arena = out->arena};
  put_cause(&cause, verdict);
  if (verdict->counted) {
    put(out, "Its ");
    put_pressure_and_limit(out, verdict);
    put(out, cause.length ? ". " : ".");
  }
  put_text(out, buffer_text(&cause));
}

static void put_way_to_learn_more(Buffer *out, const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  bool spills = verdict->outcome == OUTCOME_SPILLS;
  if (verdict_stage(verdict) != CODE_COUNTS) {
    if (spills && !is_known(verdict->limit) && verdict->counted)
      put(out, "Choose its target (--cpu) to learn its register limit, and why.");
    return;
  }
  Buffer cause = {.arena = out->arena};
  if (spills && verdict->files[0].limit.cause.lever != &HARDWARE_LEVER && put_limit_cause(&cause, verdict))
    put_format(out, "Its register limit of %u %s from %s. ", verdict->limit.value,
               is_read(verdict->limit) ? "comes" : "appears to come", buffer_string(&cause));
  const char *how = gpu->words.to_get_code[verdict->launch.language];
  put_format(out, "%s, %s.",
             spills                                ? "To learn where and why"
             : verdict->outcome == OUTCOME_UNKNOWN ? "To settle it"
                                                   : "To see what holds its registers",
             how ? how : gpu->words.to_get_code[SOURCE_UNKNOWN]);
}

static void add_claim(Claims *claims, Arena *arena, const Verdict *verdict, ClaimKind kind,
                      void (*put_claim)(Buffer *, const Verdict *), Claim claim) {
  Buffer text = {.arena = arena};
  put_claim(&text, verdict);
  if (!text.length)
    return;
  claim.kind = kind;
  claim.text = buffer_string(&text);
  if (claim.row == NO_ID && claim.evidence != EVIDENCE_SETTINGS)
    claim.evidence = EVIDENCE_NONE;
  claims->items[claims->count++] = claim;
}

Claims make_claims(Arena *arena, const Verdict *verdict) {
  const FileVerdict *file = &verdict->files[0];
  Claims claims = {0};
  Claim at_cause = is_about_call(verdict) ? (Claim){.evidence = EVIDENCE_CALL, .row = file->calls.call.row}
                                          : (Claim){.evidence = EVIDENCE_PEAK, .row = peak_row(verdict)};
  Claim at_settings = {.evidence = EVIDENCE_SETTINGS, .row = NO_ID};
  Claim at_spills = {.evidence = EVIDENCE_SPILLS, .row = verdict->own.spill_row};
  Claim at_loop = {.evidence = EVIDENCE_LOOP, .row = verdict->culprit ? NO_ID : file->round_loop.row};

  bool lacks_settings = verdict->doubt == DOUBT_PROCESSOR || verdict->doubt == DOUBT_SETTINGS;
  bool has_spills = verdict->counted && verdict->spilling >= OUTCOME_TIGHT;
  add_claim(&claims, arena, verdict, CLAIM_OUTCOME, put_outcome,
            lacks_settings || verdict->shortage.resource ? at_settings
            : has_spills                                 ? at_spills
                                                         : at_cause);
  if (verdict->blame)
    add_claim(&claims, arena, verdict, CLAIM_FAULT, put_fault,
              verdict->blame == BLAME_LIMIT ? at_settings
              : verdict->counted            ? at_cause
                                            : at_loop);
  else if (knows_waves(verdict) && verdict->outcome != OUTCOME_SPILLS)
    add_claim(&claims, arena, verdict, CLAIM_WAVES, put_occupancy_sentence, at_settings);
  const Advice *advice = &verdict->advice;
  bool changes_settings =
      advice->goal.count && advice->goal.changes[0].lever != &TILE_LEVER && advice->kind != ADVICE_INLINE;
  add_claim(&claims, arena, verdict, CLAIM_ADVICE, advice->kind ? put_advice : put_way_to_learn_more,
            changes_settings ? at_settings : at_cause);
  return claims;
}

const char *verdict_message(Arena *arena, const Verdict *verdict) {
  Claims claims = make_claims(arena, verdict);
  Buffer text = {.arena = arena};
  for (uint32_t i = 0; i < claims.count; i++)
    put_format(&text, "%s%s", i ? " " : "", claims.items[i].text);
  return buffer_string(&text);
}
