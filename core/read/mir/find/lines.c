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

static LineShape line_shape(Arena *scratch, Text text) {
  StatementKind kind = read_statement(text).kind;
  if (kind == STATEMENT_LABEL || kind == STATEMENT_COMMENT || kind == STATEMENT_PREDECESSORS ||
      yaml_key(text).length || text_starts_with(text, "***") ||
      is_listed(text, "---* Function* Frame* Jump* Constant* diff* fi#*"))
    return SHAPE_HEADING;
  return is_code(&(InstructionSyntax){.arena = scratch}, text) ? SHAPE_CODE : SHAPE_OTHER;
}

// No line ends in a flag or "=", and none starts with "::", or with a register that it does not define.
static bool goes_on(Text line, Text next) {
  char last = last_char(line), first = first_char(next);
  if (first == ':')
    return text_starts_with(next, ":: ") && !text_has(line, ';');
  if (last == '=')
    return is_letter(first) && !text_find(next, " = ") && !text_has(line, ';') && text_has(next, '_');
  bool is_open = last == ',' || (last == 't' && text_ends_with(line, ", implicit")) ||
                 (last == 'd' && text_ends_with(line, " killed"));
  return is_open && !text_has(line, ';') && !text_find(next, " = ") &&
         is_listed(next, "%* $* implicit* killed* undef* renamable*");
}

const LineSyntax MIR_LINES = {line_shape, goes_on};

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
