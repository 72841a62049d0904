#include "write/words/advice.h"

#include "support/grammar.h"
#include "write/words/fill.h"

static void put_workgroup_change(Buffer *out, const Verdict *verdict) {
  uint32_t threads = verdict->advice.launch.most_threads;
  put_format(out, "launch at most %u threads and say so with ", threads);
  if (verdict->setting.language == SOURCE_HIP)
    put_format(out, "__launch_bounds__(%u)", threads);
  else if (verdict->setting.language == SOURCE_OPENCL)
    put_format(out, "__attribute__((amdgpu_flat_work_group_size(1, %u)))", threads);
  else
    put_format(out, "\"amdgpu-flat-work-group-size\"=\"1,%u\" (in HIP, __launch_bounds__(%u))", threads,
               threads);
}

static void put_waves_change(Buffer *out, const Verdict *verdict) {
  uint32_t waves = verdict->advice.launch.least_waves;
  SourceLanguage language = verdict->setting.language;
  if (language == SOURCE_TRITON) {
    put_format(out, "set waves_per_eu=%u", waves);
    return;
  }
  put(out, waves ? "lower " : "remove ");
  put(out, language == SOURCE_HIP      ? "amdgpu_waves_per_eu (or the second number of __launch_bounds__)"
           : language == SOURCE_OPENCL ? "amdgpu_waves_per_eu"
                                       : "\"amdgpu-waves-per-eu\"");
  if (waves)
    put_format(out, " to %u", waves);
}

static void put_changes(Buffer *out, const Verdict *verdict) {
  const Launch *before = &verdict->setting.launch, *after = &verdict->advice.launch;
  size_t start = out->length;
  if (after->least_waves != before->least_waves)
    put_waves_change(out, verdict);
  if (after->most_threads != before->most_threads) {
    put(out, out->length > start ? ", and " : "");
    put_workgroup_change(out, verdict);
  }
  if (after->dynamic_block != before->dynamic_block)
    put_format(out, "%s%s", out->length > start ? ", and " : "",
               after->dynamic_block ? "set \"amdgpu-dynamic-vgpr-block-size\"=\"32\""
                                    : "turn dynamic VGPRs off");
  if (after->vgpr_request != before->vgpr_request)
    put_format(out, "%sremove amdgpu-num-vgpr", out->length > start ? ", and " : "");
  if (after->most_agprs != before->most_agprs)
    put_format(out, "%sremove amdgpu-agpr-alloc", out->length > start ? ", and " : "");
}

static void put_raised_cap(Buffer *out, const Verdict *verdict) {
  const Advice *advice = &verdict->advice;
  put(out, "To make room, ");
  put_changes(out, verdict);
  put_format(out, ": the cap becomes %u, at ", advice->cap);
  put_counted(out, advice->waves, "wave");
  put(out, advice->stays_tight ? " per SIMD, which is still tight." : " per SIMD.");
}

static void put_cut(Buffer *out, const Verdict *verdict) {
  const Advice *advice = &verdict->advice;
  put(out, advice->avoids_agprs ? "To fit without AGPRs" : "To fit with room to spare");
  put_format(out, ", cut %u of the %u", advice->fewer_vgprs, verdict->demand);
  if (verdict->widest_line.line)
    put_format(out, " (%s holds %u)", source_line_label(out->arena, verdict->widest_line),
               verdict->widest_line_size);
  put(out, ": ");
  if (verdict->setting.language != SOURCE_TRITON)
    put(out, verdict->blame == BLAME_LOOP ? "give each thread a smaller tile."
                                          : "give each thread a smaller tile, or unroll less.");
  else if (advice->doubled_warps)
    put_format(out, "use smaller block sizes, or try num_warps=%u.", advice->doubled_warps);
  else
    put(out, "use smaller block sizes.");
}

static void put_more_waves(Buffer *out, const Verdict *verdict) {
  const Advice *advice = &verdict->advice;
  put_format(out, "For %u waves, ", advice->waves);
  if (advice->fewer_vgprs) {
    put_format(out, "use %u fewer VGPR%s, %u in all", advice->fewer_vgprs, plural(advice->fewer_vgprs),
               verdict->usage.vgprs - advice->fewer_vgprs);
  } else if (advice->fewer_sgprs) {
    put_format(out, "use %u fewer SGPR%s", advice->fewer_sgprs, plural(advice->fewer_sgprs));
  } else if (advice->launch.lds != verdict->setting.launch.lds) {
    put_format(out, "cut its %s to %u bytes",
               verdict->setting.language == SOURCE_HIP      ? "__shared__ memory"
               : verdict->setting.language == SOURCE_OPENCL ? "__local memory"
                                                            : "LDS",
               advice->launch.lds);
    put(out,
        verdict->setting.language == SOURCE_TRITON ? ", with a lower num_stages or smaller block sizes" : "");
  } else {
    put_waves_change(out, verdict);
  }
  put_char(out, '.');
}

void put_advice(Buffer *out, const Verdict *verdict) {
  if (verdict->advice.kind == ADVICE_RAISE_CAP)
    put_raised_cap(out, verdict);
  else if (verdict->advice.kind == ADVICE_FEWER_REGISTERS)
    put_cut(out, verdict);
  else
    put_more_waves(out, verdict);
}
