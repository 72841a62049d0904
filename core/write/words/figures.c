#include "write/words/figures.h"

#include "analysis/peaks.h"
#include "support/grammar.h"

const char *registers_of(const Verdict *verdict, const FileVerdict *file) {
  const Gpu *gpu = verdict_gpu(verdict);
  return gpu ? gpu->words.registers : bank_title(flow_machine(verdict->flow), file->bank);
}

const char *memory_of(const Verdict *verdict) {
  return verdict_gpu(verdict) ? verdict_gpu(verdict)->words.scratch : "the stack";
}

void put_pressure(Buffer *out, const Verdict *verdict) {
  const Flow *flow = verdict->flow;
  put(out, "pressure ");
  if (verdict->culprit)
    put_format(out, "in its callee %.*s ", TEXT_ARGS(verdict->culprit->name));
  put(out, "peaks at ");
  put_counted(out, verdict->pressure.value, registers_of(verdict, &verdict->files[0]));
  Id row = peak_row(verdict);
  if (row != NO_ID && block_loop_depth(&flow->loops, flow->rows.list.items[row].block))
    put(out, " in a loop");
}

void put_pressure_and_limit(Buffer *out, const Verdict *verdict) {
  RegisterLimit limit = binding_limit(verdict);
  uint32_t pressure = verdict->pressure.value;
  put_pressure(out, verdict);
  if (pressure == limit.room)
    put(out, ", all of");
  else if (pressure > limit.room)
    put_format(out, ", %u over", pressure - limit.room);
  else
    put_format(out, ", %u under", limit.room - pressure);
  put_format(out, " the limit of %u%s", limit.registers,
             limit.room > limit.registers ? " in each of two files" : "");
}

void put_call_pressure(Buffer *out, const Verdict *verdict, const FileVerdict *file, bool named) {
  CallPressure call = file->calls.call;
  if (named)
    put_counted(out, call.live, registers_of(verdict, file));
  else
    put_integer(out, call.live);
  put_format(out, " %s live across the call", call.live == 1 ? "is" : "are");
  if (call.callee.length)
    put_format(out, " of %.*s", TEXT_ARGS(call.callee));
  put_format(out, " at line %u, which keeps ", row_line(verdict->flow, call.row));
  if (call.kept_bits)
    put_format(out, "only the low %u bits of ", call.kept_bits);
  put_format(out, call.kept ? "%u" : "none", call.kept);
}

void put_spill_counts(Buffer *out, SpillTraffic traffic) {
  bool in_loops = has_loop_traffic(traffic);
  put_counted(out, traffic.stored, "spill store");
  if (in_loops)
    put_format(out, " (%u in loops)", traffic.stored_in_loops);
  put(out, " and ");
  put_counted(out, traffic.reloaded, "reload");
  if (in_loops)
    put_format(out, " (%u in loops)", traffic.reloaded_in_loops);
}
