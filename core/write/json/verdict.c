// The record of a verdict. json/evidence.c has the rest of it.
#include "write/json/verdict.h"
#include "support/scan.h"

#include "write/json/banks.h"
#include "write/json/facts.h"
#include "write/words/notes.h"
#include "write/words/verdict.h"

const char *wave_limit_name(const Machine *machine, WaveLimit limit) {
  static const char *const NAMES[] = {[LIMIT_LDS] = "lds",
                                      [LIMIT_WORKGROUP] = "workgroup",
                                      [LIMIT_REQUEST] = "attribute",
                                      [LIMIT_HARDWARE] = "hardware"};
  if (limit != LIMIT_VECTOR && limit != LIMIT_SCALAR)
    return NAMES[limit];
  Bank bank = limit == LIMIT_VECTOR ? machine->gpu->vector_bank : machine->gpu->scalar_bank;
  return bank == NO_ID ? NULL : bank_name(machine, bank);
}

static void json_figure(Json parent, const char *key, Figure figure) {
  json_id(parent, key, value_or(figure, NO_ID));
}

static void json_spills(Json object, const Verdict *verdict) {
  bool is_known = verdict->spills_basis != BASIS_UNKNOWN;
  Json spills = json_traffic(object, "spills", is_known ? &verdict->spills : NULL);
  if (spills.node)
    json_bool(spills, "counted", verdict->counted);
  json_traffic(object, "calleeSpills", is_known && verdict_gpu(verdict) ? &verdict->callee_spills : NULL);
  bool has_code = verdict->counted && verdict_stage(verdict) != CODE_COUNTS && verdict_gpu(verdict);
  if (verdict->counted && is_read(verdict->stated->own_stores))
    json_figure(object, "statedStores", verdict->stated->own_stores);
  json_traffic(object, "agprSpills", has_code ? &verdict->own.to_agprs : NULL);
  json_traffic(object, "sgprSpills", has_code ? &verdict->own.to_lanes : NULL);
}

static void json_registers(Json object, const Verdict *verdict) {
  const Flow *flow = verdict->flow;
  const Machine *machine = flow_machine(flow);
  uint32_t peaks[BANK_COUNT];
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    peaks[bank] = flow->pressure.peaks[bank].need;
  if (verdict_stage(verdict) == CODE_COUNTS)
    json_null(object, "peaks");
  else
    json_by_bank(object, "peaks", flow, peaks);
  json_figure(object, "demand", verdict->pressure);
  json_figure(object, "cap", verdict->limit);
  const Lever *cause = verdict->files[0].limit.cause.lever;
  json_string(object, "capSetBy", cause ? cause->kind : NULL);
  if (!verdict->counted || !machine->gpu) {
    json_null(object, "used");
    return;
  }
  Json used = json_object(object, "used");
  BankList banks = banks_by_importance(machine);
  for (uint32_t i = 0; banks.items[i] != BANK_REG; i++)
    json_figure(used, bank_name(machine, banks.items[i]), verdict->stated->used[banks.items[i]]);
}

// What is given at launch comes on top of what the input states, so that alone would mislead.
static Figure lds_of(const Verdict *verdict) {
  const Launch *launch = &verdict->launch;
  bool is_part = launch->known.lds != BASIS_READ && verdict->stated->lds_at_launch;
  return figure_of(launch->lds, is_part ? BASIS_UNKNOWN : launch->known.lds);
}

static void json_launch(Json object, const Verdict *verdict) {
  const Launch *launch = &verdict->launch;
  bool has_request = launch->known.requests == BASIS_READ && launch->least_waves;
  json_figure(object, "lds", lds_of(verdict));
  json_id(object, "workgroup", launch->known.workgroup == BASIS_READ ? launch->most_threads : NO_ID);
  json_id(object, "wavesPerEu", has_request ? launch->least_waves : NO_ID);
  json_id(object, "waveSize", launch->processor ? launch->wave_size : NO_ID);
  json_figure(object, "waves", figure_of(verdict->waves.count, verdict->waves_basis));
  bool knows_resident = knows_waves(verdict) && launch->processor && launch->known.workgroup == BASIS_READ;
  json_id(object, "residentWaves", knows_resident ? verdict->waves.resident : NO_ID);
  Json limits = json_array(object, "limitedBy");
  for (WaveLimit limit = 0; limit < LIMIT_COUNT && knows_waves(verdict); limit++)
    if (is_limited_by(&verdict->waves, limit))
      json_string(limits, NULL, wave_limit_name(flow_machine(verdict->flow), limit));
  if (!verdict->shortage.resource)
    return;
  Json shortage = json_object(object, "launch");
  const char *resource = verdict->shortage.resource == LACKS_LDS ? "lds" : "threads";
  if (verdict->shortage.resource == LACKS_OWN_RESOURCE)
    resource = verdict->stated->own_resource.lever->name;
  json_string(shortage, "resource", resource);
  json_id(shortage, "asked", verdict->shortage.asked);
  json_id(shortage, "allowed", verdict->shortage.allowed);
}

static void json_bases(Json record, const Verdict *verdict) {
  static const char *const NAMES[] = {[BASIS_UNKNOWN] = "unknown",
                                      [BASIS_ASSUMED] = "assumed",
                                      [BASIS_BOUND] = "bound",
                                      [BASIS_READ] = "read"};
  const Gpu *gpu = verdict_gpu(verdict);
  Json object = json_object(record, "basis");
  json_string(object, "spills", NAMES[verdict->spills_basis]);
  json_string(object, "scratch", NAMES[verdict->scratch.basis]);
  json_string(object, "waves", NAMES[verdict->waves_basis]);
  json_string(object, "cap", NAMES[verdict->limit.basis]);
  json_string(object, "used",
              NAMES[gpu && verdict->counted ? verdict->stated->used[gpu->vector_bank].basis : 0]);
  json_string(object, "lds", NAMES[lds_of(verdict).basis]);
}

void json_verdict_fields(Json object, const Verdict *verdict) {
  static const char *const STAGES[] = {[CODE_VIRTUAL] = "virtual",
                                       [CODE_ALLOCATED] = "allocated",
                                       [CODE_ASSEMBLY] = "assembly",
                                       [CODE_COUNTS] = "counts"};
  static const char *const FAULTS[] = {
      [BLAME_LIMIT] = "cap",   [BLAME_ALLOCATOR] = "allocator", [BLAME_LOOP] = "loop",
      [BLAME_ORDER] = "order", [BLAME_CALL] = "call",           [BLAME_CALLEE] = "callee"};
  const Function *function = verdict->flow->function;
  json_function_name(object, function->name);
  json_text_or_null(object, "pass", function->pass);
  json_id(object, "line", function->position.line);
  json_string(object, "stage", STAGES[verdict_stage(verdict)]);
  json_string(object, "machine", is_known_machine(function->machine) ? function->machine->title : NULL);
  json_text_or_null(object, "cpu", verdict->cpu);
  const Property *id = function_property(function, "target-id");
  Text features = id ? id->value : (Text){0};
  if (id && text_equal(take_until(&features, ':'), verdict->cpu) && features.length)
    json_text(object, "targetId", id->value);
  json_string(object, "language", source_language_name(verdict->launch.language));
  json_string(object, "outcome", outcome_name(verdict->outcome));
  json_string(object, "fault", FAULTS[verdict->blame]);
  json_string(object, "message", verdict_message(object.arena, verdict));
  Json assumed = json_array(object, "assumed");
  Notes notes = verdict_notes(object.arena, verdict);
  for (uint32_t i = 0; i < notes.count; i++)
    json_string(assumed, NULL, notes.items[i]);
  json_bool(object, "whole", is_whole(&verdict->own));
  if (verdict->stated->callable)
    json_bool(object, "callable", true);
  json_registers(object, verdict);
  json_figure(object, "scratch", verdict->scratch);
  json_spills(object, verdict);
  json_launch(object, verdict);
  json_bases(object, verdict);
  json_bank_records(object, verdict);
}

void json_verdict_record(Json object, const Verdict *verdict) {
  json_verdict_fields(object, verdict);
  if (verdict->compiled)
    json_verdict_fields(json_object(object, "compiled"), verdict->compiled);
}
