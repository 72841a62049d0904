// The width at which a passage was wrapped, and how each of its lines stands to that.
#ifndef NEXTUSE_READ_PASTE_WIDTH_H
#define NEXTUSE_READ_PASTE_WIDTH_H

#include "read/paste/margin.h"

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
  Arena *scratch;
  const Margin *margin;
  ShapeOfLine *shape;

  uint32_t widths[MEASURE_COUNT]; // Of its widest line of code.
  Measure measure;                // The one by which more lines have just that width.
  bool indented;                  // So code at the left edge is the rest of a line.
  bool narrow;                    // All its lines, code or not, are shorter than LEAST_MENDED_WIDTH.
  bool proved;                    // Until then, what looks like prose is no piece.
  bool drops_blanks;              // It breaks at a blank, which is lost, as in mail.
  bool hangs;                     // It indents the pieces too, as `fmt` and editors do.
  bool cuts_words;                // It breaks at the width, wherever that is.
} Wrapping;

// Sets the widths, `measure`, `indented` and `narrow` from these runs of lines.
void measure_wrapping(Wrapping *wrapping, const Lines *runs, uint32_t count);
// Whether the lines are cut so short that few can be told for code, and none can prove the wrapping.
bool is_shredded(const Wrapping *wrapping, Lines lines);

static inline Text without_return(Text line) {
  line.length -= last_char(line) == '\r';
  return line;
}

// These take a line as it stands, without its carriage return.
uint32_t line_columns(Text line, Measure measure);
bool fills_width(const Wrapping *wrapping, Text line);
// Whether the first word of `next` would not have fitted on the line.
bool lacks_room(const Wrapping *wrapping, Text line, Text next);
LineShape shape_of_line(const Wrapping *wrapping, Text line);
// What is left without the prefix and the blank that follows it.
Text after_prefix(const Margin *margin, Text line);
bool is_indented(const Margin *margin, Text line);
bool is_one_word(const Margin *margin, Text line);

// These take it without margin and outer blanks.
LineShape shape_of(const Wrapping *wrapping, Text text);
// Whether it has two plain words in a row, as code seldom does.
bool is_wordy(Text text);
bool has_digit(Text text);

#endif
