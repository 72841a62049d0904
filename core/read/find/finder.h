// Finding the functions in a text. An anchor is a line that shows that MIR is there, whatever
// stands before it on the line; from each anchor, its function is followed up and down.
#ifndef NEXTUSE_READ_FIND_FINDER_H
#define NEXTUSE_READ_FIND_FINDER_H

#include "read/find/region.h"
#include "read/mir/instruction.h"

typedef enum {
  ANCHOR_NONE,
  ANCHOR_MODULE,      // "--- |"
  ANCHOR_BODY,        // "body: |"
  ANCHOR_DUMP,        // "# Machine code for function"
  ANCHOR_LABEL,       // "bb.0:"
  ANCHOR_INSTRUCTION, // Sought only in a fenced block, or when there is no other anchor.
  ANCHOR_RUN_ON,      // MIR whose line breaks are lost.
} AnchorKind;

typedef struct {
  AnchorKind kind;
  const char *start; // What comes before is the margin.
} Anchor;

// Each is tried only when those before it have found nothing, and takes in all that they do.
typedef enum { WITH_BLOCKS, WITH_BARE_INSTRUCTIONS, WITH_DISCARDED_LINES, READING_COUNT } Reading;

typedef struct {
  Arena *arena;
  const Source *source;
  Input *input;
  Hints *hints;
  Reading reading;
  InstructionSyntax syntax;

  Lines lines;   // What is still to be searched.
  Lines gap;     // Starts after the last thing that was found.
  Text previous; // The last line that was searched and is not blank.
  Module *module;
  uint32_t earlier_definitions; // In the modules before it.
  uint32_t fragment_count;

  const char *first_start, *last_end; // Of all that was found.
  bool saw_run_on;
  Text first_margin;
  uint32_t skipped_count;
  Place first_skipped;
  bool saw_pressure_listing;
} Finder;

// Whether to read what a diff removes, and what is commented out.
static inline bool reads_discarded(const Finder *finder) {
  return finder->reading >= WITH_DISCARDED_LINES;
}

// anchors.c
Anchor find_anchor(Finder *finder, Text line, bool seeks_instruction);
// Whether the text, without margin, is a line of a function's code, as opposed to prose.
bool is_code(Finder *finder, Text text);
// The pass that a banner names, or nothing.
Text banner_pass(Arena *arena, Text line);

// extent.c
// Follows the code from `finder->lines` to its end, and sets `code` and `closed`.
void follow_code(Finder *finder, FunctionBody *body, Text *name);
// The lines before `anchor` that belong to its function: YAML keys, or instructions.
Lines lines_leading_to(Finder *finder, FunctionBody *body, Lines anchor, Text *name);
// The next line that is not blank, a comment or removed; empty when there is none.
Text next_significant(const Margin *margin, Lines lines);

// regions.c
void find_functions(Finder *finder);

// run_on.c
// Puts line breaks back where they were lost. False when it finds no such place.
bool restore_line_breaks(Finder *finder, Source *source);

// not_mir.c
void diagnose_not_mir(const Finder *finder, Diagnostics *diagnostics);

#endif
