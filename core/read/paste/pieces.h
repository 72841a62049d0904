// Tells which lines of a wrapped passage are pieces of one line, and what that line was.
#ifndef NEXTUSE_READ_PASTE_PIECES_H
#define NEXTUSE_READ_PASTE_PIECES_H

#include "read/paste/width.h"
#include "support/buffer.h"

typedef struct {
  Line line;       // Without a carriage return.
  Text text;       // What it adds to the joined line.
  uint32_t offset; // Where, in that line.
  bool unsure;     // Nothing but the syntax tells whether a blank stood before it.
} Piece;

typedef struct {
  Arena *arena;
  Wrapping wrapping;

  // About the line that was gathered last.
  ARRAY(Piece) pieces;
  Buffer joined;
  bool whole;        // Its pieces make a whole line of code.
  bool only_words;   // They add nothing but words to its comment, as any prose would.
  bool lost_a_blank; // One is shorter than the width, with no blank at the break.
  bool doubtful;     // It could as well end a piece sooner or later.
} Gatherer;

// Takes the next line with all its pieces. `joined` is set only when there are several.
bool gather_pieces(Gatherer *gatherer, Lines *lines);

#endif
