// libFuzzer's target: reads a text, and asks every query about it.
#include "query/request.h"
#include "quiet_host.h"

#include <stdlib.h>

// Reading each byte lets the sanitizer check that it may be read.
static void on_write(void *context, const char *bytes, size_t length) {
  for (size_t i = 0; i < length; i++)
    *(volatile char *)context = bytes[i];
}

static void on_diagnostic(void *context, const NuDiagnostic *diagnostic) {
  if (!diagnostic->message[0] || (diagnostic->column && !diagnostic->line))
    abort();
  on_write(context, diagnostic->message, strlen(diagnostic->message));
  if (diagnostic->command)
    on_write(context, diagnostic->command, strlen(diagnostic->command));
}

// No input of the fuzzer's sizes has a right to this.
static void on_out_of_memory(void *context) {
  (void)context;
  abort();
}

// Takes the next choice, below `count`, from the bits that are left.
static uint32_t choose(uint64_t *bits, uint32_t count) {
  uint32_t choice = (uint32_t)(*bits % count);
  *bits /= count;
  return choice;
}

// A query ignores the arguments of others, so one list serves all.
static const char *const *choose_arguments(Arena *arena, uint64_t bits, size_t *count) {
  static const char *const models[] = {"auto", "auto", "graphics", "compute", "exact"};
  static const char *const switches[] = {"count-phis",     "forward-only", "precise-use-modeling",
                                         "distance-cache", "verbose",      "use-preheader-model",
                                         "def-to-use",     "backwards",    "color"};
  ARRAY(const char *) arguments = {0};
  static const char *const fixed[] = {"index=0", "before=0", "first=0", "count=64"};
  for (size_t i = 0; i < COUNT_OF(fixed); i++)
    PUSH(arena, arguments, fixed[i]);
  for (size_t i = 0; i < COUNT_OF(switches); i++)
    PUSH(arena, arguments, format_string(arena, "%s=%u", switches[i], choose(&bits, 2)));
  PUSH(arena, arguments, format_string(arena, "model=%s", models[choose(&bits, COUNT_OF(models))]));
  PUSH(arena, arguments, format_string(arena, "after=%u", choose(&bits, 2)));
  PUSH(arena, arguments, format_string(arena, "row=%u", choose(&bits, 12)));
  PUSH(arena, arguments, format_string(arena, "register=%u", choose(&bits, 8)));
  uint32_t budget = 1 + choose(&bits, 16);
  PUSH(arena, arguments,
       format_string(arena, "budget=vgpr=%u,sgpr=%u,agpr=%u,reg=%u", budget, budget, budget, budget));
  if (choose(&bits, 2))
    PUSH(arena, arguments, "cpu=gfx90a");
  *count = arguments.count;
  return arguments.items;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  char last_byte = 0;
  NuHost host = {&last_byte, on_write, on_diagnostic, ignore_progress, stopped_clock, on_out_of_memory};
  Arena *arena = arena_new_root(&host);
  char *text = NEW_ARRAY(arena, char, length + 1);
  // The arguments follow from the text, so that an input is plain MIR and a fault comes back with it.
  uint64_t hash = 0;
  for (size_t i = 0; i < length; i++) {
    text[i] = (char)bytes[i];
    hash = (hash ^ bytes[i]) * 0x100000001b3;
  }
  NuRequest request = {0};
  request.arguments = choose_arguments(arena, hash >> 16, &request.argument_count);

  NuSession *session = nu_open(&host, text, length);
  for (size_t index = 0; query_at(index); index++) {
    request.query = query_at(index)->name;
    nu_ask(session, &request);
  }
  nu_close(session);
  arena_free(arena);
  return 0;
}
