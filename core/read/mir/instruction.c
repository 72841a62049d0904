#include "read/mir/instruction.h"

#include "ir/limits.h"
#include "read/mir/statement.h"
#include "support/map.h"
#include "target/machines.h"

static const char TRAILERS[] = "debug-location debug-instr-number pre-instr-symbol post-instr-symbol "
                               "heap-alloc-marker pcsections mmra cfi-type deactivation-symbol";

typedef struct {
  InstructionSyntax *syntax;
  struct InstructionParts *parts;
  Text text;       // What is left.
  const char *end; // Of the last thing that was read.
  bool lenient;
  bool free_form;  // Inline assembly and the like, whose operands may be any words.
  bool names_only; // Its registers are no operands.
} Parser;

static bool fail(Parser *parser, const char *at, const char *message) {
  if (!parser->parts->error) {
    parser->parts->error = message;
    parser->parts->error_at = at;
  }
  return false;
}

static bool fail_here(Parser *parser, const char *message) {
  return fail(parser, parser->text.start, message);
}

// Marks the end of a token, and moves to the next.
static void finish_token(Parser *parser) {
  parser->end = parser->text.start;
  skip_blanks(&parser->text);
  while (first_char(parser->text) == '/' && char_at(parser->text, 1) == '*') {
    if (!eat_through(&parser->text, "*/")) {
      fail_here(parser, "this comment has no end");
      take(&parser->text, parser->text.length);
    }
    parser->end = parser->text.start;
    skip_blanks(&parser->text);
  }
}

static bool eat_token(Parser *parser, char token) {
  if (!eat_char(&parser->text, token))
    return false;
  finish_token(parser);
  return true;
}

static bool at_operand_end(const Parser *parser) {
  char c = first_char(parser->text);
  return parser->text.length == 0 || c == ',' || c == ';' || c == '{' || c == '}' ||
         (c == ':' && char_at(parser->text, 1) == ':');
}

static bool skip_string(Parser *parser) {
  const char *start = take(&parser->text, 1).start;
  take_until(&parser->text, '"');
  return eat_char(&parser->text, '"') || fail(parser, start, "this string has no closing quote");
}

// Skips from an opening bracket to its partner.
static bool skip_brackets(Parser *parser) {
  const char *start = parser->text.start;
  char open = *start, close = (char)(open == '(' ? ')' : open + 2);
  for (uint32_t depth = 0; parser->text.length;) {
    char c = *parser->text.start;
    if (c == '"') {
      if (!skip_string(parser))
        return false;
      continue;
    }
    take(&parser->text, 1);
    if (c == close && --depth == 0)
      return true;
    if (c == open && ++depth > MOST_BRACKET_NESTING) {
      parser->parts->too_deep = true;
      return fail(parser, start, "brackets nest too deeply");
    }
  }
  return fail(parser, start, "this bracket is never closed");
}

static uint32_t register_flag(Text word) {
  static const struct {
    char word[14];
    uint8_t length;
    uint16_t flags;
  } FLAGS[] = {{"implicit", 8, OPERAND_IMPLICIT},
               {"killed", 6, MENTION_KILLED},
               {"implicit-def", 12, OPERAND_IMPLICIT | OPERAND_DEF},
               {"dead", 4, OPERAND_DEAD},
               {"renamable", 9, MENTION_RENAMABLE},
               {"undef", 5, OPERAND_UNDEF},
               {"def", 3, OPERAND_DEF},
               {"early-clobber", 13, OPERAND_EARLY_CLOBBER},
               {"internal", 8, OPERAND_INTERNAL},
               {"debug-use", 9, MENTION_DEBUG_USE},
               // The spellings of old dumps.
               {"imp-use", 7, OPERAND_IMPLICIT},
               {"imp-def", 7, OPERAND_IMPLICIT | OPERAND_DEF},
               {"read-undef", 10, OPERAND_UNDEF},
               {"earlyclobber", 12, OPERAND_EARLY_CLOBBER}};
  for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
    if (text_equal(word, (Text){FLAGS[i].word, FLAGS[i].length}))
      return FLAGS[i].flags;
  return 0;
}

static uint32_t take_register_flags(Parser *parser) {
  // Nearly every AMDGPU instruction has one or two of these.
  if (text_starts_with(parser->text, "implicit $")) {
    take(&parser->text, strlen("implicit "));
    return OPERAND_IMPLICIT;
  }
  uint32_t flags = 0;
  while (is_lower(first_char(parser->text))) {
    Text rest = parser->text;
    uint32_t flag = register_flag(take_while(&rest, is_name_char));
    if (!flag)
      break;
    flags |= flag;
    parser->text = rest;
    finish_token(parser);
  }
  return flags;
}

static bool starts_register(Text text) {
  if (eat_char(&text, '$'))
    return is_letter(first_char(text)) || first_char(text) == '_';
  if (eat_char(&text, '_'))
    return !is_name_char(first_char(text));
  if (!eat_char(&text, '%'))
    return false;
  if (is_digit(first_char(text)))
    return true;
  Text name = take_while(&text, is_name_char);
  if (!eat_char(&text, '.'))
    return name.length != 0;
  // A register may be named "stack" and have a subregister.
  return name.length && !is_listed(name, "bb ir ir-block subreg") &&
         !(is_digit(first_char(text)) && is_listed(name, "stack fixed-stack const jump-table"));
}

// Eats the mark and the word after it, with any blanks around the mark. The word is empty if it is missing.
static bool eat_marked_word(Text *text, char mark, Text *word) {
  Text rest = *text;
  bool apart = skip_gap(&rest);
  // Not so the "::" before memory operands, or a "..." that stands for the rest of the line.
  if (!eat_char(&rest, mark) || (first_char(rest) == mark && (apart || mark == ':')))
    return false;
  Text after_mark = rest;
  skip_gap(&rest);
  *word = take_while(&rest, is_word_char);
  *text = word->length ? rest : after_mark;
  return true;
}

// "(s32)", "(tied-def 0)" and the "<def,dead>" of old dumps.
static bool read_register_suffixes(Parser *parser, Mention *mention) {
  while (true) {
    Text ahead = parser->text;
    skip_gap(&ahead);
    if (first_char(ahead) == '(')
      parser->text = ahead;
    else if (first_char(parser->text) != '<')
      return true;
    const char *start = parser->text.start;
    if (!skip_brackets(parser))
      return false;
    Text inside = trim(text_between(start + 1, parser->text.start - 1));
    if (*start == '<') {
      parser->parts->old_syntax = true;
      do
        mention->flags |= register_flag(take_until(&inside, ','));
      while (eat_char(&inside, ','));
    } else if (text_starts_with(inside, "tied-def")) {
      mention->tie = text_between(start, parser->text.start);
    } else {
      mention->type = inside;
    }
  }
}

static bool read_register(Parser *parser, const char *start, uint32_t flags) {
  Text *text = &parser->text;
  Mention mention = {.flags = flags};
  const char *sign = take(text, 1).start;
  if (*sign == '%' && take_number(text, &mention.number)) {
    if (mention.number == UINT32_MAX)
      return fail(parser, sign, "this register's number does not fit in 32 bits");
  } else {
    mention.kind = *sign == '%' ? MENTION_NAMED : MENTION_PHYSICAL;
    take_while(text, is_name_char);
  }
  mention.name = text_between(sign, text->start);
  // Most registers end here.
  bool goes_on = text->length && *text->start != ',';
  if (goes_on && eat_marked_word(text, '.', &mention.subregister) && !mention.subregister.length)
    return fail_here(parser, "expected a subregister after '.'");
  if (goes_on && eat_marked_word(text, ':', &mention.class_name)) {
    if (!mention.class_name.length)
      return fail_here(parser, "expected a register class after ':'");
    // Old text has the subregister here.
    bool is_vreg = mention.kind == MENTION_NAMED && text_starts_with(mention.name, "%vreg");
    Text stem = mention.class_name;
    if (!mention.subregister.length && (eat(&stem, "sub") || (is_vreg && text_find(stem, "sub")))) {
      mention.subregister = mention.class_name;
      mention.class_name = (Text){0};
    }
  }
  if (goes_on && !read_register_suffixes(parser, &mention))
    return false;
  mention.text = text_between(start, text->start);
  bool is_none = mention.kind != MENTION_NUMBERED &&
                 (*sign == '_' || text_is((Text){sign + 1, mention.name.length - 1}, "noreg"));
  if (!is_none && !parser->names_only)
    PUSH(parser->syntax->arena, parser->syntax->mentions, mention);
  finish_token(parser);
  return true;
}

bool eat_block_reference(Text *text, uint32_t *number) {
  Text rest = *text;
  if (!(eat(&rest, "%bb.") || eat(&rest, "BB#")) || !take_number(&rest, number))
    return false;
  if (first_char(rest) == '.')
    take_while(&rest, is_dotted_name_char);
  *text = rest;
  return true;
}

static bool read_block(Parser *parser) {
  Text rest = parser->text;
  Mention mention = {.kind = MENTION_BLOCK};
  bool bracketed = eat_char(&rest, '<');
  if (!eat_block_reference(&rest, &mention.number) || (bracketed && !eat_char(&rest, '>')))
    return false;
  mention.text = mention.name = text_between(parser->text.start, rest.start);
  PUSH(parser->syntax->arena, parser->syntax->mentions, mention);
  parser->text = rest;
  finish_token(parser);
  return true;
}

// Takes a run of characters, strings and brackets with no blank outside them.
static bool skip_atom(Parser *parser) {
  const char *start = parser->text.start;
  bool in_symbol = false; // Its name may hold a "$".
  while (take_while(&parser->text, is_word_char), !at_operand_end(parser) && !is_blank(*parser->text.start)) {
    char c = *parser->text.start;
    if (c == ')' || c == ']' || c == '>' || c == '=')
      return fail_here(parser,
                       c == '=' ? "only registers may stand before '='" : "this bracket was never opened");
    if (c == '%' && is_digit(char_at(parser->text, 1)) && !parser->lenient)
      return fail_here(parser, "expected ',' before this");
    if (c == '$' && !in_symbol && parser->text.start != start && starts_register(parser->text))
      return fail_here(parser, "expected a space or ',' before this register");
    in_symbol |= c == '@' || c == '&' || c == '%' || c == '!';
    if (c == '"'                           ? !skip_string(parser)
        : c == '(' || c == '[' || c == '<' ? !skip_brackets(parser)
                                           : !take(&parser->text, 1).length)
      return false;
  }
  return true;
}

static bool starts_operand(Text text) {
  char c = first_char(text), next = char_at(text, 1);
  if (c == '!' && is_blank(next))
    return is_digit(first_char(trim((Text){text.start + 1, text.length - 1})));
  if (c == '%' || c == '@' || c == '&' || c == '!')
    return is_dotted_name_char(next) || next == '"' || next == '{' || next == '<';
  return (is_dotted_name_char(c) && c != '$') || c == '<' || c == '"' || c == '+';
}

static void keep_first(Text *kept, Text operand) {
  if (!kept->length)
    *kept = operand;
}

// Notes the operands that say what an instruction calls, keeps or touches.
static void note_operand(Parser *parser, Text operand) {
  struct InstructionParts *parts = parser->parts;
  parts->fingerprint = text_hash(parts->fingerprint, operand);
  char first = first_char(operand);
  if (is_digit(first) || first == '-') {
    keep_first(&parts->number, operand);
    return;
  }
  Text rest = operand, word = take_while(&rest, is_name_char);
  if (text_is(word, "target-flags") && eat_through(&rest, ")"))
    first = first_char(operand = trim(rest));
  if (first == '@' || first == '&')
    keep_first(&parts->symbol, operand);
  else if (text_starts_with(operand, "%stack.") || text_starts_with(operand, "%fixed-stack."))
    keep_first(&parts->stack_object, operand);
  else if (text_is(word, "CustomRegMask") || text_starts_with(operand, "<regmask") ||
           (!rest.length && text_find(word, "csr") && !parser->free_form))
    keep_first(&parts->mask, operand);
}

// Whether an operand that starts with the atom `first` may have more after a blank, as `rest`.
static bool may_go_on(Text first, Text rest) {
  char c = first_char(first);
  bool is_typed_number = (c == 'i' || c == 's' || c == 'p') && is_digit(char_at(first, 1));
  bool has_offset = last_char(first) == '+' || first_char(rest) == '+' || text_starts_with(rest, "- ");
  bool has_arguments = first_char(rest) == '(' && (is_letter(c) || c == '!');
  return c == '<' || is_typed_number || has_offset || has_arguments ||
         is_listed(first, "! half bfloat float double fp128 x86_fp80 ppc_fp128 target-flags*");
}

// An immediate, a symbol, a mask, a trailer: anything that only has to be skipped.
static bool read_other_operand(Parser *parser) {
  const char *start = parser->text.start;
  if (text_starts_with(parser->text, "%bb."))
    return fail_here(parser, "expected a block's number after '%bb.'");
  // A web page takes a call's "<regmask ...>" for a tag, and drops it.
  if (parser->lenient && text_starts_with(parser->text, ", implicit")) {
    parser->end = start;
    return true;
  }
  if (at_operand_end(parser) || !(parser->lenient || starts_operand(parser->text)))
    return fail_here(parser, "expected an operand");
  if (!skip_atom(parser))
    return false;
  Text first = text_between(start, parser->text.start);
  finish_token(parser);
  parser->parts->elided |= text_is(first, "...");
  Text after_word = first, word = is_lower(*start) ? take_while(&after_word, is_name_char) : (Text){0};
  bool is_trailer = word.length && is_listed(word, TRAILERS);
  bool goes_on = !at_operand_end(parser) && (parser->lenient || is_trailer || may_go_on(first, parser->text));
  while (!at_operand_end(parser)) {
    if (!goes_on || (starts_register(parser->text) && !parser->names_only))
      return fail_here(parser, "expected ',' before this");
    if (read_block(parser))
      continue;
    if (!skip_atom(parser))
      return false;
    finish_token(parser);
  }
  if (!is_trailer) {
    parser->parts->other_count++;
    note_operand(parser, text_between(start, parser->end));
  } else if (text_is(word, "debug-location")) {
    parser->parts->debug_location = text_between(text_end(word), parser->end);
    skip_gap(&parser->parts->debug_location);
  }
  return true;
}

static bool read_operand(Parser *parser) {
  const char *start = parser->text.start;
  uint32_t flags = take_register_flags(parser);
  if (first_char(parser->text) == 'p' || first_char(parser->text) == 'o')
    (void)(eat(&parser->text, "pred:") || eat(&parser->text, "opt:")); // Old dumps for ARM.
  if (starts_register(parser->text))
    return read_register(parser, start, flags);
  if (flags)
    return fail_here(parser, "expected a register after its flags");
  return (!is_digit(first_char(parser->text)) && read_block(parser)) || read_other_operand(parser);
}

static bool read_defs(Parser *parser) {
  for (bool first = true;; first = false) {
    const char *start = parser->text.start;
    uint32_t flags = take_register_flags(parser);
    if (!starts_register(parser->text))
      return (first && !flags) || fail_here(parser, "expected a register");
    if (!read_register(parser, start, flags | OPERAND_DEF))
      return false;
    parser->parts->def_count = parser->syntax->mentions.count;
    bool has_comma = eat_token(parser, ',');
    if (eat_token(parser, '='))
      return true;
    if (!has_comma)
      return fail_here(parser, "expected '=' after the registers that are defined");
  }
}

static bool is_flag_char(char c) {
  return is_lower(c) || c == '-';
}

// An operand may touch the opcode if it starts with a character that no name holds.
static bool may_follow_opcode(Text text) {
  char c = first_char(text);
  return is_blank(c) || text_starts_with(text, "/*") || text_starts_with(text, "<mcsymbol") ||
         ((c == '%' || c == '@' || c == '&' || c == '!') && starts_operand(text));
}

// Flags grow with each release, so they are told from the opcode by their spelling alone.
static bool read_opcode(Parser *parser) {
  const char *start = parser->text.start;
  while (is_letter(first_char(parser->text))) {
    Text word = take_while(&parser->text, is_name_char), letters = word;
    take_while(&letters, is_flag_char);
    // To LLVM, "COPY$vgpr0" and "S_NOP-1" are one word each, and no opcode.
    Text glued = letters;
    take_while(&glued, is_word_char);
    if (glued.length || !(at_operand_end(parser) || may_follow_opcode(parser->text)))
      return fail(parser, glued.length ? glued.start : parser->text.start,
                  "expected a space after the opcode");
    finish_token(parser);
    bool is_bare = parser->parts->def_count && word.start == start && !is_letter(first_char(parser->text));
    if (letters.length || is_bare) {
      parser->parts->flags = trim_end(text_between(start, word.start));
      parser->parts->fingerprint = text_hash(0, parser->parts->flags);
      parser->parts->opcode = word;
      return true;
    }
  }
  if (!parser->parts->def_count || !text_starts_with(parser->text, "..."))
    return fail(parser, start, "expected an opcode");
  parser->parts->opcode = (Text){parser->text.start, strlen("...")}; // It is read again as an operand.
  return true;
}

static bool at_list_end(const Parser *parser) {
  return at_operand_end(parser) && first_char(parser->text) != ',';
}

static bool read_operands(Parser *parser) {
  if (at_list_end(parser))
    return true;
  for (const char *start; start = parser->text.start, read_operand(parser);) {
    if (parser->syntax->lists_operands)
      PUSH(parser->syntax->arena, parser->syntax->operands, text_between(start, parser->end));
    if (!eat_token(parser, ','))
      return at_operand_end(parser) || fail_here(parser, "expected ',' before this");
    if (at_list_end(parser)) {
      parser->parts->ends_open = !parser->text.length;
      return true;
    }
  }
  return false;
}

static bool read_memory_operands(Parser *parser) {
  finish_token(parser);
  const char *start = parser->text.start;
  do {
    if (at_list_end(parser)) {
      parser->parts->ends_open = !parser->text.length;
      break;
    }
    if (eat(&parser->text, "..."))
      parser->parts->elided = true;
    else if (first_char(parser->text) != '(')
      return fail_here(parser, "expected a memory operand in parentheses");
    else if (!skip_brackets(parser))
      return false;
    finish_token(parser);
    parser->parts->memory_operands = text_between(start, parser->end);
  } while (eat_token(parser, ','));
  return true;
}

static bool read_ending(Parser *parser) {
  struct InstructionParts *parts = parser->parts;
  if (eat_char(&parser->text, ';')) {
    parts->comment = trim(parser->text);
    // A dump puts the brace after the source location.
    parts->opens_bundle = parser->lenient && text_ends_with(parts->comment, " {");
    parts->comment.length -= parts->opens_bundle ? 2 : 0;
    return true;
  }
  parts->opens_bundle = eat_char(&parser->text, '{');
  parts->rest = trim(parser->text);
  return parts->opens_bundle || parser->text.length == 0 || first_char(parser->text) == '}' ||
         fail_here(parser, "expected the end of the instruction");
}

static bool parse_all(InstructionSyntax *syntax, Text text, bool leniently) {
  struct InstructionParts *parts = &syntax->parts;
  *parts = (struct InstructionParts){0};
  syntax->mentions.count = syntax->operands.count = 0;
  Parser parser = {syntax, parts, text, text.start, leniently};
  finish_token(&parser);
  const char *start = parser.text.start;
  if (!read_defs(&parser) || !read_opcode(&parser))
    return false;
  parser.names_only = text_is(parts->opcode, "CFI_INSTRUCTION");
  parser.free_form = parser.names_only || text_starts_with(parts->opcode, "INLINEASM") ||
                     text_starts_with(parts->opcode, "DBG_");
  parser.lenient |= parser.free_form;
  if (!read_operands(&parser) || (eat(&parser.text, "::") && !read_memory_operands(&parser)))
    return false;
  parts->text = text_between(start, parser.end);
  parser.lenient = leniently;
  return read_ending(&parser) && !parts->error;
}

bool parse_instruction(InstructionSyntax *syntax, Text text, bool leniently) {
  if (parse_all(syntax, text, leniently))
    return true;
  // People point at a line, or cut its end off. Other languages' comments are errors in a .mir file.
  Text code = text_between(text.start, syntax->parts.error_at),
       rest = text_between(text_end(code), text_end(text));
  bool is_cut = text_is(rest, "...");
  bool is_remark = is_listed(rest, "<-* <=* <<*") || text_starts_with(rest, "\u2190") ||
                   ((leniently || syntax->takes_remarks) && is_listed(rest, "//* #*"));
  if (!is_blank(last_char(code)) || !(is_cut || is_remark) || !parse_all(syntax, trim_end(code), leniently))
    return false;
  syntax->parts.elided |= is_cut;
  syntax->parts.remarked = is_remark;
  return true;
}

bool is_plausible_instruction(const InstructionSyntax *syntax) {
  Text opcode = syntax->parts.opcode;
  uint32_t capitals = 0;
  for (uint32_t i = 0; i < opcode.length; i++)
    capitals += is_upper(opcode.start[i]);
  // Only a class tells "%1 = ..." from IR.
  if (capitals == 0)
    return first_char(opcode) == '.' && syntax->mentions.items[0].class_name.length;
  if (syntax->parts.def_count)
    return true;
  if (text_has(opcode, '_') || is_barrier(unknown_machine(), opcode))
    return true;
  return capitals > 1 &&
         (syntax->mentions.count || is_listed(opcode, "INLINEASM* ADJCALLSTACK* BUNDLE NOP NOOP"));
}
