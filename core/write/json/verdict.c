#include "write/json/verdict.h"

#include "analysis/peaks.h"
#include "target/amdgpu/registers.h"
#include "write/json/banks.h"
#include "write/json/facts.h"
#include "write/json/occupancy.h"
#include "write/words/caveats.h"
#include "write/words/verdict.h"

static const char *const LIMIT_NAMES[] = {
    [LIMIT_VGPR] = "vgpr",           [LIMIT_SGPR] = "sgpr",           [LIMIT_LDS] = "lds",
    [LIMIT_WORKGROUP] = "workgroup", [LIMIT_ATTRIBUTE] = "attribute", [LIMIT_HARDWARE] = "hardware"};

static const char *const CAP_CAUSE_NAMES[] = {
    [CAP_HARDWARE] = "hardware",         [CAP_WORKGROUP] = "workgroup",
    [CAP_WAVES_PER_EU] = "waves-per-eu", [CAP_DYNAMIC_VGPRS] = "dynamic-vgprs",
    [CAP_VGPR_REQUEST] = "attribute",    [CAP_AGPR_LIMIT] = "attribute"};

static void json_if(Json parent, const char *key, bool is_known, uint32_t value) {
  json_id(parent, key, is_known ? value : NO_ID);
}

static void json_spills(Json object, const Verdict *verdict) {
  bool has_code = verdict->counted && verdict->own.stage != CODE_COUNTS && !verdict->banks;
  Json spills = json_traffic(object, "spills", scratch_traffic(verdict));
  if (spills.node)
    json_bool(spills, "counted", verdict->counted);
  json_traffic(object, "agprSpills", has_code ? &verdict->own.to_agprs : NULL);
  json_traffic(object, "sgprSpills", has_code ? &verdict->own.to_lanes : NULL);
}

static void json_registers(Json object, const Verdict *verdict) {
  const Flow *flow = verdict->flow;
  uint32_t peaks[BANK_COUNT];
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    peaks[bank] = flow->pressure.peaks[bank].need;
  if (verdict->own.stage == CODE_COUNTS)
    json_null(object, "peaks");
  else
    json_by_bank(object, "peaks", flow, peaks);
  json_id(object, "demand", verdict->demand);
  json_if(object, "cap", verdict->cap.registers, verdict->cap.registers);
  bool is_default = verdict->cap.cause == CAP_WORKGROUP && verdict->setting.default_workgroup;
  json_string(object, "capSetBy",
              !verdict->cap.registers ? NULL
              : is_default            ? "default-workgroup"
                                      : CAP_CAUSE_NAMES[verdict->cap.cause]);
  if (!verdict->counted || verdict->banks) {
    json_null(object, "used");
    return;
  }
  Json used = json_object(object, "used");
  json_id(used, "vgpr", verdict->used.vgprs);
  json_id(used, "agpr", verdict->used.agprs);
  json_id(used, "sgpr", verdict->used.sgprs);
}

static void json_launch(Json object, const Verdict *verdict) {
  const Setting *setting = &verdict->setting;
  const Launch *launch = &setting->launch;
  json_if(object, "lds", setting->knows_lds, launch->lds);
  json_if(object, "workgroup", setting->knows_workgroup, launch->most_threads);
  json_if(object, "wavesPerEu", setting->knows_waves_per_eu && launch->least_waves, launch->least_waves);
  json_if(object, "waveSize", launch->processor, launch->wave_size);
  json_if(object, "waves", knows_waves(verdict), verdict->waves.count);
  Json limits = json_array(object, "limitedBy");
  for (WaveLimit limit = 0; limit < LIMIT_COUNT && knows_waves(verdict); limit++)
    if (is_limited_by(&verdict->waves, limit))
      json_string(limits, NULL, LIMIT_NAMES[limit]);
}

void json_verdict_record(Json object, const Verdict *verdict) {
  static const char *const STAGES[] = {[CODE_VIRTUAL] = "virtual",
                                       [CODE_ALLOCATED] = "allocated",
                                       [CODE_ASSEMBLY] = "assembly",
                                       [CODE_COUNTS] = "counts"};
  static const char *const FAULTS[] = {[BLAME_CAP] = "cap",
                                       [BLAME_ALLOCATOR] = "allocator",
                                       [BLAME_LOOP] = "loop",
                                       [BLAME_ORDER] = "order",
                                       [BLAME_CALL] = "call"};
  const Function *function = verdict->flow->function;
  json_function_name(object, function->name);
  json_text_or_null(object, "pass", function->pass);
  json_id(object, "line", function->position.line);
  json_string(object, "stage", STAGES[verdict->own.stage]);
  json_text_or_null(object, "cpu", verdict->setting.cpu);
  json_string(object, "outcome", outcome_name(verdict->outcome));
  json_string(object, "fault", FAULTS[verdict->blame]);
  json_string(object, "message", verdict_message(object.arena, verdict));
  Json assumed = json_array(object, "assumed");
  for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++)
    if (verdict->caveats[caveat])
      json_string(assumed, NULL, describe_caveat(object.arena, verdict, caveat));
  json_bool(object, "whole", verdict->whole);
  if (verdict->stated.callable)
    json_bool(object, "callable", true);
  json_registers(object, verdict);
  json_if(object, "scratch", verdict->counted, verdict->scratch);
  json_spills(object, verdict);
  json_launch(object, verdict);
  json_bank_records(object, verdict);
}

static void json_claims(Json object, const Verdict *verdict) {
  static const char *const KINDS[] = {[CLAIM_OUTCOME] = "outcome",
                                      [CLAIM_FAULT] = "fault",
                                      [CLAIM_WAVES] = "waves",
                                      [CLAIM_ADVICE] = "advice"};
  static const char *const EVIDENCE[] = {[EVIDENCE_PEAK] = "peak",
                                         [EVIDENCE_SPILLS] = "spills",
                                         [EVIDENCE_LOOP] = "loop",
                                         [EVIDENCE_CALL] = "call",
                                         [EVIDENCE_SETTINGS] = "settings"};
  Claims claims = make_claims(object.arena, verdict);
  Json list = json_array(object, "claims");
  for (uint32_t i = 0; i < claims.count; i++) {
    const Claim *claim = &claims.items[i];
    Json item = json_object(list, NULL);
    json_string(item, "kind", KINDS[claim->kind]);
    json_string(item, "text", claim->text);
    json_string(item, "evidence", EVIDENCE[claim->evidence]);
    json_id(item, "row", claim->row);
    json_id(item, "line", row_line(verdict->flow, claim->row));
  }
}

static void json_advice(Json parent, const Verdict *verdict) {
  const Advice *advice = &verdict->advice;
  const Launch *before = &verdict->setting.launch, *after = &advice->launch;
  if (!advice->kind) {
    json_null(parent, "advice");
    return;
  }
  Json object = json_object(parent, "advice");
  json_string(object, "kind",
              advice->kind == ADVICE_RAISE_CAP    ? CAP_CAUSE_NAMES[verdict->cap.cause]
              : advice->kind == ADVICE_MORE_WAVES ? "more-waves"
                                                  : "fewer-registers");
  if (after->most_threads != before->most_threads)
    json_id(object, "workgroup", after->most_threads);
  if (after->least_waves != before->least_waves)
    json_id(object, "wavesPerEu", after->least_waves);
  if (after->lds != before->lds)
    json_id(object, "lds", after->lds);
  if (advice->fewer_vgprs)
    json_id(object, "fewerVgprs", advice->fewer_vgprs);
  if (advice->fewer_sgprs)
    json_id(object, "fewerSgprs", advice->fewer_sgprs);
  if (advice->doubled_warps)
    json_id(object, "numWarps", advice->doubled_warps);
  json_id(object, "cap", advice->cap);
  json_id(object, "waves", advice->waves);
}

static void json_input(Json parent, const Verdict *verdict) {
  const Function *function = verdict->flow->function;
  Json input = json_object(parent, "input");
  if (function->cpu.length)
    json_text(input, "cpu", function->cpu);
  if (!has_waves(function->machine))
    return;
  const struct {
    const char *key;
    uint32_t value;
  } figures[] = {{"wave", function->wave_size ? function->wave_size : NO_ID},
                 {"workgroup", verdict->stated.most_threads},
                 {"wavesPerEu", verdict->stated.least_waves},
                 {"lds", verdict->stated.lds_at_launch ? NO_ID : verdict->stated.lds}};
  for (size_t i = 0; i < COUNT_OF(figures); i++)
    if (figures[i].value != NO_ID)
      json_id(input, figures[i].key, figures[i].value);
}

// For a chart of `demand`: the most that still give so many waves.
static void json_thresholds(Json parent, const Launch *launch) {
  Json list = json_array(parent, "thresholds");
  for (uint32_t waves = launch->processor ? launch->processor->most_waves : 0, last = 0; waves > 0; waves--) {
    uint32_t registers = vgprs_for_waves(launch, waves);
    if (registers == last)
      continue;
    Json item = json_object(list, NULL);
    json_id(item, "registers", last = registers);
    json_id(item, "waves", waves);
  }
}

void json_verdict_evidence(Json object, const Verdict *verdict) {
  const Machine *machine = flow_machine(verdict->flow);
  json_string(object, "headline", verdict_headline(verdict));
  json_claims(object, verdict);
  json_advice(object, verdict);
  json_id(object, "peakRow", demand_row(verdict));
  if (verdict->own.held.need) {
    Json held = json_object(object, "held");
    json_id(held, "registers", verdict->own.held.need);
    json_id(held, "row", verdict->own.held.row);
    json_id(held, "line", row_line(verdict->flow, verdict->own.held.row));
  } else {
    json_null(object, "held");
  }
  json_traffic(object, "estimate", verdict->has_estimate ? &verdict->estimate : NULL);
  Json limits = json_object(object, "limits");
  for (WaveLimit limit = 0; limit < LIMIT_COUNT && verdict->waves.allowed[limit]; limit++)
    json_id(limits, LIMIT_NAMES[limit], verdict->waves.allowed[limit]);
  json_bank_list(object, "capBanks", machine,
                 has_waves(machine) ? (BankList){{AMDGPU_VGPR, AMDGPU_AGPR}, 2}
                 : verdict->banks   ? (BankList){{verdict->banks->items[0].bank}, 1}
                                    : (BankList){0});
  json_if(object, "room", verdict->cap.room, verdict->cap.room);
  json_thresholds(object, &verdict->setting.launch);
  json_input(object, verdict);
  json_processors(object, machine);
}
