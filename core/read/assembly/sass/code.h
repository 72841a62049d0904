// One function of SASS on its way from lines to the builder.
#ifndef NEXTUSE_READ_ASSEMBLY_SASS_CODE_H
#define NEXTUSE_READ_ASSEMBLY_SASS_CODE_H

#include "read/assembly/blocks.h"
#include "read/assembly/sass/listing.h"
#include "read/counts/nvidia/figures.h"
#include "target/nvidia/roles.h"

// A unit is one register of any file, by a single number.
enum { FIRST_UNIFORM = 256, FIRST_PREDICATE = 352, FIRST_UNIFORM_PREDICATE = 360, SASS_UNITS = 384 };
enum { STACK_POINTER = 1 };

typedef struct {
  uint64_t words[SASS_UNITS / 64];
} Units;

static inline bool units_have(const Units *units, uint32_t unit) {
  return units->words[unit / 64] >> unit % 64 & 1;
}

static inline void units_set(Units *units, uint32_t unit, bool value) {
  units->words[unit / 64] = (units->words[unit / 64] & ~(1ULL << unit % 64)) | (uint64_t)value << unit % 64;
}

typedef struct {
  Text text;
  uint16_t unit;
  uint16_t flags; // Of OperandFlag.
} SassMention;

typedef struct {
  uint32_t base; // A unit, or NO_ID where the address has none or several.
  int32_t offset;
  uint32_t size; // In bytes; 0 for an instruction without such an access.
  SlotUse use;
  bool is_last_use; // ".LU".
} FrameAccess;

typedef struct {
  const CleanLine *line;
  Text text, opcode;
  Text note; // nvdisasm's, between (* and *).
  SourceLocation location;
  uint64_t address;
  bool has_address;
  SassAction action;
  bool is_conditional;
  uint32_t kinds; // Of InstructionKind.
  Target target;
  FrameAccess access;
  bool takes_frame_address;
  Id first_mention;
  uint32_t mention_count;
  Id routine; // The first statement of the subroutine that it lies in; 0 in the function's own code.
} SassStatement;

typedef struct {
  Id from, to;
} SassEdge;

typedef struct {
  Arena *arena, *lasting;
  const SassBody *body;
  Figures *figures; // All that is stated, to which the code adds.
  Diagnostics *diagnostics;

  ARRAY(SassStatement) statements;
  ARRAY(SassMention) mentions;
  Labels labels;
  CodeBlocks blocks;
  ARRAY(SassEdge) table_edges; // Between blocks, for the branches that go by a table.
  bool has_end;                // The branch to itself that ptxas puts after a function was there.
  uint32_t lost_lines;
  Violation not_whole;
} SassCode;

static inline SassMention *sass_mentions(const SassCode *code, const SassStatement *statement) {
  return statement->mention_count ? code->mentions.items + statement->first_mention : NULL;
}

static inline Position sass_position(const SassCode *code, const CleanLine *line) {
  return position_in_clean_line(code->body->lines, line, line->text.start);
}

#endif
