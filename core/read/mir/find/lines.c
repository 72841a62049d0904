#include "read/mir/find/lines.h"

#include "read/mir/statement.h"
#include "read/paste/marks.h"

// One that goes wrong after a good start is still an instruction, and gets its message when it is read.
static bool looks_like_instruction(InstructionSyntax *syntax, Text text) {
  eat(&text, "* ");
  bool parsed = parse_instruction(syntax, text, false);
  if (!parsed && !syntax->mentions.count && !text_has(syntax->parts.opcode, '_'))
    return false;
  return syntax->parts.opcode.length && is_plausible_instruction(syntax);
}

bool is_code(InstructionSyntax *syntax, Text text) {
  StatementKind kind = read_statement(text).kind;
  return kind == STATEMENT_OTHER ? looks_like_instruction(syntax, text) : kind > STATEMENT_ELISION;
}

bool is_mir_instruction(Arena *scratch, Text text) {
  InstructionSyntax syntax = {.arena = scratch};
  // With no register, "CMAKE_BUILD_TYPE Release" would do.
  return (text_has(text, '%') || text_has(text, '$')) && looks_like_instruction(&syntax, text) &&
         syntax.mentions.count && (syntax.parts.def_count || !syntax.parts.error);
}

static LineShape whole_if(bool whole) {
  return whole ? SHAPE_WHOLE : SHAPE_BROKEN;
}

// Registers or blocks, each with what may cling to it, and a comma or a semicolon between any two.
static LineShape shape_of_list(Text items) {
  char last = ',';
  bool any = items.length;
  for (; items.length; skip_blanks(&items)) {
    char sign = *items.start;
    if ((sign != '%' && sign != '$') || (last != ',' && last != ';'))
      return SHAPE_BROKEN;
    last = last_char(take_while(&items, is_not_blank));
  }
  return whole_if(!any || is_word_char(last) || last == ')');
}

// Of the IR section, the lines that the reader takes something from.
static LineShape shape_of_ir(Text text) {
  // It may go on in the next line of its own accord.
  if (last_char(text) == ',')
    return SHAPE_OTHER;
  if (text_starts_with(text, "define "))
    return whole_if(last_char(text) == '{' || last_char(text) == '}');
  if (text_starts_with(text, "attributes #"))
    return whole_if(last_char(text) == '}');
  if (eat_char(&text, '!') && take_while(&text, is_digit).length && eat(&text, " = "))
    return whole_if(last_char(text) == ')' || last_char(text) == '}');
  return SHAPE_OTHER;
}

// The rest of a wrapped "{ size: 4, alignment: 4 }" starts with a key too.
static bool is_key_line(Text text) {
  Text value = yaml_value(text);
  if (!yaml_key(text).length || last_char(value) == ',' || (text_has(value, '}') && !text_has(value, '{')))
    return false;
  return is_listed(value, "[* {*") || !text_find(value, ", ");
}

static bool is_heading(Text text) {
  static const char STARTS[][24] = {"# ",
                                    "; *** ",
                                    "*** ",
                                    "--- ",
                                    "Function Live Ins:",
                                    "Frame Objects:",
                                    "Jump Tables:",
                                    "Constant Pool:",
                                    "; predecessors:",
                                    "diff -",
                                    "+++ "};
  for (size_t i = 0; i < COUNT_OF(STARTS); i++)
    if (text_starts_with(text, STARTS[i]))
      return true;
  Text rest = text;
  if (eat_char(&rest, ';') && (skip_blanks(&rest), is_upper(first_char(rest))))
    return take_while(&rest, is_name_char), first_char(rest) == ':'; // As in "; CHECK:".
  return text_is(text, "---") || text_is(text, "#") || is_key_line(text);
}

LineShape mir_line_shape(Arena *scratch, Text text) {
  Statement statement = read_statement(text);
  if (statement.kind == STATEMENT_SUCCESSORS || statement.kind == STATEMENT_LIVE_INS)
    return statement.rest.length && *statement.rest.start != '[' ? shape_of_list(statement.rest)
                                                                 : SHAPE_HEADING;
  if (statement.kind == STATEMENT_LABEL || is_heading(text))
    return SHAPE_HEADING;
  // LLVM breaks a long item itself, after a comma, and people break short ones anywhere.
  if (text_starts_with(text, "- {"))
    return last_char(text) == ',' || text.length < LEAST_MENDED_WIDTH ? SHAPE_OTHER
                                                                      : whole_if(last_char(text) == '}');
  LineShape in_ir = shape_of_ir(text);
  if (in_ir != SHAPE_OTHER || statement.kind != STATEMENT_OTHER)
    return in_ir;
  InstructionSyntax syntax = {.arena = scratch};
  eat(&text, "* ");
  bool parsed = parse_instruction(&syntax, text, false);
  if (syntax.parts.opcode.length)
    return is_plausible_instruction(&syntax) ? whole_if(parsed && !syntax.parts.ends_open) : SHAPE_OTHER;
  // It may stop before its opcode.
  bool stops_early =
      syntax.parts.def_count && (last_char(text) == '=' || syntax.mentions.items[0].class_name.length);
  return stops_early && (text_end(text) == syntax.parts.error_at || text_find(text, " = ")) ? SHAPE_BROKEN
                                                                                            : SHAPE_OTHER;
}

bool starts_report(Text text) {
  if (text_has(text, '*'))
    return text_find(text, "* MI Scheduling *") || text_find(text, "*** Register pressure info");
  return (text_has(text, 'V') && (text_find(text, "SGPR  VGPR") || text_find(text, "Max pressure is "))) ||
         text_starts_with(text, "Live registers with ") ||
         (text_starts_with(text, "From: ") && text_has(text, '%')) || text_starts_with(text, "# preds left");
}

bool starts_final_schedule(Text text) {
  return text_has(text, '*') && text_find(text, "*** Final schedule for ");
}

Text next_significant(const Margin *margin, Lines lines) {
  for (Line line; next_line(&lines, &line);) {
    Content content = line_content(margin, line.text);
    if (!content.removed && read_statement(content.text).kind > STATEMENT_COMMENT)
      return content.text;
  }
  return (Text){0};
}
