// What stands to the left of the code on each line: timestamps, quote marks, line numbers, the
// signs of a diff. Marks that no code starts with always come off. Any other prefix is learnt from
// a line that is surely code, and comes off the lines that start with something of the same shape.
#ifndef NEXTUSE_READ_PASTE_MARGIN_H
#define NEXTUSE_READ_PASTE_MARGIN_H

#include "read/paste/source.h"

typedef struct {
  Text sample;        // The prefix of the line that it was learnt from; may be empty.
  bool reads_removed; // The "-" lines of a diff are read, since it has no others.
  bool steady;        // The line after that one has the prefix too.
} Margin;

typedef struct {
  Text text;       // Without margin, slot index and outer blanks.
  uint32_t indent; // The blanks between the margin and the text.
  bool removed;    // It had the "-" of a diff.
  bool indexed;    // It had a slot index.
  bool aside;      // It lacks a steady margin, as a reply between quoted lines does.
} Content;

// "16B", as dumps number their lines once there are live intervals.
bool is_slot_index(Text word);
// "--:-:1:-:2", as Triton starts each line of SASS. It is part of the code, though it looks like a margin.
static inline bool starts_with_schedule(Text text) {
  return text.length > 9 && text.start[2] == ':' && text.start[4] == ':' && text.start[6] == ':' &&
         text.start[8] == ':';
}
// `before` is all of a line that comes before its code.
Margin learn_margin(Text before, bool reads_removed);
// Whether the line has the whole of the learnt prefix. False when there is none.
bool has_sample(const Margin *margin, Text line);
// Takes off the learnt prefix alone.
Text without_sample(const Margin *margin, Text line);
Content line_content(const Margin *margin, Text line);

#endif
