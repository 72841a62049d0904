#include "write/json/occupancy.h"

#include "analysis/peaks.h"
#include "target/amdgpu/registers.h"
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
  const Launch *launch = &verdict->setting.launch;
  json_text_or_null(object, "cpu", verdict->setting.cpu);
  json_id(object, "waveSize", launch->processor ? launch->wave_size : NO_ID);
  json_id(object, "waves", verdict->waves.count ? verdict->waves.count : NO_ID);
  json_string(object, "message", describe_occupancy(object.arena, verdict));
  json_id(object, "vgprs", has_waves(flow_machine(flow)) ? flow->pressure.peaks[AMDGPU_VGPR].need : 0);
  json_id(object, "agprs", has_waves(flow_machine(flow)) ? flow->pressure.peaks[AMDGPU_AGPR].need : 0);
  json_bool(object, "fits", !launch->processor || verdict->outcome != OUTCOME_SPILLS);
  Json thresholds = json_array(object, "thresholds");
  for (uint32_t i = 0; i < occupancy->threshold_count; i++) {
    Json item = json_object(thresholds, NULL);
    json_id(item, "vgprs", occupancy->thresholds[i].vgprs);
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
  for (ProcessorNames at = processor_names(machine->processors); next_processor_name(&at);) {
    Json item = json_object(cpus, NULL);
    json_text(item, "name", at.name);
    Json sizes = json_array(item, "waveSizes");
    for (uint32_t size = 32; size <= 64; size *= 2)
      if (has_wave_size(at.family, size))
        json_integer(sizes, NULL, size);
  }
}
