#include "read/assembly/amdgpu/find/lines.h"

#include "read/assembly/amdgpu/figures.h"
#include "read/assembly/amdgpu/find/run_on.h"
#include "read/assembly/amdgpu/syntax.h"
#include "read/paste/marks.h"

static Text first_word(Text text) {
  return take_while(&text, is_not_blank);
}

// The key of a line of the metadata, or nothing.
static Text metadata_key(Text text) {
  if (eat(&text, "- "))
    skip_blanks(&text);
  Text key = take_while(&text, is_dotted_name_char);
  bool is_key =
      eat_char(&text, ':') && (!text.length || is_blank(*text.start)) &&
      (is_listed(key, "amdhsa.* amdpal.*") || (first_char(key) == '.' && is_lower(char_at(key, 1))));
  return is_key ? key : (Text){0};
}

static bool is_closing_comment(Text comment) {
  Text key = take_while(&comment, is_word_char);
  skip_blanks(&comment);
  return (first_char(comment) == ':' || first_char(comment) == '=') &&
         is_listed(
             key,
             "codeLenInByte NumSgprs TotalNumSgprs NumVgprs NumAgprs TotalNumVgprs ScratchSize Occupancy");
}

// What llvm-objdump and llvm-readelf print around the code and the metadata.
static bool is_tool_heading(Text text) {
  return text_starts_with(text, "Disassembly of section") || text_starts_with(text, "Displaying notes") ||
         text_find(text, "file format elf") || text_find(text, "R_AMDGPU_") || text_is(text, "ELF Header:") ||
         is_listed(first_word(text), "Owner AMDGPU AMD Flags: ---");
}

static Sign assembly_sign(Text text) {
  AssemblyLine line = split_assembly_line(text);
  if (line.kind == ASSEMBLY_INSTRUCTION)
    return SIGN_INSTRUCTION;
  if (line.kind == ASSEMBLY_DIRECTIVE)
    return is_listed(line.word, ".amdhsa_* .amdgcn_target .amdgpu_metadata .end_amd*") ? SIGN_STRUCTURE
                                                                                       : SIGN_WEAK;
  if (line.kind == ASSEMBLY_COMMENT)
    return is_closing_comment(line.comment) ? SIGN_STRUCTURE : SIGN_WEAK;
  if (line.kind == ASSEMBLY_OTHER && old_descriptor_key(text))
    return SIGN_STRUCTURE;
  Text key = metadata_key(text);
  if (is_listed(key,
                "amdhsa.* .vgpr_* .sgpr_* .agpr_* .private_segment_fixed_size .group_segment_fixed_size"))
    return SIGN_STRUCTURE;
  bool is_number_in_list = eat(&(Text){text.start, text.length}, "- ") && is_digit(last_char(text));
  return line.kind != ASSEMBLY_OTHER || key.length || is_number_in_list || is_omission(text) ||
                 is_tool_heading(text)
             ? SIGN_WEAK
             : SIGN_NONE;
}

static bool may_start_anchor(Text text) {
  Text word = take_while(&text, is_not_blank);
  return is_listed(word, "; - .* amdhsa.*") || (is_lower(first_char(word)) && text_has(word, '_'));
}

static bool is_layout_of_tool(Text text) {
  return text_starts_with(text, ".L") || text_starts_with(text, ".loc") || text_starts_with(text, ".type") ||
         text_ends_with(text, ">:") || text_ends_with(text, "elf64-amdgpu");
}

const AssemblySigns AMDGPU_SIGNS = {assembly_sign, may_start_anchor, is_layout_of_tool, assembly_runs_on};

bool is_assembly_instruction(Arena *scratch, Text text) {
  (void)scratch;
  return assembly_line_kind(text) == ASSEMBLY_INSTRUCTION;
}

static LineShape line_shape(Arena *scratch, Text text) {
  (void)scratch;
  AssemblyLine line = split_assembly_line(text);
  uint64_t address;
  // These only ever follow an instruction, and the end of an address or of "offset:" looks like a label.
  if ((line.kind == ASSEMBLY_COMMENT &&
       (disassembled_address(line.comment, &address) || text_find(text, "-byte"))) ||
      (line.kind == ASSEMBLY_LABEL && (is_digit(first_char(text)) || text_is(line.word, "offset"))))
    return SHAPE_OTHER;
  if (line.kind == ASSEMBLY_INSTRUCTION)
    return SHAPE_CODE;
  return assembly_sign(text) != SIGN_NONE || text_find(text, " = ") ? SHAPE_HEADING : SHAPE_OTHER;
}

// No list of operands ends in a comma, and no line starts with a register.
static bool goes_on(Text line, Text next) {
  if (last_char(line) != ',' || !starts_with_register(next))
    return false;
  return !text_has(line, ';') &&
         (starts_with_register(line) || assembly_line_kind(line) == ASSEMBLY_INSTRUCTION);
}

const LineSyntax AMDGPU_LINES = {line_shape, goes_on};
