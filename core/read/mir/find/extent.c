#include "read/mir/find/extent.h"

#include "read/mir/find/lines.h"
#include "read/mir/keys.h"
#include "read/mir/statement.h"
#include "read/paste/marks.h"

// Code goes on across a few lines of something else, but not across a paragraph.
// What lacks the margin, as a reply does, may be longer.
enum { MOST_FOREIGN_LINES = 4, MOST_ASIDE_LINES = 100 };

static bool is_document_start(Text text) {
  return eat(&text, "---") && (text.length == 0 || is_blank(*text.start));
}

// Margins that are not quite of one width can make an indent differ by one.
static bool is_under_key(const Region *region, Content content) {
  return content.indent > region->key_indent + 1;
}

// The key of a function that the line has, or nothing.
static Text function_key(const Region *region, Content content) {
  return is_under_key(region, content) ? (Text){0} : yaml_key(content.text);
}

static bool continues_keys(const Region *region, Content content) {
  return is_under_key(region, content) || yaml_key(content.text).length ||
         text_starts_with(content.text, "- ");
}

Lines lines_leading_to(Finder *finder, Region *region, Lines anchor, Text *name) {
  Lines start = anchor, lines = lines_before(finder->search->gap, anchor);
  Line line;
  for (Lines here = lines; next_line(&lines, &line); here = lines) {
    Content content = line_content(&region->margin, line.text);
    if (content.removed || read_statement(content.text).kind <= STATEMENT_COMMENT)
      continue;
    bool belongs, begun = start.next != anchor.next;
    if (region->form == FORM_BARE) {
      belongs = is_code(&finder->syntax, content.text) ||
                (begun && read_statement(content.text).kind == STATEMENT_ELISION);
    } else if (text_is(function_key(region, content), "name")) {
      begun &= name->length == 0;
      *name = yaml_scalar(finder->search->arena, yaml_value(content.text));
      belongs = true;
    } else {
      belongs =
          !is_document_start(content.text) && !is_fence(content.text) &&
          (name->length || (begun ? continues_keys(region, content) : function_key(region, content).length));
    }
    if (!belongs) {
      start = anchor;
      *name = (Text){0};
    } else if (!begun) {
      start = here;
    }
  }
  return lines_before(start, anchor);
}

// Keys may follow the body.
static void follow_keys(Finder *finder, Region *region, Text *name) {
  Lines start = finder->search->lines, lines = start;
  for (Line line; next_line(&lines, &line);) {
    Content content = line_content(&region->margin, line.text);
    if (content.removed || read_statement(content.text).kind <= STATEMENT_COMMENT)
      continue;
    Text key = function_key(region, content);
    if (!continues_keys(region, content) || text_is(key, name->length ? "name" : "body"))
      break;
    if (text_is(key, "body") && !region->second_body.line)
      region->second_body = position_in_line(lines.source, &line, key.start);
    if (text_is(key, "name"))
      *name = yaml_scalar(finder->search->arena, yaml_value(content.text));
    finder->search->lines = lines;
  }
  region->keys_after = lines_before(start, finder->search->lines);
}

typedef struct {
  Finder *finder;
  Region *region;
  Text *name;
  Lines after; // The line that is being judged.
  NumberMap labels;
  uint32_t first_label, label_count;
  uint32_t foreign_count, aside_count; // Since the last line of code.
  bool indented;                       // The code stands to the right of YAML's keys.
  bool elided;
  Text last_code; // The latest line of it.
} Walker;

typedef enum {
  LINE_CODE,
  LINE_NEUTRAL,
  LINE_FOREIGN,
  LINE_OUTSIDE, // The function has ended before it.
  LINE_CLOSING, // It marks the end.
  LINE_KEY,     // It is a key of the function, after the body.
} Verdict;

// "..." ends a YAML document, unless the function plainly goes on.
static bool ends_document(Walker *walker, Content content) {
  if (is_under_key(walker->region, content) ||
      !is_listed(trim_end(take_until(&content.text, '#')), "... ...`* ...</*"))
    return false;
  Text next = next_significant(&walker->region->margin, walker->after);
  Statement statement = read_statement(next);
  bool starts_anew =
      statement.kind == STATEMENT_LABEL && walker->label_count && statement.number == walker->first_label;
  return starts_anew || !is_code(&walker->finder->syntax, next);
}

// In a fragment, a label that comes again starts another: people paste "before" and "after".
static Verdict judge_label(Walker *walker, uint32_t number, Content content) {
  if (walker->label_count++ == 0) {
    walker->first_label = number;
    walker->indented = walker->region->form == FORM_YAML && is_under_key(walker->region, content);
  }
  if (walker->region->form == FORM_YAML)
    return walker->elided && walker->label_count > 1 && number == walker->first_label ? LINE_OUTSIDE
                                                                                      : LINE_CODE;
  if (number_map_get(&walker->labels, number) != NO_ID)
    return LINE_OUTSIDE;
  number_map_set(&walker->labels, number, 0);
  return LINE_CODE;
}

static Verdict judge_comment(Walker *walker, Text text) {
  if (walker->region->form != FORM_YAML && eat_through(&text, "End machine code for function ")) {
    if (!walker->name->length)
      *walker->name = (Text){text.start, text.length - (last_char(text) == '.')};
    return LINE_CLOSING;
  }
  if (!eat(&text, "# "))
    eat(&text, "; ");
  bool is_banner = eat(&text, "Machine code for function ") || eat(&text, "*** IR Dump ");
  return is_banner ? LINE_OUTSIDE : LINE_NEUTRAL;
}

static Verdict judge_other(Walker *walker, Content content) {
  Text text = content.text;
  if (text_starts_with(text, "Live-in:") || text_starts_with(text, "SGPR ")) {
    walker->finder->search->saw_listing = true;
    walker->region->is_listing = true;
    return LINE_CODE;
  }
  if (walker->indented && is_under_key(walker->region, content) && !walker->foreign_count &&
      *text.start != '`' && !is_document_start(text))
    return LINE_CODE;
  Verdict as_comment = judge_comment(walker, text);
  if (as_comment != LINE_NEUTRAL)
    return as_comment;
  if (is_document_start(text) && walker->region->form == FORM_YAML && !text_starts_with(text, "--- a/"))
    walker->region->closed = true;
  if (is_fence(text) || is_document_start(text) || text_starts_with(text, "diff -"))
    return LINE_OUTSIDE;
  Text key = yaml_key(text);
  // "error: it failed" is a log's, and no key's.
  bool is_sentence = is_letter(first_char(yaml_value(text))) && text_has(yaml_value(text), ' ');
  if (walker->region->form == FORM_YAML && key.length && !is_sentence && !walker->foreign_count &&
      (walker->label_count || (text_is(key, "body") && walker->name->length)))
    return LINE_KEY;
  if (is_listed(key, "name body"))
    return LINE_OUTSIDE;
  if (MIR_LINES.goes_on(walker->last_code, text) || is_code(&walker->finder->syntax, text))
    return LINE_CODE;
  return walker->region->form == FORM_DUMP && !walker->label_count ? LINE_NEUTRAL : LINE_FOREIGN;
}

static Verdict judge(Walker *walker, Content content) {
  Statement statement = read_statement(content.text);
  switch (content.removed ? STATEMENT_BLANK : statement.kind) {
  case STATEMENT_BLANK:
    return content.removed && content.text.length && !walker->foreign_count &&
                   is_code(&walker->finder->syntax, content.text)
               ? LINE_CODE
               : LINE_NEUTRAL;
  case STATEMENT_COMMENT:
    return judge_comment(walker, content.text);
  case STATEMENT_ELISION:
    // Blocks copied without the keys above them still stand to the right of their document's end.
    if ((walker->region->form == FORM_YAML || content.indent < walker->region->key_indent) &&
        ends_document(walker, content))
      return LINE_CLOSING;
    walker->elided = true;
    // These stand between the parts of a diff or of grep's output, and above a signature.
    return *content.text.start == '@' || *content.text.start == '-' || walker->foreign_count ? LINE_NEUTRAL
                                                                                             : LINE_CODE;
  case STATEMENT_LABEL:
    walker->finder->search->saw_run_on |=
        text_has(statement.rest, '=') || text_starts_with(statement.rest, "successors:");
    return judge_label(walker, statement.number, content);
  case STATEMENT_LIVE_INS:
    return walker->indented && !is_under_key(walker->region, content) && first_char(statement.rest) != '$'
               ? LINE_KEY
               : LINE_CODE;
  case STATEMENT_BUNDLE_END:
    return walker->foreign_count ? LINE_FOREIGN : LINE_CODE;
  case STATEMENT_OTHER:
    return judge_other(walker, content);
  default:
    return LINE_CODE;
  }
}

void follow_code(Finder *finder, Region *region, Text *name) {
  Arena *scratch = arena_new(finder->search->arena);
  Lines start = finder->search->lines;
  Walker walker = {finder, region, name, start, .labels = {.arena = scratch}};
  Verdict verdict = LINE_OUTSIDE;
  Lines here = start;
  for (Line line; next_line(&walker.after, &line); here = walker.after) {
    Content content = line_content(&region->margin, line.text);
    if (region->form == FORM_BARE && first_char(content.text) == '*' &&
        (starts_report(content.text) || starts_final_schedule(content.text)))
      break;
    if (content.aside && ++walker.aside_count <= MOST_ASIDE_LINES)
      continue;
    verdict = content.aside ? LINE_OUTSIDE : judge(&walker, content);
    if (verdict == LINE_CODE) {
      finder->search->lines = walker.after;
      walker.foreign_count = walker.aside_count = 0;
      walker.last_code = content.text;
    }
    walker.foreign_count += verdict == LINE_FOREIGN;
    if (verdict >= LINE_OUTSIDE || walker.foreign_count > MOST_FOREIGN_LINES)
      break;
  }
  arena_free(scratch);

  // Before a marked end everything is the function's, and what is not code there is a fault.
  region->closed |= verdict == LINE_CLOSING || verdict == LINE_KEY;
  if (region->closed)
    finder->search->lines = here;
  region->code = lines_before(start, finder->search->lines);
  if (verdict == LINE_CLOSING)
    finder->search->lines = walker.after;
  if (verdict == LINE_KEY)
    follow_keys(finder, region, name);
}
