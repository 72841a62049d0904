// Finds the parts of a text that hold assembly. Which functions these hold is for the parser to say.
#ifndef NEXTUSE_READ_ASSEMBLY_STRETCHES_H
#define NEXTUSE_READ_ASSEMBLY_STRETCHES_H

#include "read/find/search.h"

typedef enum {
  SIGN_NONE, // Prose, or another language.
  SIGN_WEAK, // It may stand in assembly, and elsewhere too: a comment, a label, a tool's heading.
  SIGN_INSTRUCTION,
  SIGN_STRUCTURE, // Only a compiler or a tool writes it, and only for this machine: a descriptor, metadata.
} Sign;

// What the search must know of an instruction set. Each text is a line without its margin.
typedef struct {
  Sign (*sign)(Text line);
  // A quick test of whether a line with a strong sign can start so. It spares `sign` most words of a log.
  bool (*may_start)(Text line);
  // Whether a line with a weak sign shows that a compiler or a disassembler laid the text out.
  bool (*is_layout_of_tool)(Text line);
  // Whether the line holds several, whose breaks were lost.
  bool (*runs_on)(Text line);
} AssemblySigns;

typedef struct {
  Lines lines;
  Margin margin;
} Stretch;

typedef ARRAY(Stretch) Stretches;

// Claims them too.
Stretches find_stretches(Search *search, const AssemblySigns *signs);

#endif
