#include "read/assembly/amdgpu/find/language.h"

#include "read/assembly/amdgpu/find/lines.h"
#include "read/assembly/amdgpu/find/run_on.h"
#include "read/assembly/amdgpu/functions.h"
#include "read/assembly/amdgpu/spelling.h"

typedef struct {
  const AssemblyBody *body;
  CleanLines lines;        // Of its stretch.
  const LeftOut *left_out; // Likewise.
} FoundAssembly;

static void find_assembly(Search *search) {
  Arena *arena = search->arena;
  Stretches stretches = find_stretches(search, &AMDGPU_SIGNS);
  CleanLines *lines = NEW_ARRAY(arena, CleanLines, stretches.count);
  LeftOut *left_out = NEW_ARRAY(arena, LeftOut, stretches.count);
  for (uint32_t i = 0; i < stretches.count; i++) {
    const Stretch *stretch = &stretches.items[i];
    lines[i] = clean_lines(arena, stretch->lines, &stretch->margin, &left_out[i]);
    spell_plainly(arena, &lines[i], reads_discarded(search));
    join_broken_lines(arena, &lines[i], AMDGPU_LINES.goes_on);
    // A wrapped name or figure may be any function's.
    left_out[i].wrapped = find_wrapped_line(arena, stretch->lines, &stretch->margin, &AMDGPU_LINES, false);
  }

  AssemblyFunctions functions = split_assembly(arena, lines, stretches.count, search->hints);
  uint32_t stretch = 0;
  for (uint32_t i = 0; i < functions.count; i++) {
    AssemblyFunction function = functions.items[i];
    // Figures may stand above their code, so a function can come a little out of order.
    while (stretch && stretches.items[stretch].lines.number > function.first_line)
      stretch--;
    while (stretch + 1 < stretches.count && stretches.items[stretch + 1].lines.number <= function.first_line)
      stretch++;
    FoundAssembly *found = NEW(arena, FoundAssembly);
    *found = (FoundAssembly){function.body, lines[stretch], &left_out[stretch]};
    add_function(
        search,
        (FunctionSource){function.name, {0}, function.first_line, function.last_line, NO_ID, .body = found},
        false);
  }
}

static Function *read_found(Arena *arena, Arena *scratch, const FunctionSource *source, ReadOptions options,
                            LeftOut *left_out, Diagnostics *diagnostics) {
  (void)scratch;
  (void)options;
  const FoundAssembly *found = source->body;
  *left_out = left_out_between(found->lines, found->left_out, source->first_line, source->last_line);
  Function *function = read_assembly(arena, found->body, source->name, diagnostics);
  // The search has looked for wrapping in all lines. Only trouble calls for a closer look.
  if (function && !function->lost_lines)
    left_out->lines = (Lines){0};
  return function;
}

const InputLanguage AMDGPU_ASSEMBLY_LANGUAGE = {find_assembly, restore_assembly_breaks, &AMDGPU_LINES,
                                                is_assembly_instruction, read_found};
