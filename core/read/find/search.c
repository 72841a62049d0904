#include "read/find/search.h"

#include "read/paste/marks.h"

Search *search_new(Arena *arena, const Source *source, const InputLanguage *language, Reading reading) {
  Search *search = NEW(arena, Search);
  Lines lines = source_lines(source);
  *search = (Search){arena,          arena_new(arena), source,
                     language,       reading,          NEW(arena, Hints),
                     .lines = lines, .gap = lines,     .open_function = NO_ID};
  return search;
}

Margin margin_before(const Search *search, Text line, const char *start, Lines after) {
  // Wrapping puts lines without the prefix between those with it.
  enum { MOST_LINES_TRIED = 8, LEAST_WRAPPED = 32 };
  Margin margin = learn_margin(text_between(line.start, start), reads_discarded(search));
  // A prompt or a few words may stand before the first line alone.
  Line next;
  for (uint32_t tried = 0; margin.sample.length && tried < MOST_LINES_TRIED && next_line(&after, &next);) {
    margin.steady = has_sample(&margin, next.text);
    // A blank line may have only the start of the prefix.
    if (!margin.steady && !trim(without_sample(&(Margin){margin.sample, .steady = true}, next.text)).length)
      continue;
    if (margin.steady || line.length < LEAST_WRAPPED)
      break;
    line = next.text;
    tried++;
  }
  return margin;
}

bool comments_out(const Search *search, Text before) {
  if (reads_discarded(search) && is_listed(trim(before), "# ;"))
    return false;
  eat_through(&before, "# |"); // So lit quotes what a command printed.
  return text_has(before, ';') || text_find(before, "# ") || text_find(before, "CHECK") ||
         text_find(before, "@@ ");
}

// Counts the lines of the gap that are skipped, other than those that LLVM puts around functions.
static void close_gap(Search *search, Lines stop, const Margin *margin) {
  Lines lines = lines_before(search->gap, stop);
  for (Line line; next_line(&lines, &line);) {
    Content content = line_content(margin, line.text);
    Text text = content.text;
    // What follows a banner, up to the next machine function, is IR.
    if (text_has(text, '*') && text_find(text, "*** IR Dump "))
      break;
    // Triton ends its MIR with a heading that has nothing under it.
    if (content.removed || !text.length || is_comment(text) || is_listed(text, "--- ...") ||
        text_starts_with(text, "========== SCHEDULING DAG"))
      continue;
    Position position = position_in_line(search->source, &line, text.start);
    tally(&search->skipped, position);
    if (is_fence(text))
      search->open_function = NO_ID;
    arena_clear(search->scratch);
    if (!search->language->is_instruction(search->scratch, text))
      continue;
    tally(&search->skipped_code, position);
    if (search->open_function != NO_ID)
      search->input.functions.items[search->open_function].lines_beside++;
  }
  search->open_function = NO_ID;
}

void claim(Search *search, Lines start, const Margin *margin, Text prefix) {
  close_gap(search, start, margin);
  search->gap = search->lines;
  search->last_end = search->lines.next;
  if (!search->first_start)
    search->first_start = start.next;
  prefix = trim(prefix);
  if (!search->first_prefix.length && !is_slot_index(prefix))
    search->first_prefix = prefix;
  PUSH(search->arena, search->claims, (Claim){start, *margin});
}

void add_function(Search *search, FunctionSource function, bool open) {
  if (!function.name.length)
    function.name = text_of(++search->fragment_count == 1
                                ? "fragment"
                                : format_string(search->arena, "fragment-%u", search->fragment_count));
  function.search = search;
  search->open_function = open ? search->input.functions.count : NO_ID;
  PUSH(search->arena, search->input.functions, function);
}

void finish_search(Search *search) {
  if (search->input.functions.count)
    close_gap(search, (Lines){.next = text_end(search->source->text)}, &LAST(search->claims).margin);
}
