// Reads a function's blocks and instructions, a line at a time.
#include "read/mir/code.h"

#include "ir/limits.h"
#include "read/mir/statement.h"
#include "read/paste/wrapped.h"

static void close_bundle(Code *code) {
  if (code->open_bundle.line)
    report(code->reader, FAULT_STRUCTURE, code->open_bundle, "this bundle has no '}'");
  code->open_bundle = (Place){0};
}

static void add_block(Code *code, uint32_t number, Text label, Place place) {
  Reader *reader = code->reader;
  close_bundle(code);
  if (code->function->blocks.count == MOST_BLOCKS)
    refuse_beyond_limit(reader, place, "blocks", MOST_BLOCKS);
  PUSH(reader->arena, code->function->blocks,
       (Block){.number = number,
               .label = label,
               .place = place,
               .first_instruction = code->function->instructions.count});
  PUSH(reader->scratch, reader->block_facts, (BlockFacts){0});
}

Id current_block(Code *code, const char *at) {
  if (code->function->blocks.count == 0) {
    Place place = place_at(code, at);
    if (code->reader->body->form != FORM_BARE)
      report(code->reader, FAULT_STRUCTURE, place, "expected a block's label, such as 'bb.0:', before this");
    code->reader->has_unlabelled_block = true;
    add_block(code, 0, (Text){0}, place);
  }
  return code->function->blocks.count - 1;
}

static Text printed_label(Arena *arena, const Statement *label) {
  Text attribute = label->attributes, name = label->name;
  if (!name.length && eat(&attribute, "%ir-block."))
    name = eat_char(&attribute, '"') ? take_until(&attribute, '"') : trim(take_until(&attribute, ','));
  if (!name.length || first_char(name) == '.')
    return name;
  return text_of(
      format_string(arena, is_digit(*name.start) ? " (%%ir-block.%.*s)" : ".%.*s", TEXT_ARGS(name)));
}

static void read_label(Code *code, const Statement *label, Place place) {
  Reader *reader = code->reader;
  if (label->number == UINT32_MAX)
    report(reader, FAULT_STRUCTURE, place, "this block's number does not fit in 32 bits");
  if (numbering_get(&reader->block_by_number, label->number) != NO_ID)
    report(reader, FAULT_REPEATED_BLOCK, place, "there is already a block bb.%u", label->number);
  else
    numbering_set(&reader->block_by_number, label->number, code->function->blocks.count);
  add_block(code, label->number, printed_label(reader->arena, label), place);
}

// Whether a fault at `at` shows that the text was cut off in the middle of this line.
static bool is_cut_off(const Code *code, const char *at) {
  const char *end = text_end(code->line.text);
  if (code->reader->body->closed || code->joined.length || end != text_end(code->lines.source->text))
    return false;
  Text rest = text_between(at, end);
  return !text_has(trim(rest), ' ') || *at == '(' || *at == '"' || *at == '<';
}

static void report_syntax(Code *code, const char *at, const char *message) {
  Place place = place_at(code, at);
  if (is_cut_off(code, at)) {
    report(code->reader, WARNING_CUT, place, "the text ends in the middle of this line, which is skipped");
    mark_partial(code->reader, place, "its end is cut off");
  } else {
    report(code->reader, FAULT_SYNTAX, place, "%s", message);
  }
}

static void read_successors(Code *code, Text list) {
  Reader *reader = code->reader;
  Id block = current_block(code, list.start);
  reader->block_facts.items[block].lists_successors = true;
  while (list.length && *list.start != ';') {
    BlockReference reference = {0, place_at(code, list.start), block, NO_ID, NO_ID};
    if (eat(&list, "...")) {
      report_elision(code, reference.place);
      return;
    }
    if (!eat_block_reference(&list, &reference.number)) {
      report_syntax(code, list.start, "expected a block, such as %bb.1");
      return;
    }
    PUSH(reader->scratch, reader->references, reference);
    skip_blanks(&list);
    if (first_char(list) == '(' && !eat_through(&list, ")")) {
      report_syntax(code, list.start, "this bracket is never closed");
      return;
    }
    skip_blanks(&list);
    eat_char(&list, ',');
    skip_blanks(&list);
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
  Text *all = &code->function->entry_live_ins;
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

void report_elision(Code *code, Place place) {
  report(code->reader, WARNING_ELISION, place,
         "something is left out here ('...'), and counts as nothing in distances");
  mark_partial(code->reader, place, "something is left out");
}

static void report_unreadable(Code *code, Text text) {
  Reader *reader = code->reader;
  const struct InstructionParts *parts = &code->syntax.parts;
  Place place = place_at(code, text.start);
  if (parts->too_deep) {
    refuse_beyond_limit(reader, place_at(code, parts->error_at), "nested brackets", MOST_BRACKET_NESTING);
  } else if (reader->body->form != FORM_YAML && !text_has(text, '%') && !text_has(text, '$')) {
    // Other programs write to the same log, and people write between the lines.
    report(reader, WARNING_FOREIGN_LINE, place, "this line is not MIR, and is skipped");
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
  const FunctionBody *body = code->reader->body;
  // Where the indentation shows code, NVPTX's "Return" and "CallVoidInst @f" will do.
  bool is_indented = body->form != FORM_BARE && code->indent > body->key_indent + 1;
  return take_while(&rest, is_lower).length && (!is_indented || (!rest.length && parts->other_count));
}

static bool parse(Code *code, Text text) {
  Form form = code->reader->body->form;
  if (!parse_instruction(&code->syntax, text, form != FORM_YAML))
    return false;
  if (code->syntax.mentions.count || !reads_as_prose(code) || is_plausible_instruction(&code->syntax))
    return true;
  code->syntax.parts.error = "expected an instruction";
  code->syntax.parts.error_at = text.start;
  return false;
}

// Gives what is left of the line.
static Text read_instruction(Code *code, Text text) {
  bool starred = eat(&text, "* "); // A member of a bundle in an old dump.
  bool parsed = parse(code, trim(text));
  // A dump starts with lines about the frame, constants and jump tables.
  if (code->reader->body->form == FORM_DUMP && code->function->blocks.count == 0 &&
      !(parsed && is_plausible_instruction(&code->syntax)))
    return (Text){0};
  if (!parsed) {
    report_unreadable(code, text);
    return (Text){0};
  }
  add_instruction(code, starred || code->open_bundle.line);
  const InstructionSyntax *syntax = &code->syntax;
  if (syntax->mentions.count && !code->reader->body->closed &&
      text_end(LAST(syntax->mentions).text) == text_end(code->lines.source->text))
    code->reader->unfinished = place_at(code, LAST(syntax->mentions).text.start);
  return code->syntax.parts.rest;
}

// "Function Live Ins: $vgpr0 in %16, $vgpr1 in %17".
static void read_function_live_ins(Code *code, Text list) {
  while (eat_through(&list, " in ")) {
    Place place = place_at(code, list.start);
    Id id = find_symbol(code->reader, take_until(&list, ','), place);
    code->reader->symbols.items[id].live_in = true;
  }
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
      read_label(code, &statement, place_at(code, text.start));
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
        report(reader, FAULT_STRUCTURE, place_at(code, text.start), "this '}' closes no bundle");
      code->open_bundle = (Place){0};
      rest = statement.rest;
      break;
    case STATEMENT_ELISION:
      report_elision(code, place_at(code, text.start));
      if (reader->block_facts.count)
        LAST(reader->block_facts).has_elision = true;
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

static void read_line(Code *code, Unwrapper *unwrapper) {
  Reader *reader = code->reader;
  Content content = line_content(&reader->body->margin, code->line.text);
  reader->from_dump |= content.indexed && reader->body->form == FORM_BARE;
  code->indent = content.indent;
  code->joined = (Text){0};
  if (content.removed) {
    if (!reader->problems[NOTE_DIFF].count)
      report(reader, NOTE_DIFF, place_at(code, code->line.text.start),
             "this is a diff, and is read as its new side: the lines marked '-' are left out");
    return;
  }
  if (content.aside) {
    report(reader, WARNING_FOREIGN_LINE, place_at(code, content.text.start),
           "this line lacks the prefix of those around it, and is skipped");
    return;
  }
  Text joined = unwrap(unwrapper, code->line.text, content, &code->lines);
  if (joined.length) {
    code->joined_place = place_at(code, content.text.start);
    code->joined = joined;
    report(reader, NOTE_WRAPPED, code->joined_place,
           "this line seems to be wrapped, and is read together with the next");
  }
  read_statements(code, joined.length ? joined : content.text);
}

void read_code(Reader *reader) {
  Code code = {.reader = reader,
               .function = reader->function,
               .lines = reader->body->code,
               .syntax = {.arena = reader->scratch},
               .live_ins = {.arena = reader->arena}};
  Unwrapper unwrapper = {reader->arena, reader->body, &code.syntax, 0};
  while (!reader->refused && next_line(&code.lines, &code.line))
    read_line(&code, &unwrapper);
  if (reader->body->closed)
    close_bundle(&code);
}
