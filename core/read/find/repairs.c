#include "read/find/repairs.h"

#include "read/paste/marks.h"
#include "read/paste/wrapped.h"
#include "support/grammar.h"

// A larger text is a file, and no report with fenced blocks.
enum { LONGEST_WITH_FENCES = 1 << 20, LONGEST_QUOTE = 40 };

static const char AVOID_WRAPPING[] = "give the file that the compiler wrote, or copy it without wrapping";

// Moves past the next fence, and gives the lines before it.
static Lines take_passage(Lines *lines) {
  Lines passage = *lines;
  Line line;
  while (lines->source->text.length <= LONGEST_WITH_FENCES && lines->next < lines->end) {
    skip_to_line_with(lines, '`');
    Lines here = *lines;
    if (next_line(lines, &line) && text_find(line.text, "```"))
      return lines_before(passage, here);
  }
  lines->next = lines->end;
  return passage;
}

Source *unwrap_searched(const Search *search) {
  // Restored breaks were guesses, and are made again afterwards. Offsets are the same without them.
  Source *source = NEW(search->arena, Source);
  *source = *search->source;
  source->text.start = source->unbroken;
  bool restored = source->text.start != search->source->text.start;

  ARRAY(Passage) passages = {0};
  const Claim *claims = search->claims.items;
  uint32_t next = 0;
  for (Lines rest = source_lines(source); rest.next < rest.end;) {
    Passage passage = {take_passage(&rest), .shape = search->language->shape};
    passage.code = passage.lines;
    uint32_t first = next;
    while (next < search->claims.count &&
           claims[next].code.next - search->source->text.start <= passage.lines.end - source->text.start)
      next++;
    if (first < next) {
      // An IR section is a claim without code.
      const Claim *claimed =
          &claims[first + (first + 1 < next && claims[first].code.next == claims[first].code.end)];
      passage.margin = claimed->margin;
      if (!restored && claimed->code.next >= passage.lines.next)
        passage.code = claimed->code;
      passage.code.source = source;
    }
    if (first < next || !search->claims.count)
      PUSH(search->arena, passages, passage);
  }
  return join_wrapped_lines(search->arena, source, passages.items, passages.count);
}

void diagnose_search(const Search *search, Diagnostics *diagnostics) {
  const Source *source = search->source;
  if (source->first_noise.line)
    diagnose(
        diagnostics, NU_NOTE, source->first_noise,
        "colour codes, special spaces and other marks of a terminal or a web page are read as plain text");
  Text prefix = search->first_prefix;
  if (prefix.length)
    diagnose(diagnostics, NU_NOTE, position_in_source(source, prefix.start),
             "what stands before the code on each line, such as '%.*s', is ignored",
             (int)MIN(prefix.length, LONGEST_QUOTE), prefix.start);
  if (source->unbroken != source->text.start)
    diagnose(diagnostics, NU_NOTE, position_in_source(source, search->first_start),
             "line breaks were lost here, and are assumed where the syntax calls for them");
  if (source->wrapped.count)
    diagnose(diagnostics, NU_NOTE, source->wrapped.items[0].first_joined,
             "this line seems to be wrapped; it and those like it are read together with the next");
  uint32_t count = search->skipped.count;
  if (count > search->skipped_code.count)
    diagnose(diagnostics, NU_NOTE, search->skipped.first,
             "skipped %u line%s outside the machine code, starting here", count, plural(count));
  count = search->skipped_code.count;
  if (count)
    diagnose(diagnostics, NU_WARNING, search->skipped_code.first,
             "skipped %u line%s that look%s like code but stand%s outside any function, starting here", count,
             plural(count), count == 1 ? "s" : "", count == 1 ? "s" : "");
  if (search->cut_heading.line)
    diagnose(diagnostics, NU_WARNING, search->cut_heading, "this dump is cut off before any of its code");
}

static const WrappedPassage *wrapped_passage(const FunctionSource *function) {
  const Source *source = function->search->source;
  uint32_t low = COUNT_BELOW(source->wrapped, last_line, function->first_line);
  bool overlaps = low < source->wrapped.count && source->wrapped.items[low].first_line <= function->last_line;
  return overlaps ? &source->wrapped.items[low] : NULL;
}

static Position first_doubt(const FunctionSource *function) {
  Ids doubts = {function->search->source->doubts.items, function->search->source->doubts.count};
  uint32_t i = ids_lower_bound(doubts, function->first_line);
  return i < doubts.count && doubts.items[i] <= function->last_line ? (Position){doubts.items[i], 1}
                                                                    : (Position){0};
}

// The parser's error, or else its first warning.
static NuDiagnostic worst_of(const Diagnostics *said, const WrappedPassage *passage) {
  NuDiagnostic worst = {NU_NOTE, passage->first_joined.line, passage->first_joined.column};
  for (uint32_t i = 0; i < said->list.count; i++)
    if (said->list.items[i].severity > worst.severity)
      worst = said->list.items[i];
  return worst;
}

static void refuse(Diagnostics *said, Position position, const char *fault) {
  *said = (Diagnostics){.arena = said->arena};
  diagnose(said, NU_ERROR, position, "%s; %s", fault, AVOID_WRAPPING);
}

// A piece that is skipped takes the end of its instruction with it, so here no loss is a mere warning.
static bool survived_wrapping(const FunctionSource *source, const Function *function, Diagnostics *said) {
  const WrappedPassage *passage = wrapped_passage(source);
  if (!passage)
    return function != NULL;
  Position position = first_doubt(source);
  const char *fault = "it cannot be told where this line ends";
  if (passage->narrow) {
    refuse(said, passage->first_joined,
           "the text is wrapped too narrowly for its lines to be put together again");
    return false;
  }
  // A piece may have passed for the end of a function, and cut it in two.
  Position stray = source->search->skipped_code.first;
  if (!position.line && stray.line >= passage->first_line && stray.line <= passage->last_line) {
    position = stray;
    fault = "this code cannot be joined to a function";
  }
  if (!position.line) {
    if (function && !function->lost_lines)
      return true;
    NuDiagnostic worst = worst_of(said, passage);
    position = (Position){worst.line, worst.column};
    fault = function ? "some lines cannot be put together again"
                     : format_string(said->arena, "that may be the cause of this: %s", worst.message);
  }
  refuse(
      said, position,
      format_string(said->arena, "the text is wrapped at about %u columns, and %s", passage->width, fault));
  return false;
}

// Puts the last diagnostic among the others, which are in the order of the text.
static void move_into_order(Diagnostics *said) {
  NuDiagnostic *items = said->list.items, last = LAST(said->list);
  uint32_t i = said->list.count - 1;
  for (; i && items[i - 1].line > last.line; i--)
    items[i] = items[i - 1];
  items[i] = last;
}

static void diagnose_left_out(const Search *search, const LeftOut *left_out, Diagnostics *said) {
  if (left_out->first_removed.line) {
    diagnose(said, NU_NOTE, left_out->first_removed,
             "this is a diff, and is read as its new side: the lines marked '-' are left out");
    move_into_order(said);
  }
  if (left_out->asides.count) {
    const CleanLine *first = left_out->asides.items;
    uint32_t more = left_out->asides.count - 1;
    diagnose(said, NU_WARNING, position_in_clean_line((CleanLines){search->source}, first, first->text.start),
             "this line lacks the prefix of those around it, and is skipped%s",
             more ? format_string(said->arena, " (and %u more like it)", more) : "");
    move_into_order(said);
  }
}

// Only parts of a long text are looked at for wrapping when it is opened.
static Position late_wrapped_line(Arena *scratch, const Search *search, const LeftOut *left_out) {
  if (!left_out->maybe_wrapped.source)
    return (Position){0};
  Lines lines = left_out->maybe_wrapped;
  return find_wrapped_line(scratch, &(Passage){lines, lines, *left_out->margin, search->language->shape});
}

Function *account_for_repairs(const FunctionSource *source, Function *function, const LeftOut *left_out,
                              Diagnostics *said) {
  const Search *search = source->search;
  Position late = wrapped_passage(source) ? (Position){0} : late_wrapped_line(said->arena, search, left_out);
  if (late.line) {
    refuse(said, late, "this line seems to be wrapped, though the text as a whole is not");
    return NULL;
  }
  if (function) {
    function->lost_lines += source->lines_beside;
    for (uint32_t i = 0; i < left_out->asides.count; i++)
      function->lost_lines += search->language->is_instruction(said->arena, left_out->asides.items[i].text);
  }
  if (!survived_wrapping(source, function, said))
    return NULL;
  diagnose_left_out(search, left_out, said);
  return function;
}
