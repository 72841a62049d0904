#include "read/mir/memory.h"

#include "support/array.h"
#include "support/scan.h"

// Takes a string or a parenthesis whole, and of anything else one character.
static Text take_piece(Text *text) {
  const char *start = text->start;
  uint32_t depth = 0;
  do {
    char c = *take(text, 1).start;
    depth += (c == '(') - (c == ')' && depth);
    if (c == '"') {
      take_until(text, '"');
      eat_char(text, '"');
    }
  } while (depth && text->length);
  return text_between(start, text->start);
}

// The product of the numbers in "(s32)" or "(<vscale x 4 x s32>)". A pointer's number is no width.
static uint32_t type_bytes(Text type) {
  uint64_t bits = 1;
  uint32_t number;
  while (type.length) {
    if (first_char(type) == 'p')
      return 0;
    if (take_number(&type, &number))
      bits = MIN(bits * number, INT32_MAX);
    else
      take(&type, 1);
  }
  return (uint32_t)(bits + 7) / 8;
}

static void read_address(Text address, MemoryOperand *operand) {
  skip_blanks(&address);
  if (!text_starts_with(address, "%stack.") && !text_starts_with(address, "%fixed-stack."))
    return;
  const char *start = take(&address, 1).start;
  take_while(&address, is_dotted_name_char);
  operand->stack_object = text_between(start, address.start);
  skip_blanks(&address);
  if (eat_char(&address, '+')) {
    skip_blanks(&address);
    take_number(&address, &operand->offset);
  }
}

bool take_memory_operand(Text *list, MemoryOperand *operand) {
  take_until(list, '(');
  if (!list->length)
    return false;
  *operand = (MemoryOperand){0};
  Text rest = take_piece(list), size = {0};
  take(&rest, 1);
  while (skip_blanks(&rest), rest.length && *rest.start != ',') {
    Text word = take_while(&rest, is_name_char);
    if (text_is(word, "from") || text_is(word, "into") || text_is(word, "on")) {
      read_address(rest, operand);
      break;
    }
    operand->loads |= text_is(word, "load");
    operand->stores |= text_is(word, "store");
    size = word.length ? word : take_piece(&rest); // It comes last.
  }
  // Before LLVM 13 the size was a number of bytes.
  if (operand->stack_object.length && !take_number(&size, &operand->bytes) && first_char(size) == '(')
    operand->bytes = type_bytes(size);
  return true;
}
