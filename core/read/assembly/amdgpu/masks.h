// What each instruction does to exec, the mask of the threads that run.
//
// A compiler turns threads off, keeps them as a mask in scalar registers, and turns them on again from
// there. Such a register is a "holder". A holder is "idle" while it can hold no thread that is off:
// after it was copied from exec, or made by a comparison, and before exec next loses a thread.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_MASKS_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_MASKS_H

#include "read/assembly/amdgpu/code.h"

// A holder is known by the number of its first scalar register. The place of exec itself stands for
// the mask of all threads, -1.
enum {
  EVERY_THREAD = UNIT_EXEC - FIRST_SCALAR,
  SCALAR_HOLDERS = UNIT_COUNT - FIRST_SCALAR,
  NO_HOLDER = 0xffff
};

typedef struct {
  uint64_t words[SCALAR_HOLDERS / 64];
} HolderSet;

static inline bool has_holder(HolderSet set, uint32_t holder) {
  return holder < SCALAR_HOLDERS && set.words[holder / 64] >> holder % 64 & 1;
}

typedef enum {
  EXEC_SAME,
  EXEC_WIDENS,   // Adds the source's threads.
  EXEC_NARROWS,  // Only takes threads away.
  EXEC_DROPS,    // Takes the source's threads away, as a loop does with those that are done.
  EXEC_TOGGLES,  // Turns the source's threads off if they are on, and on if they are off.
  EXEC_SWITCHES, // To those of the source's threads that were off, as an "else" does.
  EXEC_BECOMES,  // The source.
} ExecChange;

typedef struct {
  HolderSet idle;      // Before the instruction.
  uint16_t result;     // The holder that it writes, or NO_HOLDER.
  uint16_t sources[2]; // The holders that it reads, without exec; or NO_HOLDER.
  uint8_t change;      // Of ExecChange.
  bool whole_wave;     // All threads are on for a moment, as around a spill of lanes.
} MaskStep;

typedef struct {
  MaskStep *steps;       // For each statement.
  HolderSet *idle_after; // For each block.
  bool changes_exec;
} Masks;

Masks find_masks(Arena *arena, const Code *code);

#endif
