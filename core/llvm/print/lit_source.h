// The input as the source of a lit test. The reader takes much that LLVM would refuse, so this looks at
// the text again, strictly.
#ifndef NEXTUSE_LLVM_PRINT_LIT_SOURCE_H
#define NEXTUSE_LLVM_PRINT_LIT_SOURCE_H

#include "ir/function.h"
#include "support/map.h"

typedef struct {
  uint32_t first_line; // Counted from 0. It goes on to the next one's.
  bool tracks_liveness;
} LitDocument;

typedef struct {
  Text text;
  ARRAY(Text) lines;
  ARRAY(LitDocument) functions; // In the order of the text. The lines before them are the file's head.
  bool has_ir;
  uint32_t ir_definition_count;
  NameMap directives; // The words that start an old RUN or CHECK line.
} LitSource;

// Gives NULL after diagnosing why the text is not a .mir file of so many functions.
LitSource *lit_source_new(Arena *arena, Text text, uint32_t function_count, Diagnostics *diagnostics);
// Diagnoses what LLVM would not take in the function at this index.
void lit_check_function(const LitSource *source, Id index, const Function *function,
                        Diagnostics *diagnostics);
// Writes the head and the chosen functions, without old RUN and CHECK lines.
void put_lit_source(Buffer *out, const LitSource *source, Ids chosen);

// Takes the first line off the text. It gives it without its line break.
Text take_line(Text *text);

#endif
