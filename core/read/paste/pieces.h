// Tells which lines of a wrapped passage are pieces of one line, and what that line was.
#ifndef NEXTUSE_READ_PASTE_PIECES_H
#define NEXTUSE_READ_PASTE_PIECES_H

#include "read/paste/margin.h"
#include "support/buffer.h"

// What a language makes of a line without its margin.
typedef enum {
  SHAPE_OTHER,   // Nothing that it would start a line with.
  SHAPE_TAIL,    // What it prints only at the end of a line of code.
  SHAPE_HEADING, // What may stand at the left edge: a label, a key, a banner.
  SHAPE_WHOLE,   // Code that could end here.
  SHAPE_BROKEN,  // Code that could not.
} LineShape;

typedef LineShape ShapeOfLine(Arena *scratch, Text text);

// A terminal and `fold` move a tab to the next multiple of eight; a script counts it as one.
typedef enum { WITH_TAB_STOPS, WITHOUT_TAB_STOPS, MEASURE_COUNT } Measure;

// Narrower than this, a torn word can pass for any kind of line.
enum { LEAST_MENDED_WIDTH = 36 };

// How a passage was wrapped, if it was.
typedef struct {
  uint32_t widths[MEASURE_COUNT]; // Of its widest line of code.
  Measure measure;                // The one by which more lines have just that width.
  bool indented;                  // So code at the left edge is the rest of a line.
  bool narrow;                    // All its lines, code or not, are shorter than LEAST_MENDED_WIDTH.
  bool proved;                    // Until then, what looks like prose is no piece.
  bool drops_blanks;              // It breaks at a blank, which is lost, as in mail.
  bool cuts_words;                // It breaks at the width, wherever that is.
} Wrapping;

typedef struct {
  Line line;       // Without a carriage return.
  Text text;       // What it adds to the joined line.
  uint32_t offset; // Where, in that line.
  bool unsure;     // Nothing but the syntax tells whether a blank stood before it.
} Piece;

typedef struct {
  Arena *arena, *scratch;
  const Margin *margin;
  ShapeOfLine *shape;
  Wrapping wrapping;

  // About the line that was gathered last.
  ARRAY(Piece) pieces;
  Buffer joined;
  bool whole;        // Its pieces make a whole line of code.
  bool only_words;   // They add nothing but words to its comment, as any prose would.
  bool lost_a_blank; // One is shorter than the width, with no blank at the break.
  bool doubtful;     // It could as well end a piece sooner or later.
} Gatherer;

// Sets the widths and `indented` from these runs of lines.
void measure_wrapping(Gatherer *gatherer, const Lines *runs, uint32_t count);
// Whether the lines are cut so short that few can be told for code, and none can prove the wrapping.
bool is_shredded(Gatherer *gatherer, Lines lines);
// Takes the next line with all its pieces. `joined` is set only when there are several.
bool gather_pieces(Gatherer *gatherer, Lines *lines);

#endif
