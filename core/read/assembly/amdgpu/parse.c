#include "read/assembly/amdgpu/parse.h"

#include "read/assembly/amdgpu/addresses.h"
#include "read/assembly/amdgpu/clauses.h"
#include "read/assembly/amdgpu/instruction.h"
#include "read/paste/marks.h"
#include "support/grammar.h"
#include "support/progress.h"
#include "target/amdgpu/registers.h"

enum { LONGEST_QUOTE = 60, MOST_UNKNOWN_NAMED = 20 };
#define QUOTED(text) (int)MIN((text).length, LONGEST_QUOTE), (text).start

// Lines of one kind, which share a warning.
typedef struct {
  const CleanLine *first;
  uint32_t count;
} Tally;

typedef struct {
  Code *code;
  Addresses *addresses;
  NameMap mnemonic_by_name;
  ARRAY(const Mnemonic *) mnemonics;
  uint32_t unknown_count;
  bool told_of_indirect;
  Operation operations[2];

  const CleanLine *location;
  const CleanLine *omission; // One that no instruction has followed yet.
  Tally unreadable, skipped, skipped_since_instruction;
  bool at_block_start;
  ARRAY(PhysicalRange) undefined; // By comments at the start of the block.
} Parser;

static void tally(Tally *lines, const CleanLine *line) {
  lines->first = lines->count++ ? lines->first : line;
}

static bool ask_for_assembler(Parser *parser, const CleanLine *line, Text what) {
  Code *code = parser->code;
  Text cpu = cpu_of(code->body);
  cpu = cpu.length ? cpu : text_of("gfx942");
  diagnose(
      code->diagnostics, NU_ERROR, position_in_clean_line(code->body->code, line, what.start),
      "'%.*s' needs an assembler: with macros, conditions or names for registers, the input does not show "
      "which registers are meant. Assemble it for your target, and give the disassembly",
      QUOTED(what))
      ->command = format_string(code->diagnostics->arena,
                                "clang --target=amdgcn-amd-amdhsa -mcpu=%.*s -c kernel.s -o kernel.o && "
                                "llvm-objdump -d kernel.o > kernel.txt",
                                TEXT_ARGS(cpu));
  return false;
}

static const Mnemonic *find_mnemonic(Parser *parser, const CleanLine *line, Text name) {
  Code *code = parser->code;
  Id found = name_map_get(&parser->mnemonic_by_name, name);
  if (found < parser->mnemonics.count)
    return parser->mnemonics.items[found];
  Mnemonic *mnemonic = NEW(code->arena, Mnemonic);
  *mnemonic = describe_mnemonic(name);
  name_map_set(&parser->mnemonic_by_name, name, parser->mnemonics.count);
  PUSH(code->arena, parser->mnemonics, mnemonic);
  if (!mnemonic->known && parser->unknown_count++ < MOST_UNKNOWN_NAMED)
    diagnose(code->diagnostics, NU_WARNING, position_in_clean_line(code->body->code, line, name.start),
             "unknown mnemonic '%.*s'; like others of its family, it is taken to %s", QUOTED(name),
             operand_roles(mnemonic, (Text){0}, 0).written ? "write its first operand and read the rest"
                                                           : "read all its operands");
  return mnemonic;
}

static void warn_of_indirect(Parser *parser, const CleanLine *line, const AssemblyLine *parts) {
  bool renames = text_is(parts->word, "s_set_vgpr_msb");
  if (parser->told_of_indirect || (renames && text_is(parts->rest, "0")))
    return;
  parser->told_of_indirect = true;
  diagnose(parser->code->diagnostics, NU_WARNING, line_position(parser->code, line),
           "%.*s %s, so distances and pressure leave some reads and writes out. MIR names them all",
           QUOTED(parts->word),
           renames ? "makes later instructions mean VGPRs above v255, which their text does not name"
                   : "reaches registers by an index that is known only as the program runs")
      ->command = "llc -stop-after=virtregrewriter,2 kernel.ll -o kernel.mir";
}

static uint32_t commented_kind(Text comment, Text stem) {
  uint32_t bytes;
  if (text_starts_with(comment, "Reload Reuse"))
    return text_starts_with(stem, "v_accvgpr_write") ? INSTRUCTION_SPILL : INSTRUCTION_RELOAD;
  return text_is(stem, "s_clause") ? 0 : commented_spill(comment, &bytes);
}

// The registers of the latest statement's first `spared` mentions are left alone.
static void end_values(Code *code, PhysicalRange range, uint32_t spared) {
  uint32_t first = range.bank == AMDGPU_SGPR   ? FIRST_SCALAR
                   : range.bank == AMDGPU_AGPR ? FIRST_AGPR
                                               : FIRST_VGPR;
  uint32_t limit = range.bank == AMDGPU_SGPR ? SGPR_COUNT : FIRST_AGPR;
  const Statement *statement = &LAST(code->statements);
  for (uint32_t i = range.first; i - range.first < range.count && i < limit; i++) {
    bool is_mentioned = false;
    for (uint32_t k = 0; k < spared && !is_mentioned; k++) {
      uint32_t unit = mentions_of(code, statement)[k].unit;
      is_mentioned = unit == first + i || unit == UNIT_EXEC;
    }
    if (!is_mentioned)
      add_mention(code, (Mention){.unit = (uint16_t)(first + i),
                                  .flags = OPERAND_DEF | OPERAND_CLOBBER | OPERAND_IMPLICIT,
                                  .halves = (uint8_t)range.lanes});
  }
}

// "; implicit-def: $vgpr8_vgpr9" says that the registers hold nothing from here on. It is no
// instruction, so its neighbour in the block stands in for it.
static void read_implicit_def(Parser *parser, Text name) {
  PhysicalRange range = amdgpu_physical(take_while(&name, is_word_char));
  if (!parser->at_block_start)
    end_values(parser->code, range, 0);
  else if (range.count)
    PUSH(parser->code->arena, parser->undefined, range);
}

static void add_label(Parser *parser, const CleanLine *line, Text name, bool is_comment) {
  Code *code = parser->code;
  PUSH(code->arena, code->labels, (Label){name, line, code->statements.count, is_comment});
  if (is_comment || is_debug_label(name))
    return;
  addresses_pass_label(parser->addresses);
  parser->at_block_start = true;
  parser->undefined.count = 0;
}

static bool is_between_functions(const Parser *parser) {
  const Code *code = parser->code;
  return code->body->disassembled && code->statements.count &&
         (!action_falls_through(LAST(code->statements).action) ||
          LAST(code->statements).action == ACTION_PAD);
}

static void add_statement(Parser *parser, const CleanLine *line, const AssemblyLine *parts, uint32_t count) {
  Code *code = parser->code;
  const Mnemonic *mnemonic = parser->operations->mnemonic;
  Statement statement = {
      .line = line,
      .location = parser->location,
      .text = text_between(parts->word.start, text_end(parts->rest.length ? parts->rest : parts->word)),
      .mnemonic = mnemonic,
      .action = mnemonic->action,
      .first_mention = code->mentions.count,
      .target = NO_ID};
  statement.has_address = disassembled_address(parts->comment, &statement.address);
  uint64_t next;
  if (statement.has_address && address_after(parts->comment, &next))
    statement.size = (uint8_t)(next - statement.address);
  PUSH(code->arena, code->statements, statement);
  add_operations(code, parser->operations, count);
  LAST(code->statements).kinds |= commented_kind(parts->comment, mnemonic->stem);
  addresses_follow(parser->addresses, code, &parser->operations->operands);
  if (LAST(code->statements).storage.position)
    mark_stored_data(code);
  uint32_t own_count = LAST(code->statements).mention_count;
  while (parser->undefined.count) {
    PhysicalRange range = POP(parser->undefined);
    if (!mnemonic->saves_exec && !mnemonic->compares_exec)
      end_values(code, range, own_count);
  }
  parser->at_block_start = mnemonic->action > ACTION_CALL;
}

static bool parse_instruction(Parser *parser, const CleanLine *line, const AssemblyLine *parts) {
  Code *code = parser->code;
  if (name_map_get(&code->body->listing->macros, parts->word) != NO_ID)
    return ask_for_assembler(parser, line, parts->word);
  if (is_between_functions(parser) && is_zero_word(parts->comment))
    return true;

  Text name = parts->word, rest = parts->rest;
  uint32_t count = 0;
  do {
    Operation *operation = &parser->operations[count++];
    const char *second = count == 1 ? text_find(rest, " :: ") : NULL;
    operation->mnemonic = find_mnemonic(parser, line, name);
    operation->operand_text = trim(take(&rest, second ? (uint32_t)(second - rest.start) : rest.length));
    parse_operation(operation);
    if (operation->operands.symbolic)
      return ask_for_assembler(parser, line, operation->operands.fault);
    if (operation->operands.fault.length || is_clipped(operation, line->text)) {
      tally(&parser->unreadable, line);
      return true;
    }
    eat(&rest, " :: ");
    skip_blanks(&rest);
    name = take_while(&rest, is_word_char);
  } while (name.length && count < COUNT_OF(parser->operations));
  if (parser->operations->mnemonic->indirect)
    warn_of_indirect(parser, line, parts);
  add_statement(parser, line, parts, count);

  if (parser->omission && !code->not_whole.reason)
    diagnose(code->diagnostics, NU_WARNING, line_position(code, parser->omission),
             "something is left out here ('...'), and counts as nothing in distances");
  if (parser->omission)
    object_to_whole(code, parser->omission, "something is left out");
  parser->omission = NULL;
  if (!parser->skipped.count)
    parser->skipped.first = parser->skipped_since_instruction.first;
  parser->skipped.count += parser->skipped_since_instruction.count;
  parser->skipped_since_instruction = (Tally){0};
  return true;
}

static void read_comment(Parser *parser, const CleanLine *line, Text comment) {
  uint64_t address;
  uint32_t bytes;
  const Code *code = parser->code;
  bool follows_bare_access = code->statements.count &&
                             LAST(code->statements).storage.position == IN_SCRATCH &&
                             !text_has(LAST(code->statements).line->text, ';');
  // These belong on the line of an instruction.
  if (disassembled_address(comment, &address) || (follows_bare_access && commented_spill(comment, &bytes)))
    tally(&parser->unreadable, line);
  else if (eat(&comment, "implicit-def: $"))
    read_implicit_def(parser, comment);
  else if (text_starts_with(comment, "%bb.") && eat_char(&comment, '%'))
    add_label(parser, line, take_until(&comment, ':'), true);
  else if (parser->code->body->disassembled && is_digit(last_char(without_discriminator(comment))))
    parser->location = line;
  else if (tells_of_omission(comment))
    parser->omission = line;
}

static bool read_directive(Parser *parser, const CleanLine *line, const AssemblyLine *parts) {
  if (text_is(parts->word, ".loc"))
    parser->location = line;
  else if (is_listed(parts->word, ".rept .rep .irp* .if* .else* .include .macro"))
    return ask_for_assembler(parser, line, parts->word);
  else if (is_listed(parts->word, ".long .inst") && !is_between_functions(parser))
    tally(&parser->unreadable, line);
  return true;
}

static bool read_other(Parser *parser, const CleanLine *line) {
  Text rest = line->text, word = take_symbol(&rest);
  if (name_map_get(&parser->code->body->listing->macros, word) != NO_ID)
    return ask_for_assembler(parser, line, word);
  if (!word.length &&
      is_listed(take_while(&(Text){rest.start, rest.length}, is_not_blank), "#if* #else #include"))
    return ask_for_assembler(parser, line, line->text);
  if (line->omission || tells_of_omission(line->text)) {
    parser->omission = is_between_functions(parser) ? NULL : line;
    return true;
  }
  Text type, symbol;
  if (is_relocation(line->text, &type, &symbol)) {
    addresses_relocate(parser->addresses, parser->code, type, symbol);
    return true;
  }
  // To the assembler, this starts a comment too.
  if (text_starts_with(line->text, "# "))
    return true;
  // The settings of an old ".amd_kernel_code_t" stand before the first instruction.
  skip_blanks(&rest);
  if (first_char(rest) == '=')
    return true;
  OperandList *operands = &parser->operations->operands;
  parse_operands(word, rest, operands);
  bool is_code =
      text_has(word, '_') && (register_at(operands, 0) || (has_mnemonic_family(word) && !rest.length));
  tally(is_code ? &parser->unreadable : &parser->skipped_since_instruction, line);
  return true;
}

static bool parse_line(Parser *parser, const CleanLine *line) {
  AssemblyLine parts = split_assembly_line(line->text);
  switch (parts.kind) {
  case ASSEMBLY_INSTRUCTION:
    if (parts.label.length)
      add_label(parser, line, parts.label, false);
    return parse_instruction(parser, line, &parts);
  case ASSEMBLY_LABEL:
  case ASSEMBLY_HEADING:
    if (!text_equal(parts.word, parser->code->body->name))
      add_label(parser, line, parts.word, false);
    return true;
  case ASSEMBLY_DIRECTIVE:
    return read_directive(parser, line, &parts);
  case ASSEMBLY_COMMENT:
    read_comment(parser, line, parts.comment);
    return true;
  case ASSEMBLY_OTHER:
    break;
  }
  return read_other(parser, line);
}

static void warn_of(Code *code, Tally lines, const char *what) {
  if (lines.count)
    diagnose(code->diagnostics, NU_WARNING, line_position(code, lines.first), "skipped %u line%s %s%s",
             lines.count, plural(lines.count), what, lines.count == 1 ? "" : ", starting here");
}

bool parse_code(Code *code) {
  CleanLines lines = code->body->code;
  Parser parser = {.code = code,
                   .addresses = addresses_new(code->arena),
                   .mnemonic_by_name = name_map(code->arena),
                   .at_block_start = true};
  code->statements.items = NEW_ARRAY(code->arena, Statement, lines.count);
  code->statements.capacity = lines.count;
  for (uint32_t i = 0; i < lines.count; i++) {
    count_steps(code->arena, lines.items[i].text.length);
    if (!parse_line(&parser, &lines.items[i]))
      return false;
  }
  warn_of(code, parser.unreadable, "of code that could not be read, as when it is clipped or calls a macro");
  warn_of(code, parser.skipped, "of other text among the instructions");
  if (parser.unknown_count > MOST_UNKNOWN_NAMED)
    diagnose(code->diagnostics, NU_WARNING, code->body->position, "%u more mnemonics are unknown",
             parser.unknown_count - MOST_UNKNOWN_NAMED);
  // Other text may be what is left of an instruction, or stand for some.
  code->lost_lines = parser.unreadable.count + parser.skipped.count;
  if (parser.unreadable.count)
    object_to_whole(code, parser.unreadable.first, "a line could not be read");
  return true;
}
