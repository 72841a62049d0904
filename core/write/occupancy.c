// Occupancy as JSON and as terminal text.
#include "analysis/occupancy.h"

#include "write/budget.h"
#include "write/text/cells.h"
#include "write/values.h"

enum { MOST_STRETCHES_LISTED = 3 };

typedef struct {
  Text name;
  const Cpu *cpu; // NULL when there is no occupancy to give.
  uint32_t wave_size;
} Target;

static Target choose_target(const Function *function, const BudgetOptions *options) {
  Target target = {.name = options->cpu ? text_of(options->cpu) : function->cpu};
  target.cpu = function->amdgpu ? find_cpu(target.name) : NULL;
  uint32_t wanted = options->wave_size ? options->wave_size : function->wave_size;
  target.wave_size = target.cpu && target.cpu->has_wave32 && wanted != 64 ? 32 : 64;
  return target;
}

static const char *describe_result(Arena *arena, const Flow *flow, Target target,
                                   const Occupancy *occupancy) {
  if (!flow->function->amdgpu)
    return "Occupancy is known for AMDGPU only.";
  if (!target.name.length)
    return "The input names no CPU. Choose one to see the occupancy.";
  if (!target.cpu)
    return format_string(arena, "The occupancy of %.*s is not known. Choose another CPU.",
                         TEXT_ARGS(target.name));
  uint32_t vgprs = flow->pressure.peaks[BANK_VGPR].need, agprs = flow->pressure.peaks[BANK_AGPR].need;
  Buffer text = {.arena = arena};
  put_format(&text, "At most %u wave%s per SIMD on %s (wave%u), with %u VGPR%s", occupancy->waves,
             plural(occupancy->waves), target.cpu->name, target.wave_size, vgprs, plural(vgprs));
  if (agprs)
    put_format(&text, " and %u AGPR%s%s", agprs, plural(agprs),
               target.cpu->agprs == AGPRS_NONE ? ", which this CPU lacks" : "");
  put(&text, ". This is an upper bound.");
  if (!occupancy->fits)
    put(&text, " The allocator must spill, since a wave can address only 256 of a kind.");
  return buffer_string(&text);
}

static const char *describe_next(Arena *arena, const Occupancy *occupancy) {
  Buffer text = {.arena = arena};
  for (uint32_t i = 0; i < occupancy->cut_count; i++) {
    const Cut *cut = &occupancy->cuts[i];
    put_format(&text, "%s%u %s%s fewer", i ? " and " : "", cut->fewer, bank_title(cut->bank),
               plural(cut->fewer));
  }
  put_format(&text, " gives %u wave%s%s.", occupancy->next_waves, plural(occupancy->next_waves),
             occupancy->fits ? "" : " without spilling");
  return buffer_string(&text);
}

static void json_cut(Json item, const Flow *flow, const Cut *cut) {
  json_string(item, "bank", bank_name(cut->bank));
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

static void json_occupancy_members(Json object, const Flow *flow, Target target) {
  Occupancy occupancy = target.cpu ? find_occupancy(object.arena, flow, target.cpu, target.wave_size)
                                   : (Occupancy){.fits = true};
  json_text_or_null(object, "cpu", target.name);
  json_id(object, "waveSize", target.cpu ? target.wave_size : NO_ID);
  json_id(object, "waves", target.cpu ? occupancy.waves : NO_ID);
  json_string(object, "message", describe_result(object.arena, flow, target, &occupancy));
  json_id(object, "vgprs", flow->pressure.peaks[BANK_VGPR].need);
  json_id(object, "agprs", flow->pressure.peaks[BANK_AGPR].need);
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
  json_string(next, "message", describe_next(object.arena, &occupancy));
  Json cuts = json_array(next, "cuts");
  for (uint32_t i = 0; i < occupancy.cut_count; i++)
    json_cut(json_object(cuts, NULL), flow, &occupancy.cuts[i]);
}

void json_occupancy(Json function, const Flow *flow, const BudgetOptions *options) {
  Target target = choose_target(flow->function, options);
  if (target.cpu)
    json_occupancy_members(json_object(function, "occupancy"), flow, target);
}

void write_occupancy(Buffer *out, const Flow *flow, const BudgetOptions *options) {
  Json object = json_new_object(out->arena);
  json_occupancy_members(object, flow, choose_target(flow->function, options));
  Json cpus = json_array(object, "cpus");
  for (const Cpu *cpu = CPUS; cpu->name[0] && flow->function->amdgpu; cpu++) {
    static const Id sizes[] = {32, 64};
    Json item = json_object(cpus, NULL);
    json_string(item, "name", cpu->name);
    json_ids(item, "waveSizes", cpu->has_wave32 ? (Ids){sizes, 2} : (Ids){sizes + 1, 1});
  }
  put_json(out, object);
}

static void put_cut(Buffer *out, const Flow *flow, const Cut *cut) {
  put_format(out, "    %u stretch%s over %u %ss%s:\n", cut->stretch_count,
             cut->stretch_count == 1 ? " is" : "es are", cut->limit, bank_title(cut->bank),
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

void put_occupancy_section(Buffer *out, const Flow *flow, const BudgetOptions *options, bool color) {
  Target target = choose_target(flow->function, options);
  if (!flow->function->amdgpu || !target.name.length)
    return;
  Arena *arena = arena_new(out->arena);
  Occupancy occupancy =
      target.cpu ? find_occupancy(arena, flow, target.cpu, target.wave_size) : (Occupancy){0};
  put_heading(out, color, "Occupancy");
  put(out, "\n    ");
  put_shown(out, text_of(describe_result(arena, flow, target, &occupancy)));
  put_char(out, '\n');
  if (occupancy.cut_count)
    put_format(out, "    %s\n", describe_next(arena, &occupancy));
  for (uint32_t i = 0; i < occupancy.cut_count; i++)
    put_cut(out, flow, &occupancy.cuts[i]);
  arena_free(arena);
}
