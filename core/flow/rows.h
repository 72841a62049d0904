// Rows: the instructions as the analyses see them. A bundle is one row, a debug instruction is
// none, and what a row does to one register is one access.
#ifndef NEXTUSE_FLOW_ROWS_H
#define NEXTUSE_FLOW_ROWS_H

#include "ir/function.h"

typedef struct {
  Lanes read;    // Once liveness is known, only the lanes that hold a value.
  Lanes written; // Written after the reads.
  Lanes ended;   // Lanes whose old value is gone afterwards.
  Lanes early_clobber;
  Lanes live_before, live_after;
  Id reg;
  Id row;
} Access;

typedef struct {
  Id instruction; // The first one, for a bundle.
  Id block;
  Id first_access;
  uint32_t access_count; // A PHI's accesses hold its def alone.
} Row;

// A PHI's operand, which is read on the edge from `from` to the PHI's block.
typedef struct {
  Lanes lanes;
  Id reg;
  Id from;
  Id phi_row;
} EdgeRead;

typedef struct {
  ARRAY(Row) list;
  ARRAY(Access) accesses;
  ARRAY(EdgeRead) edge_reads;
  Id *block_starts;   // The rows of block b are block_starts[b] up to block_starts[b + 1].
  Id *of_instruction; // NO_ID for a debug instruction outside a bundle.
  Groups accesses_by_register, edge_reads_by_register;
  Groups def_rows_by_register;
  Id *mention_rank; // For each register, its order of first mention in a row, or NO_ID.
} Rows;

Rows find_rows(Arena *arena, const Function *function);

#endif
