// Names, distances and the user's text as they appear in tables and on a terminal.
#ifndef NEXTUSE_WRITE_TEXT_CELLS_H
#define NEXTUSE_WRITE_TEXT_CELLS_H

#include "analysis/peaks.h"
#include "distance/model.h"
#include "support/grammar.h"

enum { LINE_WIDTH = 100 };

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_ACCENT } Style;

// Switches a terminal to the style; writes nothing without `color`.
void put_style(Buffer *out, bool color, Style style);
// The user's text, with control characters spelled out.
void put_shown(Buffer *out, Text text);
// The same in at most `width` columns, ending in an ellipsis if it is cut. Gives the columns taken.
uint32_t put_clipped(Buffer *out, Text text, uint32_t width);
void put_spaces(Buffer *out, uint32_t used, uint32_t width);
uint32_t text_columns(Text text);
// Breaks the text into lines, and ends the last. The first has already reached `indent`.
void put_wrapped(Buffer *out, Text text, uint32_t indent);

// "12", "12 (after 1 loop exit)", "-9223372036854775805 (overflowed)" or "none".
void put_distance(Buffer *out, const NextUse *next_use);
// "%3", or "%3.sub1" when these are only some of its lanes.
void put_register(Buffer *out, const Function *function, Id reg, Lanes lanes);
// "kernel.cl:9:19"; nothing for no location.
void put_source_location(Buffer *out, SourceLocation source);
// "peak: sgpr 2 at line 9, vgpr 7 at line 12"
void put_peaks(Buffer *out, const Flow *flow);
// Starts a section after an empty line, and leaves its first line open.
void put_heading(Buffer *out, bool color, const char *format, ...) PRINTF_LIKE(3);
// In bold, as the source has it; and after that the symbol, if that differs.
void put_function_name(Buffer *out, Text name, bool color);
// A line with the size and the model.
void put_function_size(Buffer *out, const Model *model);
// The name, the pass, and then that line.
void put_function_heading(Buffer *out, const Model *model, bool color);

#endif
