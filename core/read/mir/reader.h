// The state that the stages of read_mir share: keys, code, edges, registers.
#ifndef NEXTUSE_READ_MIR_READER_H
#define NEXTUSE_READ_MIR_READER_H

#include "ir/builder.h"
#include "read/mir/body.h"
#include "read/mir/details.h"
#include "read/mir/instruction.h"
#include "target/machines.h"

// A fault is an error in a complete function, and a warning in a fragment. The other kinds are
// never errors. Each kind gives one message, however often it occurs.
typedef enum {
  FAULT_SYNTAX,
  FAULT_KEYS,
  FAULT_STRUCTURE,
  FAULT_REPEATED_BLOCK,
  FAULT_MISSING_BLOCK,
  FAULT_CLASS,
  FAULT_UNKNOWN_CLASS,
  FAULT_SUBREGISTER,
  FAULT_PHI,
  FAULT_COUNT,
  WARNING_ELISION = FAULT_COUNT,
  WARNING_CUT,
  WARNING_LOSS,
  WARNING_FOREIGN_LINE,
  WARNING_REMARK,
  WARNING_PHI,
  WARNING_NO_DEF,
  WARNING_BRANCH,
  WARNING_TOO_WIDE,
  FIRST_NOTE,
  NOTE_FRAGMENT = FIRST_NOTE,
  NOTE_INFERRED,
  NOTE_FALL_THROUGH,
  NOTE_UNKNOWN_CLASS,
  NOTE_OVERLAPS,
  PROBLEM_KIND_COUNT,
} ProblemKind;

typedef struct {
  uint32_t count;
  Position position;   // Of the first.
  const char *message; // About the first; for a list, what comes before the names.
  Buffer names;
} Problem;

// A register of the text, before it is known whether it is analysed.
typedef struct {
  Text name, class_name, type;
  Position position;       // Of its first mention.
  Position class_position; // Where it first gets its class.
  Position first_read;     // Line 0 when nothing reads it.
  Lanes named_lanes;       // Those of all its subregisters.
  uint32_t def_count;
  bool physical;
  // These are set when the registers are settled.
  bool analysed;
  Bank bank;
  Id reg;              // For a physical tuple, its first register.
  PhysicalRange range; // Of a physical one.
  RegisterSet implied; // By a virtual one's class.

  bool in_rows; // An instruction other than a debug one mentions it.
  bool live_in;
  bool seen_def; // While the defs are checked in order.
  bool listed;   // In `registers:`.
} Symbol;

// What is kept of an instruction's syntax until the machine and the registers are known.
typedef struct {
  Id first_operand; // In the reader's `operands`.
  uint32_t operand_count;
  Id stack_object; // The slot that an operand names, or NO_ID.
  uint32_t number; // The first operand that is one; NO_ID if there is none, or it is negative.
  bool starts_with_number;
  bool names_stack_in_memory; // A memory operand names a stack object.
  bool in_prologue;           // Or in the epilogue.
} Draft;

// A block's number where it is mentioned, before all blocks are known.
typedef struct {
  uint32_t number;
  Position position;
  Id block;       // That mentions it.
  Id instruction; // NO_ID in a `successors:` line.
  Id operand;     // The value that comes from it in a PHI, or NO_ID.
} BlockReference;

typedef struct {
  bool lists_successors, has_elision;
} BlockFacts;

// Numbers to ids: an array for the small numbers that LLVM gives, and a map for the rest.
typedef struct {
  IdArray small;
  NumberMap large;
} Numbering;

typedef struct {
  Arena *arena, *scratch;
  const MirBody *body;
  FunctionBuilder builder;
  Function *function; // The builder's.
  MirDetails *details;
  Text triple; // Once the machine is chosen; empty when the text has none.
  Diagnostics *diagnostics;
  bool refused; // It is beyond a limit, which has been diagnosed.

  Problem problems[PROBLEM_KIND_COUNT];
  bool partial;          // A fragment, so that faults are warnings.
  bool from_dump;        // No `successors:` line means no successors.
  bool percent_physical; // Old text, in which "%eax" is a physical register.
  bool has_unlabelled_block;
  Position unfinished; // Of the last operand, when the text stops right after it; else line 0.

  uint32_t fixed_object_count; // In a dump's frame, so far.

  ARRAY(Draft) drafts;     // One for each instruction.
  ARRAY(Operand) operands; // One for each mention of a register. Their `reg` is an index into `symbols`.
  ARRAY(Symbol) symbols;
  Numbering symbol_by_number, block_by_number;
  NameMap symbol_by_name;
  NumberMap physical_parts; // The registers that physical tuples are made of, by bank and number.
  ARRAY(BlockReference) references;
  ARRAY(BlockFacts) block_facts;
} Reader;

#endif
