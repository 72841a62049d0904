#include "query/phases.h"
#include "llvm/model/furthest.h"

typedef enum { PHASE_READ, PHASE_FLOW, PHASE_DISTANCES, PHASE_WRITE, PHASE_COUNT } Phase;

typedef struct {
  const NuHost *host;
  double latest, seconds[PHASE_COUNT];
} Stopwatch;

// Gives the time since the last call, and adds it to the phase.
static double end_phase(Stopwatch *watch, Phase phase) {
  double now = watch->host->seconds(watch->host->context, NU_CLOCK_WALL), taken = now - watch->latest;
  watch->seconds[phase] += taken;
  watch->latest = now;
  return taken;
}

static void sweep_only(Arena *arena, const Flow *flow, LlvmSwitches switches) {
  Sweep *sweep = sweep_new(arena, flow, switches);
  FurthestFinder finder = {.sweep = sweep};
  for (Id instruction = 0; instruction < flow->function->instructions.count; instruction++)
    if (!flow->function->instructions.items[instruction].bundled) {
      sweep_to(sweep, instruction);
      furthest_register(&finder);
      furthest_part(&finder);
    }
}

void time_phases(Request *request, LlvmJsonOptions options) {
  Stopwatch watch = {.host = arena_host(request->arena)};
  watch.latest = watch.host->seconds(watch.host->context, NU_CLOCK_WALL);
  const Input *input = session_input(request->session);
  for (Id index = 0; index < input->functions.count; index++) {
    Arena *arena = arena_new(request->arena);
    const Function *function =
        read_function(arena, &input->functions.items[index], (ReadOptions){0}, request->diagnostics);
    end_phase(&watch, PHASE_READ);
    const Flow *flow = function ? flow_new(arena, function, request->diagnostics) : NULL;
    bool suits_llvm = flow && !llvm_objection(arena, flow).reason;
    end_phase(&watch, PHASE_FLOW);
    if (suits_llvm) {
      // The writer sweeps as it goes, so its own time is what it takes beyond a bare sweep.
      sweep_only(arena, flow, options.switches);
      watch.seconds[PHASE_WRITE] -= end_phase(&watch, PHASE_DISTANCES);
      put_llvm_json(&(Buffer){.arena = arena}, flow, options, request->diagnostics);
      end_phase(&watch, PHASE_WRITE);
    }
    arena_free(arena);
  }
  put_format(request->out, "{\"read\":%f,\"flow\":%f,\"distances\":%f,\"write\":%f}",
             watch.seconds[PHASE_READ], watch.seconds[PHASE_FLOW], watch.seconds[PHASE_DISTANCES],
             MAX(watch.seconds[PHASE_WRITE], 0));
}
