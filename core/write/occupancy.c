// Occupancy as JSON and as terminal text.
#include "analysis/occupancy.h"

#include "write/json/values.h"
#include "write/occupancy.h"
#include "write/text/cells.h"
#include "write/text/values.h"

enum { MOST_STRETCHES_LISTED = 3 };

typedef struct {
  Text name;
  const Cpu *cpu; // NULL when there is no occupancy to give.
  uint32_t wave_size;
} Processor;

static Processor choose_processor(const Function *function, const OccupancyOptions *options) {
  Processor processor = {.name = options->cpu ? text_of(options->cpu) : function->cpu};
  processor.cpu = function->machine->has_waves ? find_cpu(processor.name) : NULL;
  uint32_t wanted = options->wave_size ? options->wave_size : function->wave_size;
  processor.wave_size = processor.cpu && processor.cpu->has_wave32 && wanted != 64 ? 32 : 64;
  return processor;
}

static const char *describe_result(Arena *arena, const Flow *flow, Processor processor,
                                   const Occupancy *occupancy) {
  if (!flow->function->machine->has_waves)
    return "Occupancy is known for AMDGPU only.";
  if (!processor.name.length)
    return "The input names no CPU. Choose one to see the occupancy.";
  if (!processor.cpu)
    return format_string(arena, "The occupancy of %.*s is not known. Choose another CPU.",
                         TEXT_ARGS(processor.name));
  uint32_t vgprs = flow->pressure.peaks[AMDGPU_VGPR].need, agprs = flow->pressure.peaks[AMDGPU_AGPR].need;
  Buffer text = {.arena = arena};
  put_format(&text, "At most %u wave%s per SIMD on %s (wave%u), with %u VGPR%s", occupancy->waves,
             plural(occupancy->waves), processor.cpu->name, processor.wave_size, vgprs, plural(vgprs));
  if (agprs)
    put_format(&text, " and %u AGPR%s%s", agprs, plural(agprs),
               processor.cpu->agprs == AGPRS_NONE ? ", which this CPU lacks" : "");
  put(&text, ". This is an upper bound.");
  if (!occupancy->fits)
    put(&text, " The allocator must spill, since a wave can address only 256 of a kind.");
  return buffer_string(&text);
}

static const char *describe_next(Arena *arena, const Machine *machine, const Occupancy *occupancy) {
  Buffer text = {.arena = arena};
  for (uint32_t i = 0; i < occupancy->cut_count; i++) {
    const Cut *cut = &occupancy->cuts[i];
    put_format(&text, "%s%u %s%s fewer", i ? " and " : "", cut->fewer, bank_title(machine, cut->bank),
               plural(cut->fewer));
  }
  put_format(&text, " gives %u wave%s%s.", occupancy->next_waves, plural(occupancy->next_waves),
             occupancy->fits ? "" : " without spilling");
  return buffer_string(&text);
}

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

static void json_occupancy_members(Json object, const Flow *flow, Processor processor) {
  Occupancy occupancy = processor.cpu ? find_occupancy(object.arena, flow, processor.cpu, processor.wave_size)
                                      : (Occupancy){.fits = true};
  json_text_or_null(object, "cpu", processor.name);
  json_id(object, "waveSize", processor.cpu ? processor.wave_size : NO_ID);
  json_id(object, "waves", processor.cpu ? occupancy.waves : NO_ID);
  json_string(object, "message", describe_result(object.arena, flow, processor, &occupancy));
  json_id(object, "vgprs", flow->pressure.peaks[AMDGPU_VGPR].need);
  json_id(object, "agprs", flow->pressure.peaks[AMDGPU_AGPR].need);
  json_bool(object, "fits", occupancy.fits);
  Json thresholds = json_array(object, "thresholds");
  for (uint32_t i = 0; i < occupancy.threshold_count; i++) {
    Json item = json_object(thresholds, NULL);
    json_id(item, "vgprs", occupancy.thresholds[i].vgprs);
    json_id(item, "waves", occupancy.thresholds[i].waves);
  }
  if (!occupancy.cut_count) {
    json_null(object, "next");
    return;
  }
  Json next = json_object(object, "next");
  json_id(next, "waves", occupancy.next_waves);
  json_string(next, "message", describe_next(object.arena, flow_machine(flow), &occupancy));
  Json cuts = json_array(next, "cuts");
  for (uint32_t i = 0; i < occupancy.cut_count; i++)
    json_cut(json_object(cuts, NULL), flow, &occupancy.cuts[i]);
}

void json_occupancy(Json function, const Flow *flow, const OccupancyOptions *options) {
  Processor processor = choose_processor(flow->function, options);
  if (processor.cpu)
    json_occupancy_members(json_object(function, "occupancy"), flow, processor);
}

void write_occupancy(Buffer *out, const Flow *flow, const OccupancyOptions *options) {
  Json object = json_new_object(out->arena);
  json_occupancy_members(object, flow, choose_processor(flow->function, options));
  Json cpus = json_array(object, "cpus");
  for (const Cpu *cpu = CPUS; cpu->name[0] && flow->function->machine->has_waves; cpu++) {
    static const Id sizes[] = {32, 64};
    Json item = json_object(cpus, NULL);
    json_string(item, "name", cpu->name);
    json_ids(item, "waveSizes", cpu->has_wave32 ? (Ids){sizes, 2} : (Ids){sizes + 1, 1});
  }
  put_json(out, object);
}

static void put_cut(Buffer *out, const Flow *flow, const Cut *cut) {
  put_format(out, "    %u stretch%s over %u %ss%s:\n", cut->stretch_count,
             cut->stretch_count == 1 ? " is" : "es are", cut->limit,
             bank_title(flow_machine(flow), cut->bank),
             cut->stretch_count > MOST_STRETCHES_LISTED ? "; the highest" : "");
  for (uint32_t i = 0; i < MIN(cut->stretches.count, MOST_STRETCHES_LISTED); i++) {
    const Stretch *stretch = &cut->stretches.items[i];
    put_format(out, "      lines %u-%u, up to %u", row_line(flow, stretch->first_row),
               row_line(flow, stretch->last_row), stretch->peak.need);
    if (stretch->idle_count) {
      put_format(out, "; %u live through and not used there: ", stretch->idle_weight);
      put_value_names(out, flow, &stretch->idle, stretch->idle_count);
    }
    put_char(out, '\n');
  }
}

void put_occupancy_section(Buffer *out, const Flow *flow, const OccupancyOptions *options, bool color) {
  Processor processor = choose_processor(flow->function, options);
  if (!flow->function->machine->has_waves || !processor.name.length)
    return;
  Arena *arena = arena_new(out->arena);
  Occupancy occupancy =
      processor.cpu ? find_occupancy(arena, flow, processor.cpu, processor.wave_size) : (Occupancy){0};
  put_heading(out, color, "Occupancy");
  put(out, "\n    ");
  put_shown(out, text_of(describe_result(arena, flow, processor, &occupancy)));
  put_char(out, '\n');
  if (occupancy.cut_count)
    put_format(out, "    %s\n", describe_next(arena, flow_machine(flow), &occupancy));
  for (uint32_t i = 0; i < occupancy.cut_count; i++)
    put_cut(out, flow, &occupancy.cuts[i]);
  arena_free(arena);
}
