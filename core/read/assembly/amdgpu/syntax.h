// The syntax of one line of AMDGPU assembly, as compilers and llvm-objdump print it.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_SYNTAX_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_SYNTAX_H

#include "read/assembly/words.h"
#include "target/amdgpu/roles.h"

typedef enum {
  ASSEMBLY_OTHER,       // Prose, YAML, another language.
  ASSEMBLY_INSTRUCTION, // Of one of AMDGPU's families, with operands that do not read as prose or C.
  ASSEMBLY_LABEL,       // "name:". A word of prose or a YAML key can look the same.
  ASSEMBLY_HEADING,     // llvm-objdump's "0000000000001700 <name>:", with or without the address.
  ASSEMBLY_DIRECTIVE,   // ".name …", but not YAML's ".name: value".
  ASSEMBLY_COMMENT,
} AssemblyLineKind;

typedef struct {
  AssemblyLineKind kind;
  Text word;    // The mnemonic, the directive, or the name of a label or a heading.
  Text rest;    // The operands.
  Text comment; // After ";" or "//".
  Text label;   // One that stands before an instruction on its line.
} AssemblyLine;

// The line has no outer blanks.
AssemblyLine split_assembly_line(Text text);

static inline AssemblyLineKind assembly_line_kind(Text line) {
  return split_assembly_line(line).kind;
}

// llvm-objdump's "kernel.hip:12 (discriminator 2)", up to the end of the line's number.
Text without_discriminator(Text comment);
// From the comment that llvm-objdump puts after an instruction: "000000001700: C0060080 00000000".
bool disassembled_address(Text comment, uint64_t *address);

// The address after that instruction, by the words of its encoding. False when the comment lacks them.
bool address_after(Text comment, uint64_t *address);
// Where a branch leads that skips so many words from `next`. The count is a signed one of 16 bits.
static inline uint64_t address_in_words(uint64_t next, int64_t words) {
  return next + (uint64_t)((int64_t)(int16_t)words * 4);
}
// Where the branch with that comment leads, by its encoding. False until a linker has filled that in.
bool encoded_branch_target(Text comment, uint64_t *address);
// "f+0x4" from what `llvm-objdump -r` prints under an instruction: "3324: R_AMDGPU_REL32_LO f+0x4".
bool is_relocation(Text line, Text *type, Text *symbol);

// Whether that comment shows a word of zeros. Such a word between two functions reads as an instruction.
bool is_zero_word(Text comment);

// A unit is a 32-bit register. The scalar ones have the numbers that the hardware gives them.
enum {
  FIRST_VGPR = 0,
  FIRST_AGPR = 256,
  FIRST_SCALAR = 512,
  SGPR_COUNT = 106,
  UNIT_VCC = FIRST_SCALAR + SGPR_COUNT,
  UNIT_TTMP = UNIT_VCC + 2,
  UNIT_OTHER = FIRST_SCALAR + 124, // m0, null and the like.
  UNIT_EXEC = FIRST_SCALAR + 126,
  UNIT_COUNT = FIRST_SCALAR + 128,
  // Those below are analysed.
  ANALYSED_UNITS = UNIT_VCC,
};

typedef struct {
  Text text;
  uint16_t unit;
  uint8_t count;
  uint8_t halves;   // Of Halves.
  uint8_t position; // Its operand's, from 0. An image's list of addresses is one operand.
} NamedRegister;

enum { MOST_OPERANDS = 16, MOST_NAMED_REGISTERS = 32, MOST_UNITS_IN_REGISTER = 32 };

typedef struct {
  Text operands[MOST_OPERANDS]; // The last one with the modifiers after it.
  uint32_t count;
  NamedRegister registers[MOST_NAMED_REGISTERS];
  uint32_t register_count;
  Text fault;    // The first piece that could not be read, or empty.
  bool symbolic; // That piece needs an assembler: "v[vgprA+1]", "\\argument".
} OperandList;

void parse_operands(Text mnemonic, Text text, OperandList *list);

bool starts_with_register(Text text);
// The first register in that operand; NULL when there is none.
const NamedRegister *register_at(const OperandList *list, uint32_t position);

// Takes a decimal or hexadecimal integer, which may be negative or stand in "lit(…)".
bool take_integer(Text *text, int64_t *value);

#endif
