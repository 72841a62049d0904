#include "read/assembly/stretches.h"

#include "read/paste/marks.h"

enum {
  // A margin is short. This keeps a huge line of something else from being tried at every word.
  LONGEST_MARGIN = 256,
  // A few pasted lines end at a paragraph. A compiler's file goes on across what another program
  // wrote to the same log, and so does any code across a reply.
  MOST_FOREIGN_LINES = 4,
  MOST_FOREIGN_LINES_IN_FILE = 200,
};

static const Margin NO_MARGIN = {0};

// Where a line has something that only this assembly has, or NULL.
static const char *find_anchor(const Search *search, const AssemblySigns *signs, Text line) {
  Text text = line_content(&NO_MARGIN, line).text;
  if (signs->sign(text) >= SIGN_INSTRUCTION)
    return text.start;
  while (text.length && text.start - line.start < LONGEST_MARGIN) {
    take_while(&text, is_not_blank);
    skip_blanks(&text);
    while (eat_char(&text, '`'))
      ;
    if (!signs->may_start(text) || signs->sign(text) < SIGN_INSTRUCTION)
      continue;
    // Assembly has comments of this kind too, so they are a margin only when all the code is behind them.
    Text before = text_between(line.start, text.start);
    bool is_commented =
        comments_out(search, before) || (search->reading == WITH_BLOCKS && text_find(before, "//"));
    return is_commented ? NULL : text.start;
  }
  return NULL;
}

// The labels, directives and comments that stand right above the anchor.
static Lines lines_leading_to(const Search *search, const AssemblySigns *signs, const Margin *margin,
                              Lines anchor) {
  Lines start = anchor, lines = lines_before(search->gap, anchor);
  Line line;
  for (Lines here = lines; next_line(&lines, &line); here = lines) {
    Content content = line_content(margin, line.text);
    if (content.removed || !content.text.length)
      continue;
    // Symbols may be set there too, as in "vgprA = 4".
    bool is_setting = start.next != anchor.next && text_find(content.text, " = ");
    if (content.aside || is_fence(content.text) || (signs->sign(content.text) == SIGN_NONE && !is_setting))
      start = anchor;
    else if (start.next == anchor.next && !is_listed(content.text, "@@* ---*"))
      start = here;
  }
  start.end = anchor.end;
  return start;
}

// Leaves the search after the stretch. True if it is laid out by a compiler or a tool.
static bool follow_stretch(Search *search, const AssemblySigns *signs, const Margin *margin, Lines lines) {
  bool structured = false;
  uint32_t foreign = 0, asides = 0;
  for (Line line; next_line(&lines, &line);) {
    Content content = line_content(margin, line.text);
    Text text = content.text;
    if (!text.length || content.removed)
      continue;
    if (is_fence(text) || text_starts_with(text, "diff -") || text_starts_with(text, "+++ ") ||
        (asides += content.aside) > MOST_FOREIGN_LINES_IN_FILE)
      break;
    if (content.aside)
      continue;
    Sign sign = signs->sign(text);
    search->saw_run_on |= signs->runs_on(text);
    structured =
        structured || sign == SIGN_STRUCTURE || (sign == SIGN_WEAK && signs->is_layout_of_tool(text));
    // What is indented among instructions is a macro's call, which the parser must hear of.
    bool is_call = sign == SIGN_NONE && !foreign && content.indent >= 2 && text_has(text, '_');
    if (sign >= SIGN_INSTRUCTION || is_call ||
        (sign == SIGN_WEAK && !foreign && !is_listed(text, "@@* --"))) {
      search->lines = lines;
      foreign = asides = 0;
    } else if (sign == SIGN_NONE &&
               ++foreign > (structured ? MOST_FOREIGN_LINES_IN_FILE : MOST_FOREIGN_LINES)) {
      break;
    }
  }
  return structured;
}

Stretches find_stretches(Search *search, const AssemblySigns *signs) {
  Stretches stretches = {0};
  bool fenced = false, is_sure = false;
  Line line;
  for (Lines here = search->lines; next_line(&search->lines, &line); here = search->lines) {
    Text text = trim(line.text);
    search->saw_run_on |= signs->runs_on(text);
    const char *anchor = text.length ? find_anchor(search, signs, line.text) : NULL;
    if (!anchor) {
      fenced ^= is_fence(line_content(&NO_MARGIN, text).text);
      continue;
    }
    Margin margin = margin_before(search, line.text, anchor, search->lines);
    if (line_content(&margin, line.text).removed)
      continue;
    Lines start = lines_leading_to(search, signs, &margin, here), after = search->lines;
    is_sure |= follow_stretch(search, signs, &margin, start) || fenced;
    if (search->lines.next < after.next)
      search->lines = after;
    claim(search, start, &margin, text_between(line.text.start, anchor));
    PUSH(search->arena, stretches, (Stretch){lines_before(start, search->lines), margin});
  }
  // A build's log may quote an instruction, and hold remarks that tell more.
  return is_sure || search->reading >= WITH_BARE_INSTRUCTIONS ? stretches : (Stretches){0};
}
