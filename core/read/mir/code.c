#include "read/mir/code.h"

#include "read/mir/add_instruction.h"
#include "read/mir/blocks.h"
#include "read/mir/frame.h"
#include "read/mir/problems.h"
#include "read/mir/symbols.h"

#include "ir/limits.h"
#include "read/paste/marks.h"

// Whether the text stops right there, with nothing to mark the function's end.
static bool stops_at(const Code *code, const char *at) {
  return !code->reader->body->closed && ends_input(code->reader->body->code, code->line, at);
}

// Whether a fault at `at` shows that the text was cut off in the middle of this line.
static bool is_cut_off(const Code *code, const char *at) {
  const char *end = text_end(code->line->text);
  if (!stops_at(code, end))
    return false;
  Text rest = text_between(at, end);
  return !text_has(trim(rest), ' ') || *at == '(' || *at == '"' || *at == '<';
}

static void report_syntax(Code *code, const char *at, const char *message) {
  Position position = position_at(code, at);
  code->reader->function->lost_lines++;
  if (is_cut_off(code, at)) {
    report(code->reader, WARNING_CUT, position,
           "the input ends in the middle of this line, which is skipped");
    mark_partial(code->reader, position, "its end is cut off");
  } else {
    report(code->reader, FAULT_SYNTAX, position, "%s", message);
  }
}

// Whether all that is left of a line is a comment or a remark.
static bool is_line_end(const Code *code, Text rest) {
  return !rest.length || *rest.start == ';' || (code->syntax.takes_remarks && is_listed(rest, "#* //*"));
}

static void read_successors(Code *code, Text list) {
  Reader *reader = code->reader;
  Id block = current_block(code, list.start);
  reader->block_facts.items[block].lists_successors = true;
  while (!is_line_end(code, list)) {
    BlockReference reference = {0, position_at(code, list.start), block, NO_ID, NO_ID};
    if (eat(&list, "...")) {
      report_elision(reader, reference.position);
      return;
    }
    if (!eat_block_reference(&list, &reference.number)) {
      report_syntax(code, list.start, "expected a block, such as %bb.1");
      return;
    }
    PUSH(reader->scratch, reader->references, reference);
    skip_gap(&list);
    if (first_char(list) == '(' && !eat_through(&list, ")")) {
      report_syntax(code, list.start, "this bracket is never closed");
      return;
    }
    skip_gap(&list);
    eat_char(&list, ',');
    skip_gap(&list);
  }
  reader->from_dump |= reader->body->form == FORM_BARE && text_ends_with(list, "%)");
}

static void read_live_ins(Code *code, Text list) {
  Reader *reader = code->reader;
  list = trim_end(take_until(&list, ';'));
  reader->percent_physical |= first_char(list) == '%' && !is_digit(char_at(list, 1));
  if (list.length && *list.start != '$' && *list.start != '%')
    report_syntax(code, list.start, "expected a physical register");
  else if (text_has(list, '='))
    report_syntax(code, text_find(list, "="), "an instruction must start on a line of its own");
  if (current_block(code, list.start) != 0 || list.length == 0)
    return;
  Text *all = &reader->details->entry_live_ins;
  if (all->length == 0) {
    *all = list;
    return;
  }
  Buffer *lists = &code->live_ins;
  if (lists->length == 0)
    put_text(lists, *all);
  put(lists, ", ");
  put_text(lists, list);
  *all = buffer_text(lists);
}

static void report_unreadable(Code *code, Text text) {
  Reader *reader = code->reader;
  const struct InstructionParts *parts = &code->syntax.parts;
  Position position = position_at(code, text.start);
  if (parts->too_deep) {
    refuse_beyond_limit(reader, position_at(code, parts->error_at), "nested brackets", MOST_BRACKET_NESTING);
  } else if (reader->body->form != FORM_YAML && !text_has(text, '%') && !text_has(text, '$')) {
    // Other programs write to the same log, and people write between the lines.
    if (tells_of_omission(text))
      report_elision(reader, position);
    else
      report(reader, WARNING_FOREIGN_LINE, position, "this line is not MIR, and is skipped");
  } else if (text_starts_with(text, "bb.")) {
    report_syntax(code, text.start, "a block's label has the form 'bb.1:' or 'bb.1.name (attributes):'");
  } else {
    report_syntax(code, parts->error_at, parts->error);
  }
}

// "Linking foo" and "this is not MIR" parse too.
static bool reads_as_prose(const Code *code) {
  const struct InstructionParts *parts = &code->syntax.parts;
  if (parts->flags.length)
    return !text_has(parts->flags, '-');
  Text rest = parts->opcode;
  take(&rest, 1);
  const MirBody *body = code->reader->body;
  // Where the indentation shows code, NVPTX's "Return" and "CallVoidInst @f" will do.
  bool is_indented = body->form != FORM_BARE && code->line->indent > body->key_indent + 1;
  return take_while(&rest, is_lower).length && (!is_indented || (!rest.length && parts->other_count));
}

static bool parse(Code *code, Text text) {
  Form form = code->reader->body->form;
  struct InstructionParts *parts = &code->syntax.parts;
  if (!parse_instruction(&code->syntax, text, form != FORM_YAML))
    return false;
  // LLVM reads a last comma, but never prints one.
  if (parts->ends_open && (form == FORM_DUMP || code->line->indexed || stops_at(code, text_end(text)))) {
    parts->error = "expected an operand";
    parts->error_at = text_end(text);
    return false;
  }
  if (code->syntax.mentions.count || !reads_as_prose(code) || is_plausible_instruction(&code->syntax))
    return true;
  parts->error = "expected an instruction";
  parts->error_at = text.start;
  return false;
}

// Gives what is left of the line.
static Text read_instruction(Code *code, Text text) {
  bool starred = eat(&text, "* "); // A member of a bundle in an old dump.
  bool parsed = parse(code, trim(text));
  // A dump starts with lines about the frame, constants and jump tables.
  if (code->reader->body->form == FORM_DUMP && code->reader->function->blocks.count == 0 &&
      !(parsed && is_plausible_instruction(&code->syntax))) {
    read_frame_object(code->reader, text);
    return (Text){0};
  }
  if (!parsed) {
    report_unreadable(code, text);
    return (Text){0};
  }
  add_instruction(code, starred || code->open_bundle.line);
  const InstructionSyntax *syntax = &code->syntax;
  if (syntax->mentions.count && stops_at(code, text_end(LAST(syntax->mentions).text)))
    code->reader->unfinished = position_at(code, LAST(syntax->mentions).text.start);
  return code->syntax.parts.rest;
}

// "Function Live Ins: $vgpr0 in %16, $vgpr1 in %17".
static void read_function_live_ins(Code *code, Text list) {
  while (eat_through(&list, " in ")) {
    Position position = position_at(code, list.start);
    Id id = find_symbol(code->reader, take_until(&list, ','), position);
    code->reader->symbols.items[id].live_in = true;
  }
}

static bool is_comment_sign(char c) {
  return c == ';' || c == '#' || c == '/' || is_blank(c);
}

static Text comment_text(Text line) {
  take_while(&line, is_comment_sign);
  return line;
}

static void read_statements(Code *code, Text text) {
  Reader *reader = code->reader;
  while (text.length && !reader->refused) {
    Statement statement = read_statement(text);
    Text rest = {0};
    reader->from_dump |=
        statement.from_dump && statement.kind != STATEMENT_OTHER && reader->body->form == FORM_BARE;
    switch (statement.kind) {
    case STATEMENT_LABEL:
      read_label(code, &statement, position_at(code, text.start));
      rest = statement.rest;
      break;
    case STATEMENT_SUCCESSORS:
      read_successors(code, statement.rest);
      break;
    case STATEMENT_LIVE_INS:
      read_live_ins(code, statement.rest);
      break;
    case STATEMENT_BUNDLE_END:
      if (!code->open_bundle.line)
        report(reader, FAULT_STRUCTURE, position_at(code, text.start), "this '}' closes no bundle");
      code->open_bundle = (Position){0};
      rest = statement.rest;
      break;
    case STATEMENT_ELISION:
      report_elision(reader, position_at(code, text.start));
      if (reader->block_facts.count)
        LAST(reader->block_facts).has_elision = true;
      break;
    case STATEMENT_COMMENT:
      if (tells_of_omission(comment_text(text)))
        report_loss(reader, position_at(code, text.start), "this comment says so");
      break;
    case STATEMENT_OTHER:
      if (*text.start == 'F' && eat(&text, "Function Live Ins:"))
        read_function_live_ins(code, text);
      else
        rest = read_instruction(code, text);
      break;
    default:
      break;
    }
    text = rest;
  }
}

void read_code(Reader *reader) {
  const MirBody *body = reader->body;
  Code code = {
      .reader = reader,
      .syntax = {.arena = reader->scratch, .takes_remarks = body->in_paste || body->form != FORM_YAML},
      .locations = locations_start(&reader->builder, body->module),
      .live_ins = {.arena = reader->arena}};
  builder_reserve(&reader->builder, body->code.count, 0);
  for (uint32_t i = 0; i < body->code.count && !reader->refused; i++) {
    code.line = &body->code.items[i];
    reader->from_dump |= code.line->indexed && body->form == FORM_BARE;
    read_statements(&code, code.line->text);
  }
  if (body->closed)
    close_bundle(&code);
}
