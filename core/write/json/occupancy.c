#include "write/json/occupancy.h"

#include "analysis/peaks.h"
#include "write/json/values.h"
#include "write/words/waves.h"

static void json_cut(Json item, const Flow *flow, const Cut *cut) {
  json_string(item, "bank", bank_name(flow_machine(flow), cut->bank));
  json_id(item, "limit", cut->limit);
  json_id(item, "fewer", cut->fewer);
  json_id(item, "stretchCount", cut->stretch_count);
  Json list = json_array(item, "stretches");
  for (uint32_t i = 0; i < cut->stretches.count; i++) {
    const Stretch *stretch = &cut->stretches.items[i];
    Json object = json_object(list, NULL);
    json_id(object, "firstRow", stretch->first_row);
    json_id(object, "lastRow", stretch->last_row);
    json_id(object, "firstLine", row_line(flow, stretch->first_row));
    json_id(object, "lastLine", row_line(flow, stretch->last_row));
    json_id(object, "need", stretch->peak.need);
    json_id(object, "peakRow", stretch->peak.row);
    json_id(object, "idleCount", stretch->idle_count);
    json_id(object, "idleWeight", stretch->idle_weight);
    Json idle = json_array(object, "idle");
    for (uint32_t j = 0; j < stretch->idle.count; j++)
      json_value(idle, flow, stretch->idle.items[j]);
  }
}

void json_occupancy(Json object, const Verdict *verdict, const Occupancy *occupancy) {
  const Flow *flow = verdict->flow;
  const Launch *launch = &verdict->launch;
  const Gpu *gpu = verdict_gpu(verdict);
  uint32_t first = 0, others = 0;
  for (Bank bank = 0; bank < BANK_REG; bank++)
    if (is_vector_bank(flow_machine(flow), bank))
      *(bank == gpu->vector_bank ? &first : &others) += flow->pressure.peaks[bank].need;
  json_text_or_null(object, "cpu", verdict->cpu);
  json_id(object, "waveSize", launch->processor ? launch->wave_size : NO_ID);
  json_id(object, "waves", knows_waves(verdict) ? verdict->waves.count : NO_ID);
  json_string(object, "message", describe_occupancy(object.arena, verdict));
  json_id(object, "vgprs", first);
  json_id(object, "agprs", others);
  if (verdict->outcome == OUTCOME_UNKNOWN)
    json_null(object, "fits");
  else
    json_bool(object, "fits", verdict->outcome < OUTCOME_SPILLS);
  Json thresholds = json_array(object, "thresholds");
  for (uint32_t i = 0; i < occupancy->threshold_count; i++) {
    Json item = json_object(thresholds, NULL);
    json_id(item, "vgprs", occupancy->thresholds[i].registers);
    json_id(item, "waves", occupancy->thresholds[i].waves);
  }
  if (!occupancy->cut_count) {
    json_null(object, "next");
    return;
  }
  Json next = json_object(object, "next");
  json_id(next, "waves", occupancy->next_waves);
  json_string(next, "message", describe_cuts(object.arena, verdict, occupancy));
  Json cuts = json_array(next, "cuts");
  for (uint32_t i = 0; i < occupancy->cut_count; i++)
    json_cut(json_object(cuts, NULL), flow, &occupancy->cuts[i]);
}

void json_processors(Json object, const Machine *machine) {
  Json cpus = json_array(object, "cpus");
  for (ProcessorNames at = processor_names(machine->gpu ? machine->gpu->processors : NULL);
       next_processor_name(&at);) {
    Json item = json_object(cpus, NULL);
    json_text(item, "name", at.name);
    Json sizes = json_array(item, "waveSizes");
    for (uint32_t size = 32; size <= 64; size *= 2)
      if (has_wave_size(at.family, size))
        json_integer(sizes, NULL, size);
  }
}
