// One function's figures, as one of NVIDIA's tools or a cubin gives them.
#ifndef NEXTUSE_READ_COUNTS_NVIDIA_FIGURES_H
#define NEXTUSE_READ_COUNTS_NVIDIA_FIGURES_H

#include "read/paste/source.h"
#include "target/nvidia/figures.h"

typedef enum { FROM_CUBIN, FROM_SECTIONS, FROM_PTXAS, FROM_RESOURCE_USAGE } FigureSource;

typedef struct {
  Text name, target; // Either may be empty.
  FigureSource source;
  Position position;
  uint32_t last_line;
  uint32_t values[NVIDIA_FIGURE_COUNT]; // NO_ID for one that is not given.
  bool is_annotated;                    // So an access whose offset is not among `spills` is no spill.
  IdArray spills, system_calls;         // The offsets of these instructions.
  const char *fault;                    // Why the figures cannot be trusted, or NULL.
} Figures;

typedef ARRAY(Figures *) FigureList;

// They are added to the list.
Figures *new_figures(Arena *arena, FigureList *list, FigureSource source, Text name, Text target,
                     Position position);

// Moves past the next name such as "sm_90a", and gives it; nothing when there is none.
Text take_architecture(Text *text);
// 90 for "sm_90a", and 0 for the empty text.
uint32_t architecture_number(Text name);

// Whether the driver supplies it, as it does printf. Its registers and stack are none of the kernel's.
bool is_system_function(Text name);

#endif
