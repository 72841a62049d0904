#include "read/mir/find/anchors.h"

#include "read/mir/find/lines.h"
#include "read/mir/statement.h"

// A margin is short. This keeps a huge line of something else from being tried at every word.
enum { LONGEST_MARGIN = 256 };

static const Margin NO_MARGIN = {0};

static bool has_label(Text text) {
  return text_find(text, "bb.") || text_find(text, "BB#");
}

static Anchor find_dump(Text line) {
  const char *start = text_find(line, "Machine code for function ");
  if (!start)
    return (Anchor){0};
  Text rest = text_between(start, text_end(line));
  bool runs_on = eat_through(&rest, ":") && has_label(rest);
  if (text_ends_with(text_between(line.start, start), "# "))
    start -= 2;
  return (Anchor){runs_on ? ANCHOR_RUN_ON : ANCHOR_DUMP, start};
}

static Anchor find_body(Text line) {
  for (Text rest = line; eat_through(&rest, "body");) {
    const char *start = rest.start - strlen("body");
    skip_blanks(&rest);
    if (!eat_char(&rest, ':'))
      continue;
    skip_blanks(&rest);
    if (!eat_char(&rest, '|'))
      continue;
    if (has_label(rest))
      return (Anchor){ANCHOR_RUN_ON, start};
    bool starts_word = start == line.start || !is_letter(start[-1]);
    return starts_word ? (Anchor){ANCHOR_BODY, start} : (Anchor){0};
  }
  return (Anchor){0};
}

static bool starts_word(Text line, const char *at) {
  return at == line.start || !(is_word_char(at[-1]) || at[-1] == '%' || at[-1] == '.' || at[-1] == '$');
}

static bool leads_code(Finder *finder, Text line, const char *start, const Statement *label) {
  enum { LOOKAHEAD_BYTES = 1 << 16 };
  Margin margin = learn_margin(text_between(line.start, start), reads_discarded(finder->search));
  if (line_content(&margin, line).removed)
    return false;
  Lines ahead = finder->search->lines;
  ahead.end = ahead.next + MIN(ahead.end - ahead.next, LOOKAHEAD_BYTES);
  Text next = next_significant(&margin, ahead);
  StatementKind kind = read_statement(next).kind;
  // Assembly names its blocks in comments, in the way of old dumps.
  if (kind == STATEMENT_LABEL)
    return !label->from_dump;
  return kind == STATEMENT_ELISION || is_code(&finder->syntax, next);
}

static Anchor find_label(Finder *finder, Text line) {
  Text head = {line.start, MIN(line.length, LONGEST_MARGIN)};
  const char *start = text_find(head, "bb.");
  if (!start && !(start = text_find(head, "BB#")))
    return (Anchor){0};
  start -= start > line.start && start[-1] == '%';
  Statement label = read_statement(text_between(start, text_end(line)));
  if (label.kind != STATEMENT_LABEL || !starts_word(line, start))
    return (Anchor){0};
  // IR and prose have such labels too, so it depends on what follows.
  if (read_statement(label.rest).kind <= STATEMENT_COMMENT)
    return (Anchor){leads_code(finder, line, start, &label) ? ANCHOR_LABEL : ANCHOR_NONE, start};
  bool starts_line = line_content(&NO_MARGIN, line).text.start == start;
  bool runs_on = is_listed(label.rest, "successors:* liveins:* \\n*") ||
                 (starts_line && (text_has(label.rest, '%') || text_has(label.rest, '$')));
  return (Anchor){runs_on ? ANCHOR_RUN_ON : ANCHOR_NONE, start};
}

// More is asked of the instruction that starts a fragment than of those that go on with it.
static bool starts_fragment(Finder *finder, Text text, bool needs_def) {
  const InstructionSyntax *syntax = &finder->syntax;
  if (!parse_instruction(&finder->syntax, text, false) || !is_plausible_instruction(syntax))
    return false;
  if (needs_def || syntax->parts.def_count)
    return syntax->parts.def_count != 0;
  for (uint32_t i = 0; i < syntax->mentions.count; i++)
    if (syntax->mentions.items[i].kind != MENTION_NAMED || syntax->mentions.items[i].flags)
      return true;
  return is_listed(syntax->parts.opcode, "S_* SI_*");
}

static Anchor find_instruction(Finder *finder, Text line) {
  // No fragment starts without one of these, and a long text in another language seldom has them.
  if (!text_has(line, '%') && !text_has(line, '$') && !text_has(line, 'S') && !text_has(line, '#'))
    return (Anchor){0};
  Text text = line_content(&NO_MARGIN, line).text;
  if (starts_fragment(finder, text, false))
    return (Anchor){ANCHOR_INSTRUCTION, text.start};
  const struct InstructionParts *parts = &finder->syntax.parts;
  if (parts->error && (parts->def_count || finder->syntax.mentions.count) &&
      is_plausible_instruction(&finder->syntax)) {
    Text rest = text_between(parts->error_at, text_end(text));
    if (text_has(rest, '=') || text_has(rest, '_'))
      return (Anchor){ANCHOR_RUN_ON, text.start};
  }
  // Behind a margin, the first register must be a def; with its flags it starts the instruction.
  while (text.length && text.start - line.start < LONGEST_MARGIN) {
    Text word = take_while(&text, is_not_blank);
    if (text_has(word, '%') || text_has(word, '$'))
      break;
    skip_blanks(&text);
    if (starts_fragment(finder, text, true))
      return (Anchor){ANCHOR_INSTRUCTION, text.start};
  }
  return (Anchor){0};
}

// "--- |", which a formatter of YAML may put on two lines.
static Anchor find_module(const Finder *finder, Text line) {
  line.length -= last_char(line) == '-' || last_char(line) == '+';
  if (last_char(line) != '|')
    return (Anchor){0};
  Text before = trim_end((Text){line.start, line.length - 1});
  if (text_ends_with(before, "---"))
    return (Anchor){ANCHOR_MODULE, text_end(before) - strlen("---")};
  bool follows_marker = before.length == 0 && text_is(trim_end(finder->previous), "---");
  return (Anchor){follows_marker ? ANCHOR_MODULE : ANCHOR_NONE, line.start};
}

static Anchor find_any_anchor(Finder *finder, Text line, bool seeks_instruction) {
  Anchor anchor = find_module(finder, line);
  if (!anchor.kind && text_has(line, ':')) {
    anchor = find_dump(line);
    if (!anchor.kind)
      anchor = find_body(line);
    if (!anchor.kind)
      anchor = find_label(finder, line);
  }
  return anchor.kind || !seeks_instruction ? anchor : find_instruction(finder, line);
}

Anchor find_anchor(Finder *finder, Text line, bool seeks_instruction) {
  Anchor anchor = find_any_anchor(finder, trim_end(line), seeks_instruction);
  if (anchor.kind == ANCHOR_NONE || anchor.kind == ANCHOR_RUN_ON)
    return anchor;
  return comments_out(finder->search, text_between(line.start, anchor.start)) ? (Anchor){0} : anchor;
}

Text banner_pass(Arena *arena, Text line) {
  const char *end;
  // Only -print-changed puts no "#" or ";" before its banner.
  bool is_changed =
      text_find(line, "*** IR Dump ") && !text_find(line, "# *** ") && !text_find(line, "; *** ");
  // "# After Instruction Selection" is the banner of the verifier and of -print-machineinstrs.
  if (!eat_through(&line, "IR Dump ")) {
    const char *start = text_find(line, "# After ");
    if (!start && !(start = text_find(line, "# Before ")))
      return (Text){0};
    line = trim(text_between(start + 2, text_end(line)));
    line.length -= last_char(line) == ':' || last_char(line) == '.';
  }
  if ((end = text_find(line, " ***")))
    line = text_between(line.start, end);
  bool before = eat(&line, "Before ");
  eat(&line, "After ");
  // The old pass manager prints "Long Name (flag)", and the new one "ClassName on function".
  // Under -print-changed the old one adds " on function" too.
  if ((end = text_find(line, ") on ")))
    line = text_between(line.start, end + 1);
  end = text_find(line, " on ");
  if (end && (!text_has(text_between(line.start, end), ' ') || (is_changed && last_char(line) != ')'))) {
    line = text_between(line.start, end);
  } else if (last_char(line) == ')') {
    Text flag = {text_end(line) - 1, 0};
    while (flag.start > line.start && is_name_char(flag.start[-1]))
      flag.start--, flag.length++;
    if (flag.length && text_ends_with(text_between(line.start, flag.start), " ("))
      line = flag;
  }
  return before ? text_of(format_string(arena, "before %.*s", TEXT_ARGS(line))) : trim(line);
}
