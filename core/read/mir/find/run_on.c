// It goes word by word: keywords start a line, and so does a word that cannot go on with the
// statement before it.
#include "read/mir/find/run_on.h"

#include "read/mir/find/anchors.h"
#include "read/mir/statement.h"
#include "read/paste/marks.h"

typedef enum {
  IN_PROSE,   // Also a dump's heading.
  IN_REMARK,  // After a "#": only a landmark ends it.
  IN_MODULE,  // The IR section.
  IN_KEYS,    // YAML above a body.
  IN_CODE,    // Between statements.
  IN_DEFS,    // Before an opcode.
  IN_LIST,    // After an opcode or "successors:", where an item may come or not.
  IN_OPERAND, // After a comma or a flag, where more must come.
  IN_REST,    // After a whole operand.
  IN_COMMENT, // After a ";" in code.
} State;

typedef struct {
  Breaks *breaks;
  Text line, rest;
  Text previous; // The word before this one.
  const char *nests_from;
  State state;
  uint32_t braces; // Those of YAML that are open.
  bool ends_line;  // The next word starts a line, whatever it is.
  bool quotes;     // The next statement is the subject of a "; CHECK:", and stays on its line.
} Breaker;

static void start_line(Breaker *breaker, Text word, State state) {
  breaker->state = state;
  bool stays = breaker->quotes || is_slot_index(breaker->previous);
  breaker->quotes = false;
  // Indentation is not to be trusted, so the break takes the last blank and leaves none.
  if (!stays && breaker->previous.length && is_blank(word.start[-1]))
    put_break(breaker->breaks, word.start - 1);
}

// A word runs to a blank outside strings and brackets. These count only from `*nests_from` on, which
// moves past one that has no partner, so that its end is sought once.
static Text take_word(Text *text, const char **nests_from) {
  enum { LONGEST_NESTED = 4096 };
  bool nests = nests_from && text->start >= *nests_from;
  uint32_t length = 0, plain = 0, depth = 0;
  for (bool quoted = false; length < text->length; length++) {
    char c = text->start[length];
    if (is_blank(c)) {
      plain = plain ? plain : length;
      if (!nests || (!depth && !quoted))
        break;
      if (length > LONGEST_NESTED) {
        *nests_from = text->start + length;
        return take(text, plain);
      }
    }
    quoted ^= c == '"';
    if (!quoted)
      depth += (uint32_t)(c == '(' || c == '<' || c == '[') - (depth && (c == ')' || c == '>' || c == ']'));
  }
  return take(text, length);
}

static bool is_register_flag(Text word) {
  return is_listed(word,
                   "implicit implicit-def def dead killed undef internal early-clobber debug-use renamable");
}

static bool is_register(Text word) {
  return (*word.start == '%' || *word.start == '$') && !is_listed(word, "%bb.* %stack.* %subreg.* %ir*");
}

// Whether the words from here on are registers up to an "=".
static bool starts_defs(Text word, Text rest, const char *nests_from) {
  enum { MOST_WORDS = 256 };
  for (int i = 0; i < MOST_WORDS && word.length; i++) {
    bool is_def = is_register(word);
    if (!is_def && !is_register_flag(word))
      return false;
    skip_blanks(&rest);
    if (is_def && last_char(word) != ',')
      return first_char(rest) == '=';
    word = take_word(&rest, &nests_from);
  }
  return false;
}

// Opcodes have capitals, which operands other than masks and symbols do not start with.
static bool is_opcode(Text word) {
  Text name = take_while(&word, is_word_char);
  return word.length <= (first_char(word) == ';') && name.length &&
         (is_upper(*name.start) ||
          (*name.start == 't' && (is_upper(char_at(name, 1)) || char_at(name, 1) == '2')));
}

// A flag such as "frame-setup" that starts an instruction without defs.
static bool starts_flagged_opcode(Text word, Text rest) {
  skip_blanks(&rest);
  return is_listed(word, "frame-* nofpexcept nomerge noconvergent unpredictable lr-split nnan nsw nuw") &&
         is_letter(first_char(rest));
}

static bool is_label(Text word, Text rest) {
  enum { LONGEST_ATTRIBUTES = 256 };
  if (!(eat(&word, "bb.") || eat(&word, "BB#")) || !is_digit(first_char(word)))
    return false;
  rest.length = MIN(rest.length, LONGEST_ATTRIBUTES);
  return last_char(word) == ':' || (eat(&rest, " (") && text_find(rest, "):"));
}

static bool break_at_heading(Breaker *breaker, Text word, Text from_word) {
  if (eat(&from_word, "# End machine code for function ")) {
    start_line(breaker, word, IN_PROSE);
    take_while(&from_word, is_not_blank);
    breaker->rest = from_word;
    breaker->ends_line = true;
  } else if (is_listed(from_word, "Function* Frame*") && breaker->state == IN_PROSE) {
    start_line(breaker, word, IN_PROSE);
  } else if (text_is(word, "#") || text_starts_with(from_word, "; *** ")) {
    start_line(breaker, word, text_starts_with(from_word, "# Machine code ") ? IN_PROSE : IN_REMARK);
  } else if (is_fence(word)) {
    start_line(breaker, word, IN_PROSE);
    breaker->ends_line = true;
  } else {
    return false;
  }
  return true;
}

static bool break_at_function_key(Breaker *breaker, Text word) {
  bool is_body = text_is(word, "body:");
  if ((!is_body && !text_is(word, "name:")) || breaker->braces)
    return false;
  bool is_quoted = breaker->quotes || (breaker->state == IN_REMARK && last_char(breaker->previous) == ':');
  if (!is_quoted)
    start_line(breaker, word, is_body ? IN_CODE : IN_KEYS);
  breaker->quotes = false;
  skip_blanks(&breaker->rest);
  take_word(&breaker->rest, &breaker->nests_from);
  return true;
}

// The words that start a line wherever they stand.
static bool break_at_landmark(Breaker *breaker, Text word) {
  if (text_is(word, "---")) {
    start_line(breaker, word, eat(&breaker->rest, " |") ? IN_MODULE : IN_KEYS);
    breaker->ends_line = true;
  } else if (text_is(word, "...") && breaker->state != IN_OPERAND && breaker->state != IN_REMARK) {
    start_line(breaker, word, breaker->state >= IN_CODE ? IN_CODE : IN_KEYS);
    breaker->ends_line = true;
  } else if (breaker->state == IN_MODULE) {
    bool is_metadata = *word.start == '!' && text_starts_with(breaker->rest, " = ");
    if (is_metadata || is_listed(word, "define declare attributes target") || text_is(breaker->previous, "{"))
      start_line(breaker, word, IN_MODULE);
  } else {
    return break_at_heading(breaker, word, text_between(word.start, text_end(breaker->line))) ||
           break_at_function_key(breaker, word);
  }
  return true;
}

static void break_in_keys(Breaker *breaker, Text word) {
  bool is_key = last_char(word) == ':' && yaml_key(word).length && !text_is(breaker->previous, "-");
  if (!breaker->braces && (is_key || text_is(word, "-")))
    start_line(breaker, word, IN_KEYS);
  for (uint32_t i = 0; i < word.length; i++)
    breaker->braces += (uint32_t)(word.start[i] == '{') - (breaker->braces && word.start[i] == '}');
}

static bool eat_list_keyword(Text *text) {
  return eat(text, "successors:") || eat(text, "liveins:") || eat(text, "; predecessors:") ||
         eat(text, "Live Ins:") || eat(text, "Successors according to CFG:") ||
         eat(text, "Predecessors according to CFG:");
}

// Labels, slot indexes and the lists at the head of a block.
static bool break_at_block_line(Breaker *breaker, Text word) {
  Text from_word = text_between(word.start, text_end(breaker->line));
  if (breaker->state == IN_REMARK)
    return false;
  if (is_label(word, breaker->rest)) {
    start_line(breaker, word, IN_CODE);
    if (last_char(word) != ':')
      eat_through(&breaker->rest, "):");
    if (eat(&breaker->rest, " derived from LLVM BB "))
      take_while(&breaker->rest, is_not_blank);
  } else if (is_slot_index(word) && breaker->state != IN_KEYS && breaker->state != IN_OPERAND) {
    start_line(breaker, word, IN_CODE);
  } else if (breaker->state >= IN_CODE && eat_list_keyword(&from_word)) {
    start_line(breaker, word, IN_LIST);
    breaker->rest = from_word;
  } else {
    return false;
  }
  return true;
}

static bool starts_instruction(const Breaker *breaker, Text word) {
  if (breaker->state == IN_DEFS || breaker->state == IN_OPERAND)
    return false;
  // A comment has words with capitals too.
  bool may_be_prose = breaker->state == IN_COMMENT && is_lower(char_at(word, 1)) && !text_has(word, '_');
  return starts_defs(word, breaker->rest, breaker->nests_from) || (is_opcode(word) && !may_be_prose) ||
         starts_flagged_opcode(word, breaker->rest);
}

static bool eat_check_prefix(Text *text) {
  Text rest = *text;
  skip_blanks(&rest);
  Text prefix = take_while(&rest, is_name_char);
  if (!is_upper(first_char(prefix)) || !eat_char(&rest, ':') || !is_blank(first_char(rest)))
    return false;
  *text = rest;
  return true;
}

static void break_in_code(Breaker *breaker, Text word) {
  if (text_is(word, "}")) {
    start_line(breaker, word, IN_CODE);
    return;
  }
  if (text_is(word, ";") && eat_check_prefix(&breaker->rest)) {
    breaker->quotes = false;
    start_line(breaker, word, IN_CODE);
    breaker->quotes = !text_starts_with(breaker->rest, " {{");
    return;
  }
  if (starts_instruction(breaker, word))
    start_line(breaker, word, IN_DEFS);
  if (breaker->state == IN_COMMENT || breaker->state == IN_CODE)
    return;
  if (last_char(word) == ';' || *word.start == ';')
    breaker->state = IN_COMMENT;
  else if (breaker->state == IN_DEFS)
    breaker->state = is_opcode(word) ? IN_LIST : IN_DEFS;
  else if (text_is(word, "/*"))
    breaker->state =
        eat_through(&breaker->rest, "*/") && eat_char(&breaker->rest, ',') ? IN_OPERAND : IN_REST;
  else
    breaker->state =
        last_char(word) == ',' || is_register_flag(word) || text_is(word, "::") ? IN_OPERAND : IN_REST;
}

static void break_word(Breaker *breaker, Text word) {
  if (breaker->ends_line)
    start_line(breaker, word, breaker->state);
  breaker->ends_line = false;
  if (break_at_landmark(breaker, word) || break_at_block_line(breaker, word))
    return;
  if (breaker->state == IN_KEYS)
    break_in_keys(breaker, word);
  else if (breaker->state >= IN_CODE)
    break_in_code(breaker, word);
}

static void break_words(Breaker *breaker, Text line, State state) {
  *breaker = (Breaker){breaker->breaks, line, line, .nests_from = line.start, .state = state};
  while (skip_blanks(&breaker->rest), breaker->rest.length) {
    bool nests = breaker->state >= IN_CODE && breaker->state != IN_COMMENT;
    Text word = take_word(&breaker->rest, nests ? &breaker->nests_from : NULL);
    break_word(breaker, word);
    breaker->previous = word;
  }
}

static bool starts_with_code(Text line) {
  line = trim(line);
  const char *nests_from = line.start;
  Text word = take_word(&line, &nests_from);
  return starts_defs(word, line, nests_from) || (is_opcode(word) && text_has(word, '_'));
}

void restore_mir_breaks(Search *search, Breaks *breaks) {
  Finder finder = new_finder(search);
  Breaker breaker = {breaks, .state = IN_PROSE};
  for (Line line; next_line(&search->lines, &line);) {
    Anchor anchor = find_anchor(&finder, line.text, true);
    // A text may have lost only some of its breaks, and its code then goes on in the next line.
    bool goes_on = breaker.state >= IN_CODE;
    if ((anchor.kind == ANCHOR_RUN_ON || goes_on) && !break_at_escapes(breaks, line.text))
      break_words(&breaker, line.text, goes_on || starts_with_code(line.text) ? IN_CODE : IN_PROSE);
  }
}
