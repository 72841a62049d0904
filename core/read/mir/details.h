// What only MIR has, and only the imitation of LLVM needs. The reader of MIR also promises that
// virtual registers come first in a function, and that each one's id is the number LLVM would give it.
#ifndef NEXTUSE_READ_MIR_DETAILS_H
#define NEXTUSE_READ_MIR_DETAILS_H

#include "read/mir/module.h"

typedef struct {
  IdArray block_numbers; // For each block, the N of its bb.N.
  IdArray stack_ids;     // Those of the `stack:` list, which LLVM numbers afresh in this order.
  Text entry_live_ins;   // The entry block's `liveins:` list as written.
  const Module *module;  // Its file's IR section, or NULL.
} MirDetails;

// All empty for a function in another language.
static inline const MirDetails *mir_details(const Function *function) {
  static const MirDetails NONE = {0};
  return function->language == LANGUAGE_MIR ? function->language_details : &NONE;
}

#endif
