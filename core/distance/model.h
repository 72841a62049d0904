// The questions that every model answers. A spill policy or a writer needs no more than this.
#ifndef NEXTUSE_DISTANCE_MODEL_H
#define NEXTUSE_DISTANCE_MODEL_H

#include "flow/flow.h"

typedef enum { MODEL_GRAPHICS, MODEL_COMPUTE, MODEL_EXACT, MODEL_COUNT } ModelKind;

static inline const char *model_name(ModelKind kind) {
  static const char *const names[] = {"graphics", "compute", "exact"};
  return names[kind];
}

// Only LLVM's models give anything but a plain count of instructions.
typedef enum { DISTANCE_PLAIN, DISTANCE_LOOP_WEIGHTED, DISTANCE_OVERFLOWED } DistanceKind;

typedef struct {
  int64_t distance;
  Lanes lanes;    // The lanes that this is about.
  uint32_t exits; // Loops left on the way; always 0 under LLVM's models.
  Id use_row;     // The row that reads it (a PHI's own row), or NO_ID.
  DistanceKind kind;
  bool is_fixed;      // It does not fall from row to row. Only LLVM's models have such distances.
  const char *reason; // Why there is no distance, or NULL when there is one.
} NextUse;

// Negative when `a` is nearer. Both have a distance.
static inline int compare_next_uses(const NextUse *a, const NextUse *b) {
  if (a->exits != b->exits)
    return a->exits < b->exits ? -1 : 1;
  return (a->distance > b->distance) - (a->distance < b->distance);
}

typedef enum {
  PART_REST_OF_BLOCK, // To the end of this block, or to the use if it is in it.
  PART_BLOCKS_PASSED,
  PART_LOOP_WEIGHT,
  PART_HEAD_OF_BLOCK, // From the start of the use's block.
  PART_ADJUSTMENT,    // One of LLVM's oddities.
} PartKind;

typedef struct {
  PartKind kind;
  int64_t amount;
  const char *label; // "rest of bb.3"
} Part;

// Why a register has its distance. The parts add up to it, wrapping round as LLVM's sums do.
typedef struct {
  Arena *arena;
  NextUse next_use;
  ARRAY(Part) parts;
  IdArray path; // The blocks from the row's to the use's.
} Explanation;

typedef struct Model Model;

// The register is live at the row. Asking for rows in rising order is the quickest.
typedef struct {
  NextUse (*next_use)(Model *model, Id row, Id reg);
  // The same for parts of the register, by rising mask. `parts` has room for MOST_LANE_PARTS.
  // Exact's parts make up the live lanes, and a register that is only ever used whole has none.
  // LLVM's may overlap or be missing.
  uint32_t (*next_use_by_lane)(Model *model, Id row, Id reg, NextUse *parts);
  // Of registers at the same distance, the one with the lowest rank counts as the furthest.
  uint32_t (*tie_rank)(Model *model, Id row, Id reg);
  // Fills in an explanation that is empty but for its arena; `lanes` is one of the parts above,
  // or none for the whole register.
  void (*explain)(Model *model, Id row, Id reg, Lanes lanes, Explanation *explanation);
  // For a step to `row` from the one before it in its block. Adds to `changed` each register, other than
  // those that the earlier row names, whose next use or tie rank may be another now. Gives how far the other
  // distances have fallen, unless they are fixed.
  uint32_t (*step)(Model *model, Id row, Arena *arena, IdArray *changed);
} ModelQueries;

// Every run of lanes that a subregister can name, and more.
enum { MOST_LANE_PARTS = 640 };

struct Model {
  const ModelQueries *queries;
  ModelKind kind;
  const Flow *flow;
  Diagnostics diagnostics;
};

static inline NextUse model_next_use(Model *model, Id row, Id reg) {
  return model->queries->next_use(model, row, reg);
}

#endif
