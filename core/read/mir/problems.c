#include "read/mir/problems.h"

enum { MOST_NAMES = 12, LONGEST_NAME = 80 };

// What becomes of a fault in a fragment.
static const char *const REMEDIES[FAULT_COUNT] = {
    [FAULT_SYNTAX] = "; the line is skipped",
    [FAULT_KEYS] = "; the rest of the YAML is skipped",
    [FAULT_STRUCTURE] = "",
    [FAULT_REPEATED_BLOCK] = "; references go to the first",
    [FAULT_MISSING_BLOCK] = "; edges to and from what is missing are left out",
    [FAULT_CLASS] = "; the first is kept",
    [FAULT_UNKNOWN_CLASS] = "; the register counts as one, under 'reg'",
    [FAULT_SUBREGISTER] = "; the whole register is taken",
    [FAULT_PHI] = "; a value without its block is not read",
};

void report(Reader *reader, ProblemKind kind, Position position, const char *format, ...) {
  Problem *problem = &reader->problems[kind];
  if (problem->count++)
    return;
  va_list arguments;
  va_start(arguments, format);
  problem->message = format_string_from(reader->scratch, format, arguments);
  va_end(arguments);
  problem->position = position;
}

void report_name(Reader *reader, ProblemKind kind, Position position, const char *message, Text name) {
  Problem *problem = &reader->problems[kind];
  if (problem->count == 0)
    *problem = (Problem){0, position, message, {.arena = reader->scratch}};
  if (++problem->count > MOST_NAMES)
    return;
  put(&problem->names, problem->count > 1 ? ", " : " ");
  put_text(&problem->names, take(&name, MIN(name.length, LONGEST_NAME)));
}

void refuse_beyond_limit(Reader *reader, Position position, const char *what, uint32_t limit) {
  if (!reader->refused)
    diagnose(reader->diagnostics, NU_ERROR, position, "this function is beyond the limit of %u %s", limit,
             what);
  reader->refused = true;
}

void mark_partial(Reader *reader, Position position, const char *reason) {
  reader->partial = true;
  note_violation(&reader->function->not_whole, reason, position);
}

void report_elision(Reader *reader, Position position) {
  report(reader, WARNING_ELISION, position,
         "something is left out here ('...'), and counts as nothing in distances");
  mark_partial(reader, position, "something is left out");
}

void report_loss(Reader *reader, Position position, const char *sign) {
  report(reader, WARNING_LOSS, position, "lines seem to be missing: %s", sign);
  reader->function->lost_lines++;
}

static void diagnose_problem(Reader *reader, ProblemKind kind, NuSeverity severity) {
  Problem *problem = &reader->problems[kind];
  Buffer message = {.arena = reader->scratch};
  put(&message, problem->message);
  put_text(&message, buffer_text(&problem->names));
  if (problem->names.length && problem->count > MOST_NAMES)
    put_format(&message, " and %u more", problem->count - MOST_NAMES);
  if (kind < FAULT_COUNT && severity != NU_ERROR)
    put(&message, REMEDIES[kind]);
  if (!problem->names.length && problem->count > 1)
    put_format(&message, " (and %u more like it)", problem->count - 1);
  diagnose(reader->diagnostics, severity, problem->position, "%s", buffer_string(&message));
}

static bool is_before(Position a, Position b) {
  return a.line != b.line ? a.line < b.line : a.column < b.column;
}

// The kind below `end` that is reported first in the text, or `end`.
static ProblemKind first_problem(const Reader *reader, ProblemKind end) {
  ProblemKind first = end;
  for (ProblemKind kind = 0; kind < end; kind++)
    if (reader->problems[kind].count &&
        (first == end || is_before(reader->problems[kind].position, reader->problems[first].position)))
      first = kind;
  return first;
}

// Half the name of a subregister or a class parses, and only later turns out to be none.
static void excuse_unfinished_operand(Reader *reader) {
  for (ProblemKind kind = FAULT_CLASS; kind <= FAULT_SUBREGISTER && reader->unfinished.line; kind++)
    if (reader->problems[kind].count && !is_before(reader->problems[kind].position, reader->unfinished)) {
      report(reader, WARNING_CUT, reader->unfinished, "the input ends in the middle of this operand");
      mark_partial(reader, reader->unfinished, "its end is cut off");
    }
}

bool diagnose_problems(Reader *reader) {
  excuse_unfinished_operand(reader);
  // One error is enough, and others may only follow from a line that could not be read.
  ProblemKind fault =
      reader->problems[FAULT_SYNTAX].count ? FAULT_SYNTAX : first_problem(reader, FAULT_COUNT);
  if (fault != FAULT_COUNT && (!reader->partial || reader->function->blocks.count == 0)) {
    diagnose_problem(reader, fault, NU_ERROR);
    return false;
  }
  for (ProblemKind kind; (kind = first_problem(reader, PROBLEM_KIND_COUNT)) != PROBLEM_KIND_COUNT;) {
    diagnose_problem(reader, kind, kind < FIRST_NOTE ? NU_WARNING : NU_NOTE);
    reader->problems[kind].count = 0;
  }
  return true;
}
