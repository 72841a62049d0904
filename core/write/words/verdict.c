#include "write/words/verdict.h"

#include "support/grammar.h"
#include "write/words/advice.h"
#include "write/words/banks.h"
#include "write/words/waves.h"

static bool spills_in_loops(const Verdict *verdict) {
  const SpillTraffic *traffic = scratch_traffic(verdict);
  return traffic && (traffic->stored_in_loops || traffic->reloaded_in_loops);
}

const char *verdict_headline(const Verdict *verdict) {
  switch (verdict->outcome) {
  case OUTCOME_SPILLS:
    if (!verdict->counted)
      return "Will spill";
    return spills_in_loops(verdict) ? "Spills in a loop" : "Spills";
  case OUTCOME_TIGHT:
    return "May spill";
  case OUTCOME_FITS:
    return verdict->counted ? "Does not spill" : "Fits";
  case OUTCOME_UNKNOWN:
    break;
  }
  return "No verdict";
}

// "it needs 392 vector registers in a loop"
static void put_need(Buffer *out, const Verdict *verdict) {
  const Flow *flow = verdict->flow;
  if (verdict->hungriest)
    put_format(out, "its callee %.*s needs ", TEXT_ARGS(verdict->hungriest->name));
  else
    put(out, "it needs ");
  put_counted(out, verdict->demand,
              verdict->banks ? bank_title(flow_machine(flow), verdict->banks->items[0].bank)
                             : "vector register");
  Id row = demand_row(verdict);
  if (row != NO_ID && block_loop_depth(&flow->loops, flow->rows.list.items[row].block))
    put(out, " in a loop");
}

// "its cap of 256"
static void put_cap(Buffer *out, const Verdict *verdict) {
  if (verdict->cap.room == verdict->cap.registers)
    put_format(out, "its cap of %u", verdict->cap.registers);
  else
    put_format(out, "its cap of %u VGPRs and as many AGPRs", verdict->cap.registers);
}

static void put_doubt(Buffer *out, const Verdict *verdict) {
  const Function *function = verdict->flow->function;
  switch (verdict->doubt) {
  case DOUBT_MACHINE:
    put(out,
        "This machine's registers are not described, so each value counts as one and the count is rough.");
    break;
  case DOUBT_CPU:
    put(out, "Whether it spills depends on the CPU, ");
    if (verdict->setting.cpu.length)
      put_format(out, "and %.*s is not known", TEXT_ARGS(verdict->setting.cpu));
    else
      put(out, "which the text does not name");
    put(out, ": choose one (--cpu). At its peak ");
    put_need(out, verdict);
    put_char(out, '.');
    break;
  case DOUBT_UNCLASSED:
    put(out, "Some of its registers have no class yet, so they cannot be held against the cap. Take the MIR "
             "from after machine-scheduler.");
    break;
  case DOUBT_FRAGMENT:
    put_format(out, "This is not the whole function, as %s, so whether it spills is not known.",
               function->not_whole.reason ? function->not_whole.reason : "some lines could not be read");
    if (verdict->demand != NO_ID) {
      put(out, " In this part, ");
      put_need(out, verdict);
      put_char(out, '.');
    }
    break;
  case DOUBT_NO_CODE:
    put(out, "The compiler's counts do not tell what it would do under another setting; its assembly can.");
    break;
  case DOUBT_TILE:
    put(out, "With another num_warps each thread holds another share of the tile, so only compiling it again "
             "tells whether it would keep within ");
    put_cap(out, verdict);
    put_char(out, '.');
    break;
  case DOUBT_SCRATCH:
    if (verdict->stated.counts.vgpr_spills != NO_ID)
      put_format(out,
                 "The compiler counts %u spilled VGPRs, and these counts do not tell whether they went to "
                 "scratch or only to AGPRs; its ScratchSize or its assembly does.",
                 verdict->stated.counts.vgpr_spills);
    else if (verdict->scratch == NO_ID)
      put(out, "These counts do not tell whether it spills; its assembly does.");
    else
      put_format(
          out,
          "It has %u bytes of scratch, which may be spills or a private array; its assembly tells which.",
          verdict->scratch);
    break;
  case DOUBT_NONE:
    break;
  }
}

static void put_forecast(Buffer *out, const Verdict *verdict) {
  put(out, verdict->outcome == OUTCOME_SPILLS  ? "It will spill: "
           : verdict->outcome == OUTCOME_TIGHT ? "It may spill: "
                                               : "It fits: ");
  put_need(out, verdict);
  if (verdict->outcome == OUTCOME_SPILLS)
    put_format(out, ", %u over ", verdict->demand - verdict->cap.room);
  else if (verdict->demand == verdict->cap.room)
    put(out, ", all of ");
  else
    put_format(out, ", %s%u under ", verdict->outcome == OUTCOME_TIGHT ? "only " : "",
               verdict->cap.room - verdict->demand);
  put_cap(out, verdict);
  if (verdict->outcome != OUTCOME_SPILLS && verdict->caveats[CAVEAT_WORKGROUP])
    put_format(out, ", if a workgroup has at most %d threads", ASSUMED_WORKGROUP);
  put_char(out, '.');
}

static void put_no_spills(Buffer *out, const Verdict *verdict) {
  put(out, "It does not spill");
  uint32_t parked = verdict->own.to_agprs.stored, in_lanes = verdict->own.to_lanes.stored;
  if (parked || in_lanes ||
      (verdict->stated.counts.vgpr_spills != NO_ID && verdict->stated.counts.vgpr_spills))
    put(out, " to scratch");
  if (verdict->used.vgprs != NO_ID) {
    put(out, ": it uses ");
    put_counted(out, verdict->used.vgprs, "VGPR");
    if (verdict->used.agprs != NO_ID && verdict->used.agprs)
      put_format(out, " and %u AGPR%s", verdict->used.agprs, plural(verdict->used.agprs));
    if (verdict->usage.widest)
      put_format(out, ", for its callee %.*s", TEXT_ARGS(verdict->usage.widest->name));
  }
  if (verdict->scratch != NO_ID && verdict->scratch)
    put_format(out, ", and its %u bytes of scratch are %s", verdict->scratch,
               verdict->own.stage == CODE_COUNTS || verdict->own.calls || verdict->own.callable
                   ? "private arrays or the stack of calls"
                   : "private arrays");
  put_char(out, '.');
  if (in_lanes)
    put_format(out, " It stores %u SGPR%s in the lanes of VGPRs.", in_lanes, plural(in_lanes));
}

static void put_real_spills(Buffer *out, const Verdict *verdict) {
  SpillTraffic traffic = verdict->own.to_scratch;
  if (verdict->own.stage == CODE_COUNTS) {
    put(out, "It spills: the compiler counts ");
    put_counted(out, verdict->stated.counts.vgpr_spills, "spilled VGPR");
    if (verdict->scratch != NO_ID)
      put_format(out, " and %u bytes of scratch", verdict->scratch);
    put_char(out, '.');
  } else if (verdict->outcome == OUTCOME_TIGHT) {
    put_format(out,
               "It may spill: the allocator stores %u registers and reloads %u, but idle AGPRs have room for "
               "them all. Its assembly tells.",
               traffic.stored, traffic.reloaded);
  } else if (!has_traffic(traffic)) {
    put(out, "It spills in a function that it calls.");
  } else {
    put(out, spills_in_loops(verdict) ? "It spills in a loop: it stores " : "It spills: it stores ");
    put_counted(out, traffic.stored, "register");
    put(out, " to scratch");
    if (spills_in_loops(verdict))
      put_format(out, " (%u in loops) and reloads %u (%u in loops).", traffic.stored_in_loops,
                 traffic.reloaded, traffic.reloaded_in_loops);
    else
      put_format(out, " and reloads %u%s.", traffic.reloaded,
                 verdict->flow->loops.list.count ? ", all outside loops" : "");
  }
}

static void put_outcome(Buffer *out, const Verdict *verdict) {
  if (verdict->outcome == OUTCOME_UNKNOWN)
    put_doubt(out, verdict);
  else if (verdict->banks)
    put_bank_outcome(out, verdict);
  else if (!verdict->counted)
    put_forecast(out, verdict);
  else if (verdict->outcome == OUTCOME_FITS)
    put_no_spills(out, verdict);
  else
    put_real_spills(out, verdict);
}

static void put_fault(Buffer *out, const Verdict *verdict) {
  if (verdict->blame == BLAME_ALLOCATOR) {
    put(out, "The allocator is at fault: ");
    put_need(out, verdict);
    put(out, ", which is within ");
    put_cap(out, verdict);
    put_char(out, '.');
    return;
  }
  const char *start = "The";
  if (verdict->counted) {
    put(out, "At its peak ");
    put_need(out, verdict);
    put_format(out, ", %u over ", verdict->demand - verdict->cap.room);
    put_cap(out, verdict);
    start = "; the";
  }
  uint32_t held = hungriest_footprint(verdict)->held.need;
  if (verdict->blame == BLAME_CAP) {
    put_format(out, "%s cap is at fault, and comes from ", start);
    put_cap_cause(out, verdict);
    put_char(out, '.');
  } else if (verdict->blame == BLAME_LOOP) {
    put_format(out, "%s loop is at fault: it holds %u all the way round, in any order of its instructions.",
               start, held);
  } else if (held) {
    put_format(out, "%s order of the instructions may be at fault, as only %u are held all round the loop.",
               start, held);
  } else {
    put_format(out, "%s order of the instructions may be at fault, as no loop holds these values.", start);
  }
}

static void put_way_to_learn_more(Buffer *out, const Verdict *verdict) {
  bool spills = verdict->outcome == OUTCOME_SPILLS;
  if (verdict->own.stage != CODE_COUNTS) {
    if (spills && !verdict->cap.room)
      put(out, "Choose its CPU (--cpu) to learn its cap and why.");
    return;
  }
  if (verdict->outcome == OUTCOME_UNKNOWN)
    return; // The doubt has named what would settle it.
  if (spills && verdict->cap.room && verdict->cap.cause != CAP_HARDWARE) {
    put_format(out, "Its cap of %u comes from ", verdict->cap.registers);
    put_cap_cause(out, verdict);
    put(out, ". ");
  }
  put(out, spills ? "To learn where and why, " : "To see what holds its registers, ");
  put(out, verdict->setting.language == SOURCE_TRITON
               ? "give the .amdgcn file from Triton's cache."
               : "give its assembly: compile with -save-temps -gline-tables-only.");
}

static void add_claim(Claims *claims, Arena *arena, const Verdict *verdict,
                      void (*put_claim)(Buffer *, const Verdict *), Claim claim) {
  Buffer text = {.arena = arena};
  put_claim(&text, verdict);
  if (!text.length)
    return;
  claim.text = buffer_string(&text);
  if (claim.row == NO_ID && claim.evidence != EVIDENCE_SETTINGS)
    claim.evidence = EVIDENCE_NONE;
  claims->items[claims->count++] = claim;
}

static Claims make_bank_claims(Arena *arena, const Verdict *verdict, Claim outcome) {
  Claims claims = {0};
  const BankRecord *first = &verdict->banks->items[0];
  Claim cause = is_about_call(verdict) ? (Claim){.evidence = EVIDENCE_CALL, .row = first->crowding.call.row}
                                       : (Claim){.evidence = EVIDENCE_PEAK, .row = demand_row(verdict)};
  add_claim(&claims, arena, verdict, put_outcome, verdict->counted ? outcome : cause);
  bool is_about_loop = !verdict->counted && !is_about_call(verdict);
  Claim fault = is_about_loop ? (Claim){.evidence = EVIDENCE_LOOP, .row = first->held.row} : cause;
  fault.kind = CLAIM_FAULT;
  add_claim(&claims, arena, verdict, put_bank_fault, fault);
  cause.kind = CLAIM_ADVICE;
  add_claim(&claims, arena, verdict, put_bank_advice, cause);
  return claims;
}

Claims make_claims(Arena *arena, const Verdict *verdict) {
  Claims claims = {0};
  Id peak = demand_row(verdict);
  Claim at_peak = {.evidence = EVIDENCE_PEAK, .row = peak};
  Claim at_settings = {.evidence = EVIDENCE_SETTINGS, .row = NO_ID};
  Claim at_spills = {.evidence = EVIDENCE_SPILLS, .row = verdict->own.spill_row};
  Claim at_loop = {.evidence = EVIDENCE_LOOP, .row = verdict->hungriest ? NO_ID : verdict->own.held.row};

  bool has_spills = verdict->counted && verdict->outcome >= OUTCOME_TIGHT;
  Claim claim = has_spills ? at_spills : verdict->doubt == DOUBT_CPU ? at_settings : at_peak;
  if (verdict->banks)
    return make_bank_claims(arena, verdict, claim);
  add_claim(&claims, arena, verdict, put_outcome, claim);
  if (verdict->blame) {
    claim = verdict->blame == BLAME_CAP ? at_settings : verdict->counted ? at_peak : at_loop;
    claim.kind = CLAIM_FAULT;
    add_claim(&claims, arena, verdict, put_fault, claim);
  } else if (knows_waves(verdict) && verdict->outcome != OUTCOME_SPILLS) {
    at_settings.kind = CLAIM_WAVES;
    add_claim(&claims, arena, verdict, put_waves_sentence, at_settings);
  }
  claim = verdict->advice.fewer_vgprs || !verdict->advice.kind ? at_peak : at_settings;
  claim.kind = CLAIM_ADVICE;
  add_claim(&claims, arena, verdict, verdict->advice.kind ? put_advice : put_way_to_learn_more, claim);
  return claims;
}

const char *verdict_message(Arena *arena, const Verdict *verdict) {
  Claims claims = make_claims(arena, verdict);
  Buffer text = {.arena = arena};
  for (uint32_t i = 0; i < claims.count; i++)
    put_format(&text, "%s%s", i ? " " : "", claims.items[i].text);
  return buffer_string(&text);
}
