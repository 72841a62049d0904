// libFuzzer's target: reads a text, and asks every query about it.
#include "query/request.h"
#include "quiet_host.h"
#include "support/scan.h"

#include <stdlib.h>

typedef struct {
  volatile char last_byte;
  Text input;
} Context;

// The input stands for its own sources and for Triton's IR too, so that their readers are tried.
static size_t on_read_file(void *context, const NuSession *session, const NuFile *file, char *out,
                           size_t room) {
  (void)session;
  (void)file;
  Text input = ((Context *)context)->input;
  if (room && room >= input.length)
    memcpy(out, input.start, input.length);
  return input.length;
}

// Reading each byte lets the sanitizer check that it may be read.
static void on_write(void *context, const char *bytes, size_t length) {
  for (size_t i = 0; i < length; i++)
    ((Context *)context)->last_byte = bytes[i];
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

enum { SMALL_NUMBERS = 12, LARGEST_LIMIT = 16 };

// Takes the next choice, below `count`.
static uint32_t choose(uint64_t *state, uint32_t count) {
  *state = *state * 6364136223846793005U + 1;
  return (uint32_t)(*state >> 33) % count;
}

static const char *choose_word(Arena *arena, uint64_t *state, const char *list) {
  ARRAY(Text) words = {0};
  for (Text rest = text_of(list); rest.length; eat_char(&rest, ' '))
    PUSH(arena, words, take_until(&rest, ' '));
  return words.count ? text_to_string(arena, words.items[choose(state, words.count)]) : "";
}

// Mostly one that the query will answer.
static const char *choose_value(Arena *arena, uint64_t *state, const Parameter *parameter) {
  if (parameter->example && choose(state, 2))
    return parameter->example;
  switch (parameter->kind) {
  case PARAMETER_FLAG:
    return choose(state, 2) ? "1" : "0";
  case PARAMETER_NUMBER:
  case PARAMETER_NUMBERS:
    return format_string(arena, "%u",
                         parameter->least + (choose(state, 4) ? 0 : choose(state, SMALL_NUMBERS)));
  case PARAMETER_CHOICE:
    return choose_word(arena, state, parameter->choices);
  case PARAMETER_LIMITS: {
    const char *bank = BANK_NAMES[choose(state, BANK_NAME_COUNT)];
    return format_string(arena, "%s=%u", bank, 1 + choose(state, LARGEST_LIMIT));
  }
  default:
    return choose(state, 8) ? parameter->example : "1";
  }
}

static NuRequest choose_request(Arena *arena, uint64_t *state, const Query *query) {
  ARRAY(const char *) arguments = {0};
  const Parameter *parameter;
  for (size_t i = 0; (parameter = parameter_at(query, i)); i++) {
    const char *value =
        parameter->required || choose(state, 2) ? choose_value(arena, state, parameter) : NULL;
    if (value)
      PUSH(arena, arguments, format_string(arena, "%s=%s", parameter->name, value));
  }
  return (NuRequest){query->name, arguments.items, arguments.count, NULL};
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  Context context = {.input = {(const char *)bytes, (uint32_t)length}};
  NuHost host = {&context,
                 on_write,
                 on_diagnostic,
                 ignore_progress,
                 stopped_clock,
                 on_out_of_memory,
                 .read_file = on_read_file};
  Arena *arena = arena_new_root(&host);
  char *text = NEW_ARRAY(arena, char, length + 1);
  // The arguments follow from the text, so that an input is plain MIR and a fault comes back with it.
  uint64_t hash = 0;
  for (size_t i = 0; i < length; i++) {
    text[i] = (char)bytes[i];
    hash = (hash ^ bytes[i]) * 0x100000001b3;
  }

  NuSession *session = nu_open(&host, text, length);
  for (size_t index = 0; query_at(index); index++) {
    NuRequest request = choose_request(arena, &hash, query_at(index));
    nu_ask(session, &request);
  }
  nu_close(session);
  arena_free(arena);
  return 0;
}
