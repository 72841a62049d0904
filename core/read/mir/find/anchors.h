// The lines by which MIR is found.
#ifndef NEXTUSE_READ_MIR_FIND_ANCHORS_H
#define NEXTUSE_READ_MIR_FIND_ANCHORS_H

#include "read/mir/find/finder.h"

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

// The search stands just after the line.
Anchor find_anchor(Finder *finder, Text line, bool seeks_instruction);
// The pass that a banner names, or nothing.
Text banner_pass(Arena *arena, Text line);

#endif
