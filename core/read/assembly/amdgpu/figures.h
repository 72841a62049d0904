// What assembly states about its kernels outside their code: the kernel descriptor's directives, the
// compiler's closing comments, and the metadata. Each statement becomes a property of a function.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_FIGURES_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_FIGURES_H

#include "read/assembly/amdgpu/resources.h"

typedef struct {
  Arena *arena;
  const Hints *hints;
  ARRAY(AssemblyBody *) bodies; // Of the whole text, in order.
  NameMap latest_by_name;       // Into `bodies`.

  Property triple;    // The latest that was declared, and its processor.
  Property target_id; // The processor with its features: "gfx90a:xnack-".
  Text cpu;
  AssemblyBody *described; // The kernel whose descriptor is open, or NULL.
  uint32_t first_without_producer;
  Settings settings; // Of the file at hand, whose bodies start at `first_of_file`.
  uint32_t first_of_file;

  // The entry of the metadata that is being read.
  ARRAY(Property) entry;
  bool in_arguments, in_list;
  ARRAY(AssemblyBody *) without_target; // The metadata names its target after its kernels.
} Figures;

// The body for code of that name: one that has only figures so far, or else a new one.
AssemblyBody *body_for_code(Figures *figures, Text name, Position position);
// The metadata's key for what a line of an old ".amd_kernel_code_t" states, or NULL.
const char *old_descriptor_key(Text line);
// False when the line states nothing. `function` names the one that it stands in, if any.
bool read_figure(Figures *figures, CleanLines lines, const CleanLine *line, const AssemblyLine *parts,
                 Text function);
// Call it at the end of each stretch.
void end_figures(Figures *figures);
// Call it after the last stretch too.
void end_file(Figures *figures);

#endif
