#include "analysis/verdict/register_files.h"

#include "analysis/verdict/estimate.h"

uint32_t comfortable_pressure(uint32_t room) {
  enum { LEAST_MARGIN = 4, MARGIN_DIVISOR = 16 };
  return room - MIN(MAX(room / MARGIN_DIVISOR, LEAST_MARGIN), room / 2);
}

// Adds the values that are live on both sides of the file's worst call.
static void find_values_across(Arena *arena, const Flow *flow, FileVerdict *file) {
  Id row = file->calls.call.row;
  if (row == NO_ID)
    return;
  Arena *scratch = arena_new(arena);
  LiveCursor live = live_cursor(scratch, flow->function, &flow->rows, &flow->liveness);
  live_cursor_seek(&live, row);
  const Row *call = &flow->rows.list.items[row];
  for (Id i = call->first_access; i < call->first_access + call->access_count; i++) {
    const Access *access = &flow->rows.accesses.items[i];
    live.lanes[access->reg] = access->live_after & ~access->ended;
  }
  for (Id id = 0; id < flow->function->registers.count; id++) {
    const Register *reg = &flow->function->registers.items[id];
    if (live.lanes[id] && reg->bank == file->bank)
      PUSH(arena, file->across_call,
           (Value){id, register_weight(reg, live.lanes[id]), flow_def_row(flow, row, id)});
  }
  arena_free(scratch);
}

static uint32_t live_before(const Flow *flow, const FullPressure *full, Id row, Bank bank) {
  if (is_vector_bank(flow_machine(flow), bank))
    return full->of_row[row].vector_before;
  const RowPressure *own = &flow->pressure.of_row[row];
  uint32_t results = own->need[bank] - own->pressure[bank], all = full_pressure_at(full, row, bank);
  return all - MIN(all, results);
}

// What is live at a loop's first instruction is live there in any order of the loop's instructions.
static Peak find_round_loop(const Flow *flow, const FullPressure *full, Bank bank) {
  Peak most = {0, NO_ID};
  for (Id loop = 0; loop < flow->loops.list.count; loop++) {
    Id row = first_row_after_phis(flow, flow->loops.list.items[loop].header);
    if (row < flow->rows.list.count)
      raise_peak(&most, live_before(flow, full, row, bank), row);
  }
  return most;
}

// What fits only by moves through a second file is sometimes spilled all the same.
static Outcome forecast(const FileVerdict *file) {
  if (!file->limit.room)
    return OUTCOME_UNKNOWN;
  if (file->calls.firm_peak > file->limit.room || file->calls.call.firm_over)
    return OUTCOME_SPILLS;
  bool is_near =
      file->pressure.need + file->margin > file->limit.room || file->in_one_file > file->limit.direct;
  return is_near || file->calls.call.over ? OUTCOME_TIGHT : OUTCOME_FITS;
}

Outcome forecast_pressure(uint32_t pressure, RegisterLimit limit) {
  return forecast(&(FileVerdict){.limit = limit,
                                 .margin = limit.room - comfortable_pressure(limit.room),
                                 .pressure = {pressure},
                                 .in_one_file = pressure,
                                 .calls = {.firm_peak = pressure}});
}

// A file that is over at its peak says more than one that spills only round a call.
static bool is_worse(const FileVerdict *file, const FileVerdict *other) {
  if (file->outcome != other->outcome)
    return file->outcome > other->outcome;
  return registers_over(file) && !registers_over(other);
}

static void add_file(Arena *arena, LoadedFunction *loaded, FileVerdict file, Verdict *verdict) {
  file.round_loop = find_round_loop(loaded->flow, loaded_full_pressure(loaded), file.bank);
  find_values_across(arena, verdict->slot_flow, &file);
  if (verdict->counted) {
    file.outcome = has_traffic(file.traffic) ? OUTCOME_SPILLS : OUTCOME_FITS;
  } else {
    file.outcome = forecast(&file);
    verdict->has_estimate &= estimate_spills(loaded, &verdict->own, &file, &file.traffic);
    add_traffic(&verdict->estimate, file.traffic);
  }
  uint32_t at = verdict->file_count++;
  for (; at && is_worse(&file, &verdict->files[at - 1]); at--)
    verdict->files[at] = verdict->files[at - 1];
  verdict->files[at] = file;
}

// Instructions that want one particular register, and groups that must be aligned, leave gaps. So the
// allocator cannot be relied on to fill the last register, or the last group.
static FileVerdict file_of_cpu(LoadedFunction *loaded, Bank bank, FilePressure calls) {
  uint32_t size = set_size(allocatable_set(&loaded->function->supply, bank));
  return (FileVerdict){.bank = bank,
                       .limit = {size, size, size, {&HARDWARE_LEVER}},
                       .margin = MAX(calls.widest, 1),
                       .pressure = full_peak(loaded_full_pressure(loaded), bank),
                       .calls = calls,
                       .traffic = loaded_spills(loaded)->by_bank[bank]};
}

static FileVerdict file_of_gpu(LoadedFunction *loaded, Bank bank, RegisterLimit limit) {
  const Flow *flow = loaded->flow;
  Peak pressure = full_peak(loaded_full_pressure(loaded), bank);
  // Only virtual registers show which file a value wants.
  uint32_t in_one_file = code_stage(flow) == CODE_VIRTUAL ? 0 : pressure.need;
  for (Bank each = 0; each < BANK_REG; each++)
    if (is_vector_bank(flow_machine(flow), each))
      in_one_file = MAX(in_one_file, flow->pressure.peaks[each].need);
  return (FileVerdict){.bank = bank,
                       .limit = limit,
                       .margin = limit.room - comfortable_pressure(limit.room),
                       .pressure = pressure,
                       .in_one_file = in_one_file,
                       .calls = {.firm_peak = pressure.need, .call = {.row = NO_ID}},
                       .traffic = loaded_spills(loaded)->totals[SPILL_TO_MEMORY]};
}

void judge_files(Arena *arena, LoadedFunction *loaded, RegisterLimit gpu_limit, Verdict *verdict) {
  const Machine *machine = loaded->function->machine;
  BankList banks = banks_by_importance(machine);
  verdict->has_estimate = !verdict->counted;
  if (machine->gpu) {
    add_file(arena, loaded, file_of_gpu(loaded, machine->gpu->vector_bank, gpu_limit), verdict);
    return;
  }
  CallPressures calls = find_call_pressure(arena, verdict->slot_flow, &loaded->function->supply);
  verdict->assumes_mask = calls.assumed_mask_row != NO_ID;
  for (uint32_t i = 0; banks.items[i] != BANK_REG; i++) {
    FileVerdict file = file_of_cpu(loaded, banks.items[i], calls.banks[banks.items[i]]);
    if (file.pressure.need || has_traffic(file.traffic))
      add_file(arena, loaded, file, verdict);
  }
  Bank general = machine_conventions(machine)->general_bank;
  if (!verdict->file_count)
    add_file(arena, loaded, file_of_cpu(loaded, general, calls.banks[general]), verdict);
}
