#include "read/assembly/amdgpu/syntax.h"

#include "support/array.h"

bool take_integer(Text *text, int64_t *value) {
  Text rest = *text;
  bool wrapped = eat(&rest, "lit(") || eat(&rest, "lit64(");
  int64_t number;
  if (!take_signed(&rest, &number) || (wrapped && !eat_char(&rest, ')')))
    return false;
  *value = number;
  *text = rest;
  return true;
}

// Takes the code, and leaves its comment.
static Text take_code(Text *line) {
  bool quoted = false;
  for (uint32_t i = index_of_any(*line, '"', ';', '/'); i < line->length; i++) {
    char c = line->start[i];
    quoted ^= c == '"';
    if (!quoted && (c == ';' || (c == '/' && char_at(*line, i + 1) == '/'))) {
      Text code = take(line, i);
      take(line, c == ';' ? 1 : 2);
      skip_blanks(line);
      return trim_end(code);
    }
  }
  return take(line, line->length);
}

bool starts_with_register(Text text) {
  char next = char_at(text, 1);
  return text.length && strchr("vsa", text.start[0]) && (is_digit(next) || next == '[');
}

// A sentence or a line of C may start with a word such as "s_waitcnt" or "buffer_size" too.
static bool could_be_operands(Text mnemonic, Text operands) {
  bool is_scalar = text_starts_with(mnemonic, "s_");
  if (!operands.length)
    return is_scalar || text_is(mnemonic, "v_nop") || text_find(mnemonic, "inv") ||
           text_find(mnemonic, "_wb") ||
           is_listed(mnemonic, "v_nop_* v_illegal v_clrexcp* v_pipeflush* ds_nop tensor_stop");
  char first = operands.start[0];
  if (!is_symbol_char(first) && !strchr("-|[(\"\\", first))
    return false;
  Text rest = operands, word = take_while(&rest, is_symbol_char);
  skip_blanks(&rest);
  if (starts_with_register(operands))
    return !is_lower(first_char(rest)) || !is_listed(take_while(&rest, is_lower), "is and in to was the");
  if (text_has(operands, '=') || (word.length && is_letter(first_char(rest)) && !text_has(rest, ',') &&
                                  !text_has(rest, ':') && !is_listed(word, "sc0 sc1 gds")))
    return false;
  if (is_scalar || text_has(operands, ':') || text_has(operands, '[') ||
      is_listed(word, "sc0 sc1 gds vcc* off"))
    return true;
  return text_has(rest, ',');
}

static bool split_instruction(Text code, AssemblyLine *line) {
  Text mnemonic = take_while(&code, is_word_char);
  if ((code.length && !is_blank(code.start[0])) || !has_mnemonic_family(mnemonic))
    return false;
  skip_blanks(&code);
  if (!could_be_operands(mnemonic, code))
    return false;
  line->kind = ASSEMBLY_INSTRUCTION;
  line->word = mnemonic;
  line->rest = code;
  return true;
}

static bool split_heading(Text code, AssemblyLine *line) {
  uint64_t address;
  take_hexadecimal(&code, &address);
  skip_blanks(&code);
  if (!eat_char(&code, '<') || !text_ends_with(code, ">:") || code.length == 2)
    return false;
  line->kind = ASSEMBLY_HEADING;
  line->word = take(&code, code.length - 2);
  return true;
}

AssemblyLine split_assembly_line(Text text) {
  Text code = take_code(&text);
  AssemblyLine line = {.comment = text};
  if (!code.length || text_starts_with(code, "/*")) {
    line.kind = ASSEMBLY_COMMENT;
    return line;
  }
  if (split_instruction(code, &line) || split_heading(code, &line))
    return line;

  Text rest = code, word = take_symbol(&rest);
  if (word.length && eat_char(&rest, ':')) {
    skip_blanks(&rest);
    if (split_instruction(rest, &line))
      line.label = word;
    else if (!rest.length || text_starts_with(rest, "/*"))
      line = (AssemblyLine){ASSEMBLY_LABEL, word, .comment = text};
  } else if (first_char(word) == '.' && is_letter(char_at(word, 1)) &&
             (!rest.length || is_blank(*rest.start))) {
    line = (AssemblyLine){ASSEMBLY_DIRECTIVE, word, trim(rest), text};
  } else if (last_char(code) == ':') {
    // Compiler Explorer demangles names: "void scale<4>(float*):".
    Text name = take(&code, code.length - 1);
    const char *bracket = text_find(name, "(");
    bool is_signature = bracket && bracket > name.start && !is_blank(bracket[-1]) && last_char(name) == ')';
    if (is_signature || first_char(text) == '@')
      line = (AssemblyLine){ASSEMBLY_LABEL, name, .comment = text};
  }
  return line;
}

Text without_discriminator(Text comment) {
  const char *end = text_find(comment, " (discriminator");
  return end ? text_between(comment.start, end) : comment;
}

bool disassembled_address(Text comment, uint64_t *address) {
  enum { LEAST_DIGITS = 8 };
  uint32_t length = comment.length;
  return take_hexadecimal(&comment, address) && length - comment.length >= LEAST_DIGITS &&
         first_char(comment) == ':';
}

bool address_after(Text comment, uint64_t *address) {
  uint64_t size = 0, word;
  if (!disassembled_address(comment, address))
    return false;
  eat_through(&comment, ":");
  while (skip_blanks(&comment), take_hexadecimal(&comment, &word))
    size += 4;
  *address += size;
  return size;
}

bool encoded_branch_target(Text comment, uint64_t *address) {
  enum { UNLINKED = 0xffff };
  uint64_t word;
  if (!address_after(comment, address))
    return false;
  eat_through(&comment, ":");
  skip_blanks(&comment);
  take_hexadecimal(&comment, &word);
  *address = address_in_words(*address, (int64_t)word);
  return (uint16_t)word != UNLINKED;
}

bool is_relocation(Text line, Text *type, Text *symbol) {
  if (!eat_through(&line, "R_AMDGPU_"))
    return false;
  *type = take_while(&line, is_word_char);
  *symbol = trim(line);
  return true;
}

bool is_zero_word(Text comment) {
  return text_ends_with(comment, ": 00000000");
}

typedef struct {
  const char *prefix;
  uint16_t first, count;
} RegisterFileName;

static const RegisterFileName FILES[] = {{"v", FIRST_VGPR, 256},
                                         {"s", FIRST_SCALAR, SGPR_COUNT},
                                         {"a", FIRST_AGPR, 256},
                                         {"acc", FIRST_AGPR, 256},
                                         {"ttmp", UNIT_TTMP, 16}};

// People write "v[4+1]" in inline assembly.
static bool take_sum(Text *text, uint64_t *sum) {
  *sum = 0;
  do {
    uint32_t term;
    skip_blanks(text);
    if (!take_number(text, &term))
      return false;
    *sum += term;
    skip_blanks(text);
  } while (eat_char(text, '+'));
  return true;
}

static bool take_range(Text *text, uint64_t *first, uint64_t *last) {
  if (!take_sum(text, first))
    return false;
  *last = *first;
  return (!eat_char(text, ':') || take_sum(text, last)) && eat_char(text, ']');
}

static bool find_special(Text word, NamedRegister *reg) {
  bool is_high = text_ends_with(word, "_hi"), is_half = is_high || text_ends_with(word, "_lo");
  word.length -= is_half ? 3 : 0;
  reg->count = is_half ? 1 : 2;
  if (text_is(word, "vcc") || text_is(word, "exec"))
    reg->unit = (uint16_t)((*word.start == 'v' ? UNIT_VCC : UNIT_EXEC) + is_high);
  else if (is_listed(word, "m0 null scc flat_scratch xnack_mask tba tma src_* lds_direct"))
    reg->unit = UNIT_OTHER, reg->count = 1;
  else
    return false;
  return true;
}

typedef enum { NO_REGISTER, GOOD_REGISTER, BAD_REGISTER, SYMBOLIC_REGISTER } Finding;

// `word` has been taken from the text already. A range in brackets is taken too.
static Finding take_register(Text word, Text *text, NamedRegister *reg) {
  Text number = word, prefix = take_while(&number, is_lower);
  const RegisterFileName *file = FILES;
  while (file < FILES + COUNT_OF(FILES) && !text_is(prefix, file->prefix))
    file++;
  if (file == FILES + COUNT_OF(FILES))
    return find_special(word, reg) ? GOOD_REGISTER : NO_REGISTER;

  uint64_t first, last;
  uint32_t single;
  if (take_number(&number, &single)) {
    first = last = single;
    reg->halves = eat(&number, ".l") ? HALF_LOW : eat(&number, ".h") ? HALF_HIGH : BOTH_HALVES;
    if (number.length)
      return NO_REGISTER;
  } else if (number.length || !eat_char(text, '[')) {
    return NO_REGISTER;
  } else if (!take_range(text, &first, &last)) {
    take_until(text, ']');
    return eat_char(text, ']') ? SYMBOLIC_REGISTER : BAD_REGISTER;
  }
  if (first > last || last >= file->count || last - first >= MOST_UNITS_IN_REGISTER)
    return BAD_REGISTER;
  reg->unit = (uint16_t)(file->first + first);
  reg->count = (uint8_t)(last - first + 1);
  return GOOD_REGISTER;
}

static void start_operand(OperandList *list, Text rest) {
  if (list->count == MOST_OPERANDS)
    list->fault = rest;
  else
    list->operands[list->count++] = trim(rest);
}

static void end_operand(OperandList *list, const char *end) {
  Text *operand = &list->operands[list->count - 1];
  *operand = trim(text_between(operand->start, end));
}

void parse_operands(Text mnemonic, Text text, OperandList *list) {
  list->count = list->register_count = 0;
  list->fault = (Text){0};
  list->symbolic = false;
  if (text.length)
    start_operand(list, text);
  uint32_t depth = 0;
  bool follows_word = false; // In this operand, outside all brackets.
  while (text.length && !list->fault.length) {
    Text rest = text, word = take_while(&text, is_symbol_char);
    if (!word.length) {
      char c = *take(&text, 1).start;
      if (c == '[' || c == '(') {
        depth++;
      } else if (c == ']' || c == ')') {
        depth -= depth != 0;
      } else if (c == ',' && !depth) {
        end_operand(list, rest.start);
        start_operand(list, text);
        follows_word = false;
      } else if (c == '\\') {
        list->fault = take_while(&rest, is_not_blank);
        list->symbolic = true;
      } else if ((c == '/' && eat_char(&text, '*') && !eat_through(&text, "*/")) || c == '<' ||
                 (c == '"' && (take_until(&text, '"'), !eat_char(&text, '"')))) {
        break;
      }
      continue;
    }
    NamedRegister reg = {.halves = BOTH_HALVES};
    bool is_modifier =
        follows_word && !depth &&
        (text_is(word, "scc") || (text_is(word, "a16") && text_starts_with(mnemonic, "image_")));
    Finding finding = is_modifier || !is_lower(*word.start) ? NO_REGISTER : take_register(word, &text, &reg);
    reg.text = text_between(word.start, text.start);
    if (finding == GOOD_REGISTER && list->register_count < MOST_NAMED_REGISTERS) {
      // The assembler does without commas.
      if (follows_word && !depth) {
        end_operand(list, word.start);
        start_operand(list, rest);
      }
      reg.position = (uint8_t)(list->count - 1);
      list->registers[list->register_count++] = reg;
    } else if (finding != NO_REGISTER) {
      list->fault = reg.text;
      list->symbolic = finding == SYMBOLIC_REGISTER;
    }
    follows_word |= !depth;
  }
}

const NamedRegister *register_at(const OperandList *list, uint32_t position) {
  for (uint32_t i = 0; i < list->register_count; i++)
    if (list->registers[i].position == position)
      return &list->registers[i];
  return NULL;
}
