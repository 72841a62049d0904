#include "read/excerpt/excerpt.h"

#include "read/excerpt/digest.h"
#include "read/excerpt/line_roles.h"
#include "read/excerpt/redaction.h"
#include "read/read.h"
#include "support/buffer.h"
#include "support/map.h"
#include "support/scan.h"

// A text whose doubtful lines are nearly all needed would take a reading for each.
enum { MOST_TRIALS = 600 };

// Doubtful lines that differ only in their numbers and in the names of functions. They stay or go together.
typedef struct {
  bool is_foreign;
  uint32_t word_count;
  bool *hides_word; // NULL while all are shown.
  bool *masks_word; // For a word that a reader needs only as something that it cannot read.
} Shape;

typedef struct {
  Arena *arena, *scratch;
  bool is_whole;
  ARRAY(Text) lines; // With their line breaks, by number.
  const LineRole *roles;
  Id *shape_of; // By line number; NO_ID for one that is in no doubt.
  ARRAY(Shape) shapes;
  bool *hides_shape;
  Id *flag_of_line; // Into the next; NO_ID for a line that goes with its shape. NULL while all do.
  bool *hides_line;
  IdArray digests;        // Of the wanted functions.
  uint32_t checked_count; // A trial reads only so many of them.
  uint32_t trial_count;
  uint32_t function_count; // In the last trial.
} Cutter;

static Text take_word(Text *text) {
  skip_blanks(text);
  return take_while(text, is_not_blank);
}

static Text without_break(Text line) {
  line.length -= last_char(line) == '\n';
  return trim(line);
}

static void put_masked(Buffer *out, Text word) {
  for (uint32_t i = 0; i < word.length; i++) {
    char c = word.start[i];
    put_char(out, (char)(is_upper(c) ? 'X' : is_digit(c) ? '0' : is_lower(c) || c & 0x80 ? 'x' : c));
  }
}

static void put_words(Buffer *out, Text line, const Shape *shape) {
  Text rest = without_break(line);
  bool was_hidden = false;
  for (uint32_t i = 0; rest.length; i++) {
    Text word = take_word(&rest);
    bool is_hidden = shape->hides_word[i] && !(i == 0 && is_listed(word, "# ;"));
    if (!is_hidden || !was_hidden) {
      put(out, i ? " " : "");
      if (is_hidden)
        put(out, "[-]");
      else if (shape->masks_word[i])
        put_masked(out, word);
      else
        put_text(out, word);
    }
    was_hidden = is_hidden;
  }
  put_char(out, '\n');
}

// The text as the shapes now have it.
static Excerpt cut(const Cutter *cutter, Arena *arena) {
  Excerpt excerpt = {0};
  Buffer out = {.arena = arena};
  bool is_shown = true; // Blank lines go with the line before them.
  for (uint32_t number = 1; number < cutter->lines.count; number++) {
    Id shape = cutter->shape_of[number];
    LineRole role = cutter->roles[number];
    const bool *hides_word = shape == NO_ID ? NULL : cutter->shapes.items[shape].hides_word;
    if (role != ROLE_BLANK) {
      is_shown = shape == NO_ID ? role == ROLE_KEPT : !cutter->hides_shape[shape];
      if (cutter->flag_of_line && cutter->flag_of_line[number] != NO_ID)
        is_shown = !cutter->hides_line[cutter->flag_of_line[number]];
      excerpt.lines_left_out += !is_shown || hides_word;
    }
    if (!is_shown)
      continue;
    PUSH(arena, excerpt.origins, number);
    if (hides_word)
      put_words(&out, cutter->lines.items[number], &cutter->shapes.items[shape]);
    else
      put_text(&out, cutter->lines.items[number]);
  }
  buffer_string(&out);
  excerpt.text = buffer_text(&out);
  return excerpt;
}

static const Input *read_quietly(Arena *arena, Text text) {
  return read_input(arena, text, &(Diagnostics){.arena = arena});
}

static const Function *read_function_quietly(Arena *arena, const FunctionSource *source) {
  return read_function(arena, source, (ReadOptions){0}, &(Diagnostics){.arena = arena});
}

static bool has_digest(Arena *parent, const FunctionSource *source, uint32_t digest) {
  Arena *arena = arena_new(parent);
  bool is_same = function_digest(source, read_function_quietly(arena, source)) == digest;
  arena_free(arena);
  return is_same;
}

static bool reads_the_same(Cutter *cutter) {
  cutter->trial_count++;
  arena_clear(cutter->scratch);
  const Input *input = read_quietly(cutter->scratch, cut(cutter, cutter->scratch).text);
  cutter->function_count = input->functions.count;
  if (input->functions.count < cutter->digests.count)
    return false;
  // What is left of unwanted functions may still pass for some.
  uint32_t spare = input->functions.count - cutter->digests.count;
  if (cutter->is_whole && spare)
    return false;
  for (Id wanted = 0, found = 0; wanted < cutter->checked_count; found++)
    if (has_digest(cutter->scratch, &input->functions.items[found], cutter->digests.items[wanted]))
      wanted++;
    else if (spare-- == 0)
      return false;
  return true;
}

// Sets as many of the flags as the readers can do without: all at once, or else half by half.
static void hide_most(Cutter *cutter, bool *hidden, uint32_t count) {
  IdArray ends = {0}; // Of the runs that are still to be tried. Each starts where the one before it ends.
  PUSH(cutter->arena, ends, count);
  for (uint32_t start = 0; start < count && cutter->trial_count < MOST_TRIALS;) {
    uint32_t length = LAST(ends) - start;
    memset(hidden + start, true, length);
    bool is_spared = reads_the_same(cutter);
    memset(hidden + start, is_spared, length);
    if (is_spared || length == 1)
      start = POP(ends);
    else
      PUSH(cutter->arena, ends, start + length / 2);
  }
}

static void hide_words(Cutter *cutter, Shape *shape) {
  shape->hides_word = NEW_ARRAY(cutter->arena, bool, shape->word_count);
  shape->masks_word = NEW_ARRAY(cutter->arena, bool, shape->word_count);
  hide_most(cutter, shape->hides_word, shape->word_count);
  hide_most(cutter, shape->masks_word, shape->word_count);
  if (!memchr(shape->hides_word, true, shape->word_count) &&
      !memchr(shape->masks_word, true, shape->word_count))
    shape->hides_word = NULL;
}

static bool hide_unneeded(Cutter *cutter, uint32_t checked_count) {
  cutter->checked_count = checked_count;
  for (Id i = 0; i < cutter->shapes.count; i++) {
    cutter->hides_shape[i] = false;
    cutter->shapes.items[i].hides_word = NULL;
  }
  hide_most(cutter, cutter->hides_shape, cutter->shapes.count);
  for (Id i = 0; i < cutter->shapes.count; i++)
    if (!cutter->hides_shape[i] && cutter->shapes.items[i].is_foreign)
      hide_words(cutter, &cutter->shapes.items[i]);
  cutter->checked_count = cutter->digests.count;
  return cutter->trial_count < MOST_TRIALS && reads_the_same(cutter);
}

// Tries each doubtful line that is left by itself. Gives whether any could go.
static bool hide_single_lines(Cutter *cutter) {
  IdArray numbers = {0};
  cutter->flag_of_line = new_ids(cutter->arena, cutter->lines.count);
  for (uint32_t number = 1; number < cutter->lines.count; number++)
    if (cutter->shape_of[number] != NO_ID && !cutter->hides_shape[cutter->shape_of[number]]) {
      cutter->flag_of_line[number] = numbers.count;
      PUSH(cutter->arena, numbers, number);
    }
  cutter->hides_line = NEW_ARRAY(cutter->arena, bool, numbers.count);
  hide_most(cutter, cutter->hides_line, numbers.count);
  cutter->flag_of_line = NULL;
  for (uint32_t i = 0; i < numbers.count; i++)
    if (cutter->hides_line[i])
      cutter->shape_of[numbers.items[i]] = NO_ID;
  return numbers.count && memchr(cutter->hides_line, true, numbers.count);
}

// The figures of other functions have the same shapes as those that are needed. A line may be needed only to
// keep another of them apart, so it takes rounds.
static bool hide_lines_of_others(Cutter *cutter) {
  cutter->trial_count = 0;
  while (hide_single_lines(cutter))
    continue;
  return cutter->trial_count < MOST_TRIALS && reads_the_same(cutter);
}

// A record of JSON can hold a whole log on one line, with the code among it.
static bool has_log_in_a_line(const Cutter *cutter, const Excerpt *excerpt) {
  for (uint32_t i = 0; i < excerpt->origins.count; i++) {
    Text line = trim(cutter->lines.items[excerpt->origins.items[i]]);
    if (is_listed(line, "{\"* [{* [\"*") && eat_through(&line, "\\n") && text_find(line, "\\n"))
      return true;
  }
  return false;
}

static Shape shape_of_line(Text line, const NameMap *function_names, Buffer *key) {
  Shape shape = {0};
  for (Text rest = without_break(line); rest.length; shape.word_count++) {
    for (Text word = take_word(&rest); word.length;) {
      Text name = take_while(&word, is_word_char);
      if (name.length && name_map_get(function_names, name) != NO_ID)
        continue;
      for (Text part = name.length ? name : take(&word, 1); part.length; take(&part, 1))
        if (!is_digit(*part.start))
          put_char(key, *part.start);
    }
    put_char(key, ' ');
  }
  return shape;
}

static void find_shapes(Cutter *cutter, const NameMap *function_names) {
  NameMap by_key = name_map(cutter->arena);
  Buffer key = {.arena = cutter->arena};
  cutter->shape_of = new_ids(cutter->arena, cutter->lines.count);
  for (uint32_t number = 1; number < cutter->lines.count; number++) {
    LineRole role = cutter->roles[number];
    if (role != ROLE_FOREIGN && role != ROLE_OPTIONAL)
      continue;
    key.length = 0;
    put_char(&key, role == ROLE_FOREIGN ? 'f' : 'o');
    Shape shape = shape_of_line(cutter->lines.items[number], function_names, &key);
    shape.is_foreign = role == ROLE_FOREIGN;
    Id known = name_map_get(&by_key, buffer_text(&key));
    if (known == NO_ID) {
      known = cutter->shapes.count;
      name_map_set(&by_key, (Text){text_to_string(cutter->arena, buffer_text(&key)), (uint32_t)key.length},
                   known);
      PUSH(cutter->arena, cutter->shapes, shape);
    }
    cutter->shape_of[number] = known;
  }
  cutter->hides_shape = NEW_ARRAY(cutter->arena, bool, cutter->shapes.count);
}

// Which functions a verdict on this one rests on: itself, and all that it calls after the same pass.
static bool *with_callees(Cutter *cutter, const Input *input, Id only) {
  const FunctionSource *sources = input->functions.items;
  bool *is_wanted = NEW_ARRAY(cutter->arena, bool, input->functions.count);
  NameMap called = name_map(cutter->arena);
  name_map_set(&called, sources[only].name, only);
  IdArray waiting = {0};
  PUSH(cutter->arena, waiting, only);
  while (waiting.count) {
    Id index = POP(waiting);
    is_wanted[index] = true;
    arena_clear(cutter->scratch);
    const Function *function = read_function_quietly(cutter->scratch, &sources[index]);
    for (Id i = 0; function && i < function->instructions.count; i++) {
      Text callee = function->instructions.items[i].callee;
      if (!callee.length || name_map_get(&called, callee) != NO_ID)
        continue;
      name_map_set(&called, text_of(text_to_string(cutter->arena, callee)), index);
      for (Id other = 0; other < input->functions.count; other++)
        if (text_equal(sources[other].name, callee) && text_equal(sources[other].pass, sources[only].pass))
          PUSH(cutter->arena, waiting, other);
    }
  }
  return is_wanted;
}

static void sort_lines(Cutter *cutter, const Input *input, Id only) {
  const bool *is_wanted = cutter->is_whole ? NULL : with_callees(cutter, input, only);
  LineRoles *roles = line_roles_new(cutter->arena, input, cutter->lines.count - 1);
  NameMap names = name_map(cutter->arena);
  for (Id i = 0; i < input->functions.count; i++) {
    if (is_wanted && !is_wanted[i])
      continue;
    const FunctionSource *source = &input->functions.items[i];
    arena_clear(cutter->scratch);
    const Function *function = read_function_quietly(cutter->scratch, source);
    want_function(roles, source, function);
    PUSH(cutter->arena, cutter->digests, function_digest(source, function));
    name_map_set(&names, source->name, i);
  }
  cutter->roles = settle_roles(roles, cutter->is_whole);
  find_shapes(cutter, &names);
}

static bool is_within_line(char c) {
  return c != '\n' && c != '\r';
}

// As the readers number them: a progress bar ends its lines with a bare carriage return.
static void split_lines(Cutter *cutter, Text text) {
  PUSH(cutter->arena, cutter->lines, (Text){0});
  while (text.length) {
    Text line = take_while(&text, is_within_line);
    line.length += eat_char(&text, '\r');
    line.length += eat_char(&text, '\n');
    PUSH(cutter->arena, cutter->lines, line);
  }
}

const Excerpt *find_excerpt(Arena *arena, Text text, Id only) {
  Cutter cutter = {arena, arena_new(arena), .is_whole = only == NO_ID};
  Text redacted = redact(arena, text);
  const Input *input = read_quietly(arena, redacted);
  if (!input->functions.count || (!cutter.is_whole && only >= input->functions.count))
    return NULL;
  split_lines(&cutter, redacted);
  sort_lines(&cutter, input, only);
  cutter.function_count = input->functions.count;
  // Reading is what takes the time, and what the first function needs is mostly enough for all.
  bool is_sound = (cutter.is_whole && !cutter.shapes.count) || hide_unneeded(&cutter, 1) ||
                  (cutter.digests.count > 1 && hide_unneeded(&cutter, cutter.digests.count));
  if (!is_sound || (!cutter.is_whole && !hide_lines_of_others(&cutter)))
    return NULL;
  Excerpt *excerpt = NEW(arena, Excerpt);
  *excerpt = cut(&cutter, arena);
  excerpt->function_count = cutter.function_count;
  excerpt->is_redacted = !text_equal(text, redacted);
  return has_log_in_a_line(&cutter, excerpt) ? NULL : excerpt;
}
