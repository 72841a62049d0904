#include "write/json/evidence.h"

#include "analysis/peaks.h"
#include "analysis/verdict/advice.h"
#include "write/json/banks.h"
#include "write/json/facts.h"
#include "write/json/occupancy.h"
#include "write/json/verdict.h"
#include "write/words/figures.h"
#include "write/words/levers.h"
#include "write/words/verdict.h"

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

static void json_change(Json item, Change change) {
  json_string(item, "lever", change.lever->name);
  if (change.word.length)
    json_text(item, "value", change.word);
  else
    json_id(item, "value", change.value);
}

static void json_result(Json object, const Try *try) {
  json_id(object, "cap", try->limit ? try->limit : NO_ID);
  json_id(object, "waves", try->waves.count ? try->waves.count : NO_ID);
  json_id(object, "residentWaves", try->waves.count ? try->waves.resident : NO_ID);
}

static void json_try(Json item, const Verdict *verdict, const Try *try) {
  json_change(item, try->changes[0]);
  Json others = json_array(item, "with");
  for (uint32_t i = 1; i < try->count; i++)
    json_change(json_object(others, NULL), try->changes[i]);
  Buffer text = {.arena = item.arena};
  put_try(&text, verdict, try);
  json_text(item, "text", buffer_text(&text));
  json_result(item, try);
}

static void json_advice(Json parent, const Verdict *verdict) {
  static const char *const KINDS[] = {[ADVICE_LAUNCH] = "launch",
                                      [ADVICE_INLINE] = "inline",
                                      [ADVICE_FEWER_REGISTERS] = "fewer-registers",
                                      [ADVICE_MORE_WAVES] = "more-waves"};
  const Advice *advice = &verdict->advice;
  if (!advice->kind) {
    json_null(parent, "advice");
    return;
  }
  Json object = json_object(parent, "advice");
  json_string(object, "kind",
              advice->kind == ADVICE_RAISE_LIMIT ? advice->goal.changes[0].lever->kind : KINDS[advice->kind]);
  for (uint32_t i = 0; i < advice->goal.count; i++)
    if (advice->goal.changes[i].lever->field)
      json_id(object, advice->goal.changes[i].lever->field, advice->goal.changes[i].value);
  // More warps can stand in for the cut.
  if (advice->kind == ADVICE_FEWER_REGISTERS && advised_value(advice, &NUM_WARPS_LEVER))
    json_id(object, NUM_WARPS_LEVER.field, advised_value(advice, &NUM_WARPS_LEVER));
  json_result(object, &advice->goal);
  Json tries = json_array(object, "tries");
  for (uint32_t i = 0; i < advice->try_count; i++)
    json_try(json_object(tries, NULL), verdict, &advice->tries[i]);
}

static void json_input(Json parent, const Verdict *verdict) {
  const Function *function = verdict->flow->function;
  const Launch *launch = &verdict->stated->launch;
  Json input = json_object(parent, "input");
  if (function->cpu.length)
    json_text(input, "cpu", function->cpu);
  if (!function->machine->gpu)
    return;
  if (function->wave_size)
    json_id(input, "wave", function->wave_size);
  if (launch->known.workgroup == BASIS_READ)
    json_id(input, "workgroup", launch->most_threads);
  if (launch->least_waves)
    json_id(input, "wavesPerEu", launch->least_waves);
  if (launch->register_request)
    json_id(input, "maxRegisters", launch->register_request);
  uint32_t at_launch = property_number(&verdict->properties, "built.lds");
  if (at_launch != NO_ID || (launch->known.lds && !verdict->stated->lds_at_launch))
    json_id(input, "lds", launch->compiled_lds + (at_launch == NO_ID ? 0 : at_launch));
}

// For a chart of the pressure: the most that still give so many waves, as far as the other limits allow.
static void json_thresholds(Json parent, const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  const Launch *launch = &verdict->launch;
  Json list = json_array(parent, "thresholds");
  uint32_t most =
      launch->processor ? gpu->find_waves(launch, (RegisterUse){0, verdict->use.scalar}).count : 0;
  for (uint32_t waves = most, last = 0; waves > 0; waves--) {
    uint32_t registers = gpu->registers_for_waves(launch, waves);
    if (registers == last)
      continue;
    Json item = json_object(list, NULL);
    json_id(item, "registers", last = registers);
    json_id(item, "waves", waves);
  }
}

static void json_setting(Json list, const char *key, const char *label, uint32_t least, uint32_t most) {
  Json item = json_object(list, NULL);
  json_string(item, "key", key);
  json_string(item, "label", label);
  json_id(item, "least", least);
  json_id(item, "most", most);
}

// So that a view needs to know no machine either.
static void json_words(Json object, const Verdict *verdict) {
  const Gpu *gpu = verdict_gpu(verdict);
  Json words = json_object(object, "words"), settings = json_array(object, "settings");
  json_string(words, "memory", memory_of(verdict));
  if (!gpu)
    return;
  json_string(words, "wave", gpu->words.wave);
  json_string(words, "unit", gpu->words.unit);
  json_setting(settings, "workgroup", gpu->words.workgroup, 1, LARGEST_WORKGROUP);
  json_setting(settings, gpu->words.request_option, gpu->words.request, 0, gpu->words.most_request);
  json_setting(settings, "lds", gpu->words.lds, 0, MOST_LDS);
}

static BankList limited_banks(const Verdict *verdict) {
  const Machine *machine = flow_machine(verdict->flow);
  BankList all = banks_by_importance(machine), banks = {0};
  for (uint32_t i = 0; i < all.count && verdict->file_count; i++)
    if (all.items[i] == verdict->files[0].bank || is_vector_bank(machine, all.items[i]))
      banks.items[banks.count++] = all.items[i];
  return banks;
}

static void json_one(Json object, const Verdict *verdict) {
  const Machine *machine = flow_machine(verdict->flow);
  const FileVerdict *file = &verdict->files[0];
  json_verdict_fields(object, verdict);
  json_string(object, "headline", verdict_headline(verdict));
  json_claims(object, verdict);
  json_advice(object, verdict);
  json_id(object, "peakRow", peak_row(verdict));
  if (file->round_loop.need) {
    Json held = json_object(object, "held");
    json_id(held, "registers", file->round_loop.need);
    json_id(held, "row", file->round_loop.row);
    json_id(held, "line", row_line(verdict->flow, file->round_loop.row));
  } else {
    json_null(object, "held");
  }
  json_traffic(object, "estimate", verdict->has_estimate ? &verdict->estimate : NULL);
  Json limits = json_object(object, "limits");
  for (WaveLimit limit = 0; limit < LIMIT_COUNT; limit++)
    if (verdict->waves.allowed[limit] && wave_limit_name(machine, limit))
      json_id(limits, wave_limit_name(machine, limit), verdict->waves.allowed[limit]);
  json_bank_list(object, "capBanks", machine, limited_banks(verdict));
  json_id(object, "room", file->limit.room ? file->limit.room : NO_ID);
  json_thresholds(object, verdict);
  json_input(object, verdict);
  json_words(object, verdict);
  json_processors(object, machine);
}

void json_verdict_with_evidence(Json object, const Verdict *verdict) {
  json_one(object, verdict);
  if (verdict->compiled)
    json_one(json_object(object, "compiled"), verdict->compiled);
}
