// Where a function stands in the assembly and what is stated about it, which is all that splitting the
// text leaves for reading it.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_BODY_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_BODY_H

#include "read/assembly/amdgpu/functions.h"
#include "read/assembly/amdgpu/units.h"
#include "read/assembly/source_files.h"

// What one run of a compiler or of llvm-objdump printed. A text may hold several.
typedef struct {
  NameMap by_name;      // Into `bodies`.
  NumberMap by_address; // Likewise, in a disassembly.
  SourceFiles files;
  NameMap macros;
  ARRAY(AssemblyBody *) bodies;
  bool knows_callees; // Each body's `is_called` is set.
} Listing;

// What a function does to its caller's registers.
typedef struct {
  UnitSet read_first, written;
} Footprint;

struct AssemblyBody {
  Text name;
  Position position;
  uint32_t last_line;
  CleanLines code; // None for a kernel of which there are only figures.
  Listing *listing;
  const Hints *hints;

  bool disassembled;
  bool named_by_label; // Else the text lacks its start.
  bool declared;       // A compiler or llvm-objdump said that a function starts here.
  bool closed;         // Its end is marked, so that it was not cut short.
  bool compiled;       // It has a compiler's comments, and a compiler marks the end of each function.
  bool has_far_jump;   // A call, a return or a long branch.
  bool is_called;      // Set by mark_callees.
  Violation cut;       // The input stops inside its heading or its figures.

  bool has_descriptor, has_metadata;
  Text cpu;
  ARRAY(Property) properties;

  // Worked out when the first of its callers is read.
  enum { FOOTPRINT_NOT_SOUGHT, FOOTPRINT_KNOWN, FOOTPRINT_UNKNOWN } footprint_state;
  Footprint footprint;
};

static inline Text cpu_of(const AssemblyBody *body) {
  return body->cpu.length ? body->cpu : body->hints->cpu;
}

#endif
