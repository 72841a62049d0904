// How many waves a SIMD can hold at a function's peak, and what it would take to hold more.
#ifndef NEXTUSE_ANALYSIS_OCCUPANCY_H
#define NEXTUSE_ANALYSIS_OCCUPANCY_H

#include "analysis/values.h"
#include "target/amdgpu/registers.h"

typedef enum { AGPRS_NONE, AGPRS_OWN_FILE, AGPRS_SHARED_FILE } AgprFile;

typedef struct {
  char name[8];
  uint16_t vgprs;  // That a SIMD has for each lane of a wave of 64; a wave of 32 has twice as many.
  uint8_t granule; // A wave gets a multiple of this; in a wave of 32, of twice this.
  uint8_t most_waves;
  uint8_t agprs; // An AgprFile.
  bool has_wave32;
} Cpu;

// It ends in an entry without a name.
extern const Cpu CPUS[];
// Gives NULL for an unknown one.
const Cpu *find_cpu(Text name);

enum { MOST_ADDRESSABLE = 256, MOST_THRESHOLDS = 20, MOST_LISTED = 32 };

typedef struct {
  uint32_t vgprs, waves;
} Threshold;

// Rows in a run whose need is over a limit, with the values that are live through them and unused.
typedef struct {
  Id first_row, last_row;
  Peak peak;
  Values idle; // The widest MOST_LISTED.
  uint32_t idle_count, idle_weight;
} Stretch;

typedef struct {
  Bank bank;
  uint32_t limit, fewer;
  uint32_t stretch_count;
  ARRAY(Stretch) stretches; // The highest MOST_LISTED.
} Cut;

typedef struct {
  uint32_t waves;
  bool fits;                             // No peak is over MOST_ADDRESSABLE.
  Threshold thresholds[MOST_THRESHOLDS]; // Beside the function's AGPRs.
  uint32_t threshold_count;
  uint32_t next_waves; // What the cuts give together.
  Cut cuts[2];
  uint32_t cut_count; // 0 at the top.
} Occupancy;

Occupancy find_occupancy(Arena *arena, const Flow *flow, const Cpu *cpu, uint32_t wave_size);

#endif
