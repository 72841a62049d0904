// What assembly states about its kernels outside their code: the kernel descriptor's directives, the
// compiler's closing comments, and the metadata. Each statement becomes a property of a function.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_FIGURES_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_FIGURES_H

#include "read/assembly/amdgpu/body.h"

typedef struct {
  Arena *arena;
  const Hints *hints;
  ARRAY(AssemblyBody *) bodies; // Of the whole text, in order.
  NameMap latest_by_name;       // Into `bodies`.

  Property triple; // The latest that was declared, and its processor.
  Text cpu;
  AssemblyBody *described; // The kernel whose descriptor is open, or NULL.
  uint32_t first_without_producer;

  // The entry of the metadata that is being read.
  ARRAY(Property) entry;
  bool in_arguments, in_list;
  ARRAY(AssemblyBody *) without_target; // The metadata names its target after its kernels.
} Figures;

// The body for code of that name: one that has only figures so far, or else a new one.
AssemblyBody *body_for_code(Figures *figures, Text name, Position position);
// False when the line states nothing.
bool read_figure(Figures *figures, CleanLines lines, const CleanLine *line, const AssemblyLine *parts);
// Call it at the end of each stretch.
void end_figures(Figures *figures);

#endif
