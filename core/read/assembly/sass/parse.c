#include "read/assembly/sass/parse.h"

#include "read/assembly/sass/statement.h"
#include "read/assembly/sass/syntax.h"
#include "support/progress.h"

enum { MOST_INLINED_CALLS = 128 };

typedef struct {
  SassCode *code;
  SassOpcodes opcodes;
  NameMap unknown; // The opcodes that have had their warning.
  SourceLocation location;
  SourceLocation arrival; // Of the last WARPGROUP.ARRIVE.
  // The lines of a location that is still being read, from the innermost call outwards.
  SourceLocation links[MOST_INLINED_CALLS];
  uint32_t link_count;
  bool has_caller;       // The last of them says that it is inlined.
  bool counts_addresses; // Triton prints none, though its calls go by them.
  uint64_t next_address;
  const CleanLine *first_lost;
} Parser;

// `"a.cu", line 5`.
static SourceLocation take_location(Text *text) {
  SourceLocation location = {0};
  eat_char(text, '"');
  location.file = take_until(text, '"');
  return eat(text, "\", line ") && take_number(text, &location.line) && location.line ? location
                                                                                      : (SourceLocation){0};
}

// With -gi there is a line for each call, which also names the next one out.
static void read_location(Parser *parser, Text text) {
  SourceLocation location = take_location(&text);
  if (!parser->has_caller) {
    parser->links[0] = location;
    parser->link_count = 1;
  }
  parser->has_caller = false;
  while (eat(&text, " inlined at ") && parser->link_count < MOST_INLINED_CALLS) {
    parser->links[parser->link_count++] = take_location(&text);
    parser->has_caller = true;
  }
}

static void settle_location(Parser *parser) {
  if (!parser->link_count)
    return;
  SourceLocation *kept = NEW_ARRAY(parser->code->lasting, SourceLocation, parser->link_count - 1);
  for (uint32_t i = parser->link_count; i-- > 1;) {
    kept[i - 1] = parser->links[i];
    parser->links[i - 1].inlined_at = &kept[i - 1];
  }
  parser->location = parser->links[0];
  parser->link_count = 0;
  parser->has_caller = false;
}

static void lose_line(Parser *parser, const CleanLine *line) {
  if (!parser->code->lost_lines++)
    parser->first_lost = line;
}

static void warn_of_unknown(Parser *parser, const SassStatement *statement) {
  enum { MOST_WARNINGS = 8, LONGEST_QUOTE = 40 };
  Text modifiers = statement->opcode, stem = take_until(&modifiers, '.');
  if (name_map_get(&parser->unknown, stem) != NO_ID || parser->unknown.entries.count == MOST_WARNINGS)
    return;
  name_map_set(&parser->unknown, stem, 0);
  diagnose(parser->code->diagnostics, NU_WARNING, sass_position(parser->code, statement->line),
           "the opcode %.*s is not known, so it is taken to read all its registers and perhaps to write the "
           "first; "
           "pressure and distances near it may be off",
           (int)MIN(stem.length, LONGEST_QUOTE), stem.start);
}

// ptxas gives a warp group's matrix instructions no line, so they would have that of whatever was scheduled
// before them. The fence that opens their batch has theirs.
static void locate_batch(Parser *parser, SassStatement *statement) {
  if (text_is(statement->opcode, "WARPGROUP.ARRIVE"))
    parser->arrival = statement->location;
  else if (parser->arrival.line && text_find(statement->opcode, "GMMA."))
    statement->location = parser->arrival;
}

static void add_statement(Parser *parser, const CleanLine *line, const SassLine *parts) {
  SassCode *code = parser->code;
  settle_location(parser);
  if (!code->statements.count)
    parser->counts_addresses = parts->has_schedule && code->body->name.length && !code->not_whole.reason;
  SassStatement statement = {line,
                             parts->text,
                             .note = parts->rest,
                             .location = parser->location,
                             .address = parts->has_address ? parts->address : parser->next_address,
                             .has_address = parts->has_address || parser->counts_addresses};
  if (statement.address != parser->next_address)
    note_violation(&code->not_whole,
                   code->statements.count ? "instructions are missing before this one" : "it is a fragment",
                   sass_position(code, line));
  parser->next_address = statement.address + SASS_INSTRUCTION_BYTES;
  // A tool ends each instruction, so one that is not ended has lost some of its operands.
  bool is_clipped = !parts->is_ended && (parts->has_address || parts->has_schedule);
  if (is_clipped || !read_sass_statement(code, &parser->opcodes, &statement)) {
    lose_line(parser, line);
    return;
  }
  locate_batch(parser, &statement);
  if (statement.action == SASS_UNKNOWN)
    warn_of_unknown(parser, &statement);
  PUSH(code->arena, code->statements, statement);
}

static void read_line(Parser *parser, const CleanLine *line) {
  SassCode *code = parser->code;
  if (line->omission) {
    note_violation(&code->not_whole, "some of it is left out here", sass_position(code, line));
    parser->counts_addresses = false;
    return;
  }
  SassLine parts = split_sass_line(line->text);
  if (parts.kind == SASS_LINE_INSTRUCTION)
    add_statement(parser, line, &parts);
  else if (parts.kind == SASS_LINE_LOCATION)
    read_location(parser, parts.text);
  else if (parts.kind == SASS_LINE_LABEL && !text_starts_with(parts.text, ".text.") &&
           !text_equal(parts.text, code->body->name))
    PUSH(code->arena, code->labels, (Label){parts.text, line, code->statements.count});
  else if (parts.kind == SASS_LINE_OTHER && code->statements.count && !LAST(code->statements).has_address)
    lose_line(parser, line);
}

static bool branches_to_itself(const SassCode *code, Id id) {
  const SassStatement *statement = &code->statements.items[id];
  if (statement->action != SASS_BRANCHES || statement->is_conditional)
    return false;
  for (uint32_t i = code->labels.count; i-- > 0 && code->labels.items[i].statement >= id;)
    if (code->labels.items[i].statement == id &&
        text_equal(code->labels.items[i].name, statement->target.name))
      return true;
  return statement->has_address && statement->target.has_address &&
         statement->target.address == statement->address;
}

static bool is_branched_to(const SassCode *code, Id end) {
  const Target *own = &code->statements.items[end].target;
  for (Id id = 0; id < end; id++) {
    const Target *target = &code->statements.items[id].target;
    if (own->has_address ? target->has_address && target->address == own->address
                         : text_equal(target->name, own->name))
      return true;
  }
  return false;
}

static void drop_padding(SassCode *code) {
  uint32_t count = code->statements.count;
  while (count && text_is(code->statements.items[count - 1].text, "NOP"))
    count--;
  code->has_end = count > 1 && branches_to_itself(code, count - 1);
  if (!code->has_end)
    return;
  code->statements.count = count - !is_branched_to(code, count - 1);
  while (code->labels.count && LAST(code->labels).statement >= code->statements.count)
    code->labels.count--;
}

// ptxas pads a function to a multiple of 128 bytes.
static void check_length(const Parser *parser, bool is_padded) {
  enum { ALIGNMENT = 128, MOST_THAT_TRITON_PRINTS = 0x10000 };
  SassCode *code = parser->code;
  Position end = sass_position(code, &code->body->lines.items[code->body->lines.count - 1]);
  if (!code->has_end && parser->counts_addresses && parser->next_address == MOST_THAT_TRITON_PRINTS)
    diagnose(
        code->diagnostics, NU_WARNING, end,
        "Triton prints only a kernel's first 4096 instructions; give the .cubin from its cache for the rest");
  if (!code->has_end)
    note_violation(&code->not_whole,
                   code->body->name.length ? "the code stops before the function ends" : "it is a fragment",
                   end);
  else if (parser->counts_addresses && is_padded && parser->next_address % ALIGNMENT)
    note_violation(&code->not_whole, "instructions are missing from it", code->body->position);
}

void parse_sass(SassCode *code) {
  Parser parser = {code, {name_map(code->arena)}, name_map(code->arena)};
  CleanLines lines = code->body->lines;
  for (uint32_t i = 0; i < lines.count; i++) {
    count_steps(code->arena, lines.items[i].text.length);
    read_line(&parser, &lines.items[i]);
  }
  if (code->statements.count && !code->statements.items[0].has_address && !code->body->name.length)
    note_violation(&code->not_whole, "it is a fragment", code->body->position);
  bool is_padded = code->statements.count && text_is(LAST(code->statements).text, "NOP");
  drop_padding(code);
  check_length(&parser, is_padded);
  if (!parser.first_lost)
    return;
  Position position = sass_position(code, parser.first_lost);
  note_violation(&code->not_whole, "a line could not be read", position);
  diagnose(
      code->diagnostics, NU_WARNING, position, "this line is no whole instruction of SASS, and is skipped%s",
      code->lost_lines > 1 ? format_string(code->arena, " (and %u more like it)", code->lost_lines - 1) : "");
}
