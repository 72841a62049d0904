#include "read/find/repairs.h"

#include "support/grammar.h"

enum { LONGEST_QUOTE = 40 };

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

static Position wrapped_line(const Search *search, const Function *function, const LeftOut *left_out,
                             const Diagnostics *said) {
  if (left_out->wrapped.line || !left_out->lines.source || !search->language->lines)
    return left_out->wrapped;
  return find_wrapped_line(said->arena, left_out->lines, left_out->margin, search->language->lines,
                           !function || function->lost_lines);
}

Function *account_for_repairs(const FunctionSource *source, Function *function, const LeftOut *left_out,
                              Diagnostics *said) {
  const Search *search = source->search;
  if (function) {
    function->lost_lines += source->lines_beside;
    for (uint32_t i = 0; i < left_out->asides.count; i++)
      function->lost_lines += search->language->is_instruction(said->arena, left_out->asides.items[i].text);
  }
  Position wrapped = wrapped_line(search, function, left_out, said);
  if (wrapped.line) {
    // All that the parser said follows from this.
    *said = (Diagnostics){.arena = said->arena};
    diagnose(
        said, NU_ERROR, wrapped,
        "this line seems to be wrapped, and where such lines ended cannot be told; give the file that the "
        "compiler wrote, or copy it without wrapping");
    return NULL;
  }
  if (function)
    diagnose_left_out(search, left_out, said);
  return function;
}
