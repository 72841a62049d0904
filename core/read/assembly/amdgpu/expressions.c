#include "read/assembly/amdgpu/expressions.h"

#include "read/assembly/words.h"

// Far more than LLVM nests, and more than a call has callees that matter.
enum { MOST_PENDING = 64 };

// An operator, or the "(" of a function or of none, that waits for its operands.
typedef struct {
  char sign;
  Text function;
  bool has_argument; // The function's arguments so far have been folded into one value.
} Pending;

typedef struct {
  Text cpu;
  int64_t values[MOST_PENDING + 1];
  Pending pending[MOST_PENDING];
  uint32_t value_count, pending_count;
} Evaluator;

// As in the GNU assembler, "&" and "|" bind more tightly than "+".
static int precedence(char sign) {
  return sign == '~' ? 4 : strchr("*/", sign) ? 3 : strchr("&|", sign) ? 2 : strchr("+-", sign) ? 1 : 0;
}

static int64_t aligned(int64_t value, int64_t unit) {
  return (value + unit - 1) / unit * unit;
}

static bool apply(const Evaluator *evaluator, Pending how, int64_t *a, int64_t b) {
  bool shares_file = is_listed(evaluator->cpu, "gfx90a gfx94* gfx95* gfx9-4*");
  if (how.sign == '+' || how.sign == '-')
    *a += how.sign == '+' ? b : -b;
  else if (how.sign == '*')
    *a *= b;
  else if (how.sign == '/' && b)
    *a /= b;
  else if (how.sign == '&')
    *a &= b;
  else if (how.sign == '|' || text_is(how.function, "or"))
    *a |= b;
  else if (text_is(how.function, "alignto") && b > 0)
    *a = aligned(*a, b);
  else if (text_is(how.function, "totalnumvgprs") && shares_file && *a)
    *a += aligned(b, 4);
  else if (text_is(how.function, "max") || (text_is(how.function, "totalnumvgprs") && evaluator->cpu.length))
    *a = MAX(*a, b);
  else
    return false;
  return *a >= INT32_MIN && *a <= INT32_MAX;
}

static bool fold(Evaluator *evaluator, Pending how) {
  int64_t *last = &evaluator->values[evaluator->value_count - 1];
  if (how.sign == '~') {
    *last = ~*last;
    return true;
  }
  evaluator->value_count--;
  return apply(evaluator, how, last - 1, *last);
}

// Applies the pending operators that bind at least so tightly.
static bool reduce(Evaluator *evaluator, int least) {
  while (evaluator->pending_count &&
         precedence(evaluator->pending[evaluator->pending_count - 1].sign) >= least)
    if (!fold(evaluator, evaluator->pending[--evaluator->pending_count]))
      return false;
  return true;
}

static bool defer(Evaluator *evaluator, Pending pending) {
  if (evaluator->pending_count == MOST_PENDING)
    return false;
  evaluator->pending[evaluator->pending_count++] = pending;
  return true;
}

// Takes a number or a symbol, with all that opens before it.
static bool take_operand(Evaluator *evaluator, Text *text, const KnownSymbols *symbols) {
  int64_t value;
  while (skip_blanks(text), !take_signed(text, &value)) {
    Text name = take_symbol(text);
    bool opens = eat_char(text, '(');
    if (opens || (!name.length && eat_char(text, '~'))) {
      if (!defer(evaluator, (Pending){opens ? '(' : '~', name}))
        return false;
      continue;
    }
    Id known = name_map_get(&symbols->by_name, name);
    if (known == NO_ID)
      return false;
    value = symbols->values.items[known];
    break;
  }
  evaluator->values[evaluator->value_count++] = value;
  return value >= INT32_MIN && value <= INT32_MAX;
}

// At a "," or a ")".
static bool end_argument(Evaluator *evaluator, bool is_last) {
  if (!reduce(evaluator, 1) || !evaluator->pending_count)
    return false;
  Pending *open = &evaluator->pending[evaluator->pending_count - 1];
  if (open->has_argument && !fold(evaluator, *open))
    return false;
  open->has_argument = true;
  evaluator->pending_count -= is_last;
  return true;
}

bool evaluate(Text expression, const KnownSymbols *symbols, Text cpu, int64_t *value) {
  Evaluator evaluator = {.cpu = cpu};
  while (take_operand(&evaluator, &expression, symbols)) {
    while (skip_blanks(&expression), eat_char(&expression, ')'))
      if (!end_argument(&evaluator, true))
        return false;
    if (!expression.length) {
      bool is_complete = reduce(&evaluator, 1) && !evaluator.pending_count;
      *value = evaluator.values[0];
      return is_complete;
    }
    char sign = *take(&expression, 1).start;
    if (sign == ',' ? !end_argument(&evaluator, false)
                    : !sign || !strchr("+-*/&|", sign) || !reduce(&evaluator, precedence(sign)) ||
                          !defer(&evaluator, (Pending){sign}))
      return false;
  }
  return false;
}
