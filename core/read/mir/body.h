// One function of MIR as it was found in the text.
#ifndef NEXTUSE_READ_MIR_BODY_H
#define NEXTUSE_READ_MIR_BODY_H

#include "read/find/hints.h"
#include "read/find/input.h"
#include "read/mir/module.h"
#include "read/paste/clean.h"

typedef enum {
  FORM_YAML,
  FORM_DUMP, // Under "# Machine code for function".
  FORM_BARE, // Blocks or instructions with nothing above them.
} Form;

typedef struct {
  Form form;
  Text name, pass;
  Text properties; // What follows the name in a dump's first line.
  Position position;
  bool closed;   // Its end is marked, so that it was not cut short.
  bool in_paste; // Prose, a fence or a margin shows that this is not a file for LLVM.
  uint32_t key_indent;
  CleanLines keys; // YAML's other keys: those before the body, and then those after it.
  CleanLines code;
  const Module *module; // NULL without an IR section.
  const Hints *hints;   // From the text around the functions.
} MirBody;

#endif
