// The state of a search for MIR. An anchor is a line that shows that MIR is there, whatever stands
// before it on the line. From each anchor, its function is followed up and down.
#ifndef NEXTUSE_READ_MIR_FIND_FINDER_H
#define NEXTUSE_READ_MIR_FIND_FINDER_H

#include "read/find/search.h"
#include "read/mir/instruction.h"
#include "read/mir/module.h"

typedef struct {
  Search *search;
  InstructionSyntax syntax;

  Text previous;  // The last line that was searched and is not blank.
  bool in_report; // Of the scheduler or of register pressure, whose instructions are only quoted.
  Module *module;
  uint32_t earlier_definitions; // In the modules before it.
} Finder;

static inline Finder new_finder(Search *search) {
  return (Finder){search, {.arena = search->arena}};
}

#endif
