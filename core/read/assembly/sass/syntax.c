#include "read/assembly/sass/syntax.h"

#include "read/assembly/words.h"
#include "read/paste/margin.h"

static bool is_opcode_char(char c) {
  return is_word_char(c) || c == '.';
}

static bool take_register(Text *text, SassRegister *reg) {
  static const uint32_t COUNTS[] = {[SASS_R] = 255, [SASS_P] = 7, [SASS_UR] = 80, [SASS_UP] = 7};
  Text rest = *text;
  bool is_uniform = eat_char(&rest, 'U'), is_predicate = eat_char(&rest, 'P');
  if (!is_predicate && !eat_char(&rest, 'R'))
    return false;
  *reg = (SassRegister){.file = is_uniform ? (is_predicate ? SASS_UP : SASS_UR)
                                           : (is_predicate ? SASS_P : SASS_R)};
  reg->is_constant = eat_char(&rest, is_predicate ? 'T' : 'Z');
  if ((!reg->is_constant && !take_number(&rest, &reg->number)) || is_word_char(first_char(rest)) ||
      reg->number >= COUNTS[reg->file])
    return false;
  reg->text = take(text, text->length - rest.length);
  // ".reuse" is about the operand cache, and stands before what tells the width.
  eat(text, ".reuse");
  reg->suffix = take_while(text, is_opcode_char);
  return true;
}

static bool take_guard(Text *text, Guard *guard) {
  *guard = (Guard){0};
  if (!eat_char(text, '@'))
    return true;
  guard->is_negated = eat_char(text, '!');
  bool is_predicate =
      take_register(text, &guard->reg) && (guard->reg.file == SASS_P || guard->reg.file == SASS_UP);
  skip_blanks(text);
  return is_predicate;
}

// Such as R255, which is no register and no other word either.
static bool resembles_register(Text word) {
  eat_char(&word, 'U');
  return (eat_char(&word, 'R') || eat_char(&word, 'P')) && take_while(&word, is_digit).length && !word.length;
}

static bool read_operand(SassInstruction *instruction, Text text) {
  Text word = {0}, space = {0};
  uint32_t depth = 0;
  while (text.length && *text.start != '`') {
    SassRegister reg;
    if (take_register(&text, &reg)) {
      if (instruction->register_count == MOST_SASS_OPERANDS)
        return false;
      reg.operand = instruction->operand_count;
      reg.in_brackets = depth;
      reg.space = depth ? space : (Text){0};
      instruction->registers[instruction->register_count++] = reg;
    } else if (is_word_char(*text.start)) {
      word = take_while(&text, is_word_char);
      if (resembles_register(word))
        return false;
    } else {
      char mark = *take(&text, 1).start;
      // The first two are how a CPU's assembly marks numbers and registers.
      if (mark == '#' || mark == '%' || (mark == ']' && !depth--))
        return false;
      depth += mark == '[';
      // The second brackets of "c[0x0][R2]" index a constant bank, and those of "desc[UR4][R2.64]" hold an
      // address.
      if (mark == '[')
        space = word.length ? word : text_starts_with(space, "c") ? text_of("c") : (Text){0};
      word = (Text){0};
    }
  }
  return !depth;
}

bool parse_sass_instruction(Text text, Guard *guard, SassInstruction *instruction) {
  instruction->operand_count = instruction->register_count = 0;
  if (!take_guard(&text, guard) || !is_upper(first_char(text)))
    return false;
  instruction->opcode = take_while(&text, is_opcode_char);
  if (text.length && !is_blank(*text.start))
    return false;
  for (bool more = trim(text).length; more; more = eat_char(&text, ',')) {
    Text operand = trim(take_until(&text, ','));
    if (!operand.length || instruction->operand_count == MOST_SASS_OPERANDS ||
        !read_operand(instruction, operand))
      return false;
    instruction->operands[instruction->operand_count++] = operand;
  }
  return true;
}

// Without an address or a ";", as a profiler shows it, only a known opcode with a register can be told from
// prose.
static bool is_instruction(const SassLine *line) {
  Text text = line->text;
  Guard guard;
  if (!take_guard(&text, &guard) || !is_upper(first_char(text)))
    return false;
  if (line->has_address || line->has_schedule)
    return true;
  Text stem = take_while(&text, is_word_char);
  bool is_known = is_sass_opcode(stem);
  if (is_known && (line->is_ended || guard.reg.text.length || is_listed(stem, "EXIT BRA BAR BSYNC NOP")))
    return true;
  SassInstruction instruction;
  return (is_known || (line->is_ended && is_upper(char_at(stem, 1)))) &&
         parse_sass_instruction(line->text, &guard, &instruction) && instruction.register_count;
}

static SassLine split_instruction(SassLine line, Text text) {
  Text rest = text;
  line.text = take_until(&rest, ';');
  line.is_ended = rest.length;
  const char *note = last_char(trim_end(line.text)) == ')' ? text_find(line.text, "(*") : NULL;
  if (note) {
    line.rest = text_between(note, text_end(line.text));
    line.text = text_between(line.text.start, note);
  }
  line.text = trim_end(line.text);
  line.kind = is_instruction(&line) ? SASS_LINE_INSTRUCTION : SASS_LINE_OTHER;
  return line;
}

static SassLine split_commented(Text text) {
  SassLine line = {SASS_LINE_IGNORED};
  if (eat(&text, "//## File "))
    return (SassLine){SASS_LINE_LOCATION, text};
  const char *start = text.start;
  line.has_address = eat(&text, "/*") && take_hexadecimal(&text, &line.address) && eat(&text, "*/") &&
                     text.start - start >= (ptrdiff_t)strlen("/*0000*/");
  skip_blanks(&text);
  return line.has_address && first_char(text) != '.' ? split_instruction(line, text) : line;
}

SassLine split_sass_line(Text text) {
  if (text_starts_with(text, "/*") || text_starts_with(text, "//"))
    return split_commented(text);
  if (starts_with_schedule(text)) {
    take_while(&text, is_not_blank);
    return split_instruction((SassLine){.has_schedule = true}, trim(text));
  }
  Text rest = text, word = take_while(&rest, is_symbol_char);
  skip_blanks(&rest);
  if (text_is(word, "Function") && eat_char(&rest, ':') && trim(rest).length)
    return (SassLine){SASS_LINE_FUNCTION, trim(rest)};
  // With -plr, a comment follows a label too.
  if (word.length && eat_char(&rest, ':') && (!rest.length || text_starts_with(trim(rest), "//")))
    return (SassLine){SASS_LINE_LABEL, word};
  if (first_char(word) == '.')
    return (SassLine){SASS_LINE_DIRECTIVE, word, rest};
  if (text_starts_with(text, "code for sm_") || text_starts_with(text, "arch = sm_"))
    return (SassLine){SASS_LINE_TARGET, .rest = text};
  if (is_listed(word, "Fatbin Resource Common GLOBAL Function REG code host compile_size compressed producer "
                      "identifier ptxasOptions has") ||
      text_starts_with(text, "===="))
    return (SassLine){SASS_LINE_IGNORED};
  return split_instruction((SassLine){0}, text);
}
