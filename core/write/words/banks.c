#include "write/words/banks.h"

#include "analysis/peaks.h"
#include "support/grammar.h"

static const char *title_of(const Verdict *verdict, const BankRecord *record) {
  return bank_title(flow_machine(verdict->flow), record->bank);
}

static bool is_in_loop(const Flow *flow, Id row) {
  return row != NO_ID && block_loop_depth(&flow->loops, flow->rows.list.items[row].block);
}

bool is_about_call(const Verdict *verdict) {
  const BankRecord *first = &verdict->banks->items[0];
  if (verdict->outcome == OUTCOME_SPILLS && verdict->whole)
    return verdict->blame == BLAME_CALL;
  return verdict->outcome > OUTCOME_FITS && first->crowding.call.over && !registers_over(first);
}

static void put_call(Buffer *out, const Verdict *verdict, const BankRecord *record) {
  CallCrowding call = record->crowding.call;
  put(out, "live across the call");
  if (call.callee.length)
    put_format(out, " of %.*s", TEXT_ARGS(call.callee));
  put_format(out, " at line %u, which keeps ", row_line(verdict->flow, call.row));
  if (call.kept_bits)
    put_format(out, "only the low %u bits of ", call.kept_bits);
  put_format(out, call.kept ? "%u" : "none", call.kept);
}

void put_call_crowding(Buffer *out, const Verdict *verdict, const BankRecord *record) {
  put_format(out, "%u %s ", record->crowding.call.live, record->crowding.call.live == 1 ? "is" : "are");
  put_call(out, verdict, record);
}

// "2 vector registers are live across the call at line 12, which keeps none"
static void put_named_call_crowding(Buffer *out, const Verdict *verdict, const BankRecord *record) {
  put_counted(out, record->crowding.call.live, title_of(verdict, record));
  put(out, record->crowding.call.live == 1 ? " is " : " are ");
  put_call(out, verdict, record);
}

// "it needs 44 vector registers in a loop, 12 over the 32 that it may use"
static void put_need(Buffer *out, const Verdict *verdict, const BankRecord *record) {
  put(out, "it needs ");
  put_counted(out, record->demand.need, title_of(verdict, record));
  put(out, is_in_loop(verdict->flow, record->demand.row) ? " in a loop" : "");
  if (registers_over(record))
    put_format(out, ", %u over the %u that it may use", registers_over(record), record->available);
  else if (record->demand.need == record->available)
    put(out, ", all that it may use");
  else
    put_format(out, ", of the %u that it may use", record->available);
}

// "9 of 15 general registers and 3 of 16 vector registers"
static void put_all_needs(Buffer *out, const Verdict *verdict) {
  const BankRecords *banks = verdict->banks;
  for (uint32_t i = 0; i < banks->count; i++)
    put_format(out, "%s%u of %u %ss",
               i == 0                 ? ""
               : i + 1 < banks->count ? ", "
                                      : " and ",
               banks->items[i].demand.need, banks->items[i].available, title_of(verdict, &banks->items[i]));
}

static void put_real_spills(Buffer *out, const Verdict *verdict) {
  SpillTraffic traffic = verdict->own.to_scratch;
  bool in_loops = traffic.stored_in_loops || traffic.reloaded_in_loops;
  put(out, in_loops ? "It spills in a loop: " : "It spills: ");
  put_counted(out, traffic.stored, "store");
  put(out, " to the stack");
  if (in_loops)
    put_format(out, " (%u in loops)", traffic.stored_in_loops);
  put(out, " and ");
  put_counted(out, traffic.reloaded, "reload");
  if (in_loops)
    put_format(out, " (%u in loops)", traffic.reloaded_in_loops);
  else if (verdict->flow->loops.list.count)
    put(out, ", none of them in a loop");
}

void put_bank_outcome(Buffer *out, const Verdict *verdict) {
  const BankRecord *first = &verdict->banks->items[0];
  if (verdict->outcome == OUTCOME_FITS) {
    put(out, verdict->counted ? "It does not spill: it needs " : "It fits: it needs ");
    put_all_needs(out, verdict);
  } else if (verdict->counted) {
    put_real_spills(out, verdict);
  } else if (is_about_call(verdict)) {
    put(out,
        verdict->outcome == OUTCOME_SPILLS ? "It will spill round a call: " : "It may spill round a call: ");
    put_named_call_crowding(out, verdict, first);
  } else {
    put(out, verdict->outcome == OUTCOME_SPILLS ? "It will spill: " : "It may spill: ");
    put_need(out, verdict, first);
  }
  if (verdict->outcome == OUTCOME_TIGHT && (is_about_call(verdict) || registers_over(first)))
    put(out, "; but some are constants or addresses, which can be made again");
  put_char(out, '.');
}

void put_bank_fault(Buffer *out, const Verdict *verdict) {
  const BankRecord *first = &verdict->banks->items[0];
  if (verdict->blame == BLAME_ALLOCATOR) {
    put(out, "No bank is over: ");
    put_need(out, verdict, first);
    put(out, ". The allocator, or instructions that take only some registers, are at fault.");
  } else if (verdict->blame == BLAME_CALL && verdict->counted) {
    put(out, "A call is at fault: ");
    put_named_call_crowding(out, verdict, first);
    put_char(out, '.');
  } else if (verdict->blame == BLAME_LOOP || verdict->blame == BLAME_ORDER) {
    if (verdict->counted) {
      put(out, "At most ");
      put_need(out, verdict, first);
      put(out, ". ");
    }
    if (verdict->blame == BLAME_LOOP)
      put_format(out,
                 "The loop is at fault: it holds %u all the way round, in any order of its instructions.",
                 first->held.need);
    else if (first->held.need && first->held.need < first->available)
      put_format(out,
                 "The order of the instructions may be at fault, as only %u are held all round the loop.",
                 first->held.need);
    else if (first->held.need)
      put_format(out, "The loop holds %u all the way round, which leaves none to compute in.",
                 first->held.need);
  }
}

void put_bank_advice(Buffer *out, const Verdict *verdict) {
  const BankRecord *first = &verdict->banks->items[0];
  if (verdict->outcome != OUTCOME_SPILLS || !verdict->whole || verdict->blame == BLAME_ALLOCATOR)
    return;
  if (is_about_call(verdict)) {
    put_format(out, "Inline the call, %sor compute those values after it.",
               is_in_loop(verdict->flow, first->crowding.call.row) ? "move it out of the loop, " : "");
    return;
  }
  put_format(out, "Keep at least %u fewer live there: use a smaller tile%s or less unrolling.",
             registers_over(first), first->crowding.widest > 1 ? ", smaller groups of registers" : "");
  const RegisterGain *gain = &verdict->flow->function->supply.gains[first->bank];
  if (gain->count > registers_over(first))
    put_format(out, " Or %s, which gives %u more.", gain->change, gain->count);
}
