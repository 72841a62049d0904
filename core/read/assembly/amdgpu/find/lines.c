#include "read/assembly/amdgpu/find/lines.h"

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
         text_find(text, "file format elf") || text_is(text, "ELF Header:") ||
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

static LineShape shape_of_instruction(const AssemblyLine *line) {
  OperandList operands;
  parse_operands(line->word, line->rest, &operands);
  char last = last_char(line->rest);
  bool stops_early = last == ',' || last == ':' || last == '[' || last == '(' || last == '/';
  return stops_early || operands.fault.length ? SHAPE_BROKEN : SHAPE_WHOLE;
}

static LineShape shape_of_comment(Text line, Text comment) {
  // After an instruction stands its address, or how it spills: "// 000000001700:", "; 4-byte Folded Spill".
  Text rest = comment;
  if (take_while(&rest, is_digit).length &&
      (*line.start == '/' ? *comment.start == '0' : text_starts_with(rest, "-byte")))
    return SHAPE_TAIL;
  return !comment.length || is_digit(*comment.start) || text_starts_with(comment, "Reload") ? SHAPE_OTHER
                                                                                            : SHAPE_HEADING;
}

// Some end of "16-byte Folded Reload". Its number has gone with the margin.
static bool ends_spill_comment(Text text) {
  eat(&text, "byte ");
  eat(&text, "Folded ");
  return is_listed(text, "Spill Reload");
}

static LineShape whole_if(bool whole) {
  return whole ? SHAPE_WHOLE : SHAPE_BROKEN;
}

// These three hold long names, and are wrapped where no instruction is.
static LineShape shape_of_directive(const AssemblyLine *line) {
  Text rest = line->rest;
  if (text_is(line->word, ".type"))
    return whole_if(text_ends_with(rest, "function") || text_ends_with(rest, "object"));
  if (text_is(line->word, ".loc") && line->comment.length)
    return whole_if(text_find(line->comment, "@[") ? last_char(line->comment) == ']'
                                                   : is_digit(last_char(line->comment)));
  if (text_is(line->word, ".file"))
    return whole_if((last_char(rest) == '"' && !text_ends_with(rest, " \"")) || text_find(rest, " md5 0x"));
  return text_starts_with(line->word, ".L") ? SHAPE_OTHER : SHAPE_HEADING;
}

LineShape assembly_line_shape(Arena *scratch, Text text) {
  (void)scratch;
  // A kernel's name may be wider than all of its code.
  if (is_listed(metadata_key(text), ".name .symbol"))
    return whole_if(last_char(text) != ':');
  AssemblyLine line = split_assembly_line(text);
  if ((line.kind == ASSEMBLY_INSTRUCTION && text_ends_with(text, "//")) ||
      (text_is(line.word, ".loc") && last_char(text) == ';'))
    return SHAPE_BROKEN;
  switch (line.kind) {
  case ASSEMBLY_INSTRUCTION:
    return shape_of_instruction(&line);
  case ASSEMBLY_COMMENT:
    return shape_of_comment(text, line.comment);
  case ASSEMBLY_DIRECTIVE:
    return shape_of_directive(&line);
  case ASSEMBLY_LABEL:
    // The end of an address or of "offset:" looks like one.
    return is_digit(first_char(line.word)) || text_is(line.word, "offset") ? SHAPE_OTHER : SHAPE_HEADING;
  case ASSEMBLY_HEADING:
    return SHAPE_HEADING;
  default:
    if (ends_spill_comment(text))
      return SHAPE_TAIL;
    if (has_mnemonic_family(first_word(text)))
      return SHAPE_BROKEN;
    return assembly_sign(text) != SIGN_NONE ? SHAPE_HEADING : SHAPE_OTHER;
  }
}
