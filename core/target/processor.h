// The processors of a GPU target, by name.
#ifndef NEXTUSE_TARGET_PROCESSOR_H
#define NEXTUSE_TARGET_PROCESSOR_H

#include "support/array.h"
#include "support/text.h"

typedef enum { WAVES_OF_64, WAVES_OF_EITHER, WAVES_OF_32 } WaveSizes;

// A family of processors that share all their figures. A list of them ends in one without names.
typedef struct {
  const char *names;       // With a space between them.
  const char *older_names; // Likewise. These are understood, and not offered.
  WaveSizes wave_sizes;
  uint32_t most_waves;    // On what occupancy is counted for: a SIMD, or an SM.
  uint32_t group_lds_kib; // The most that one workgroup can have.
  const void *details;    // The target's own.
} Processor;

typedef struct {
  const Processor *family; // NULL when the name is not known.
  Text name;               // Without features: "gfx90a".
} NamedProcessor;

// Takes "gfx90a", "gfx90a:xnack+" and old names such as "fiji".
NamedProcessor find_processor(const Processor *list, Text name);

// Visits each processor by today's name:
//   for (ProcessorNames at = processor_names(list); next_processor_name(&at);)
typedef struct {
  const Processor *family;
  Text name;
  Text rest; // Of the family's names.
} ProcessorNames;

ProcessorNames processor_names(const Processor *list);
bool next_processor_name(ProcessorNames *at);

bool has_wave_size(const Processor *processor, uint32_t wave_size);

#endif
