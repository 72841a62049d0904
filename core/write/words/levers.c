#include "write/words/levers.h"

#include "support/grammar.h"
#include "support/scan.h"
#include "write/words/fill.h"
#include "write/words/waves.h"

static const char *either(const char *own, const char *general) {
  return own ? own : general;
}

static Wording wording_of(const Lever *lever, SourceLanguage language) {
  Wording own = lever->words[language], general = lever->words[SOURCE_UNKNOWN];
  return (Wording){either(own.as_cause, general.as_cause), either(own.to_set, general.to_set),
                   either(own.to_remove, general.to_remove)};
}

static void put_filled(Buffer *out, const char *pattern, Change change) {
  Text rest = text_of(pattern);
  for (put_text(out, take_until(&rest, '{')); eat(&rest, "{}"); put_text(out, take_until(&rest, '{')))
    if (change.word.length)
      put_text(out, change.word);
    else
      put_integer(out, change.value);
}

bool put_limit_cause(Buffer *out, const Verdict *verdict) {
  RegisterLimit limit = binding_limit(verdict);
  const Lever *lever = limit.cause.lever;
  if (!lever)
    return false;
  bool is_callees = verdict->stated->callable || limit.room < verdict->files[0].limit.room;
  if (is_callees && lever != &HARDWARE_LEVER) {
    put(out, "not being inlined, as it must then suit whatever may call it");
    return true;
  }
  put_filled(out, wording_of(lever, verdict->launch.language).as_cause, limit.cause);
  return true;
}

static void put_changes(Buffer *out, const Verdict *verdict, const Try *try) {
  for (uint32_t i = 0; i < try->count; i++) {
    Change change = try->changes[i];
    Wording words = wording_of(change.lever, verdict->launch.language);
    put(out, i ? ", and " : "");
    put_filled(out, !change.value && words.to_remove ? words.to_remove : words.to_set, change);
  }
}

void put_try(Buffer *out, const Verdict *verdict, const Try *try) {
  put_changes(out, verdict, try);
  if (verdict->advice.kind == ADVICE_MORE_WAVES || verdict->advice.kind == ADVICE_LAUNCH)
    return;
  if (try->limit > verdict->limit.value)
    put_format(out, ", which raises the limit to %u%s", try->limit, try->stays_tight ? ", still tight" : "");
  else if (try->changes[0].lever == &TILE_LEVER && verdict->widest_line.line)
    put_format(out, " (%s holds %u)", source_line_label(out->arena, verdict->widest_line),
               verdict->widest_line_size);
}

void put_advice(Buffer *out, const Verdict *verdict) {
  const Advice *advice = &verdict->advice;
  if (!advice->try_count)
    return;
  if (advice->kind == ADVICE_MORE_WAVES) {
    put(out, "For ");
    put_waves(out, verdict, advice->goal.waves.resident);
  } else {
    put(out, advice->kind == ADVICE_LAUNCH ? "To launch it" : "To make room");
  }
  put(out, " (untried): ");
  for (uint32_t i = 0; i < advice->try_count; i++) {
    put(out, i ? "; or " : "");
    put_try(out, verdict, &advice->tries[i]);
  }
  put_char(out, '.');
}
