#include "read/counts/kernel.h"

#include "target/machines.h"

FunctionBuilder start_counted_kernel(Arena *arena, Arena *scratch, Text name, Position position, Text cpu) {
  FunctionBuilder builder = builder_start(arena, scratch, LANGUAGE_COUNTS, name, position);
  Function *function = builder.function;
  function->machine = machine_of_triple(text_of("amdgcn"));
  function->target = text_of("amdgcn");
  function->cpu = cpu;
  function->marked_not_ssa = true;
  return builder;
}
