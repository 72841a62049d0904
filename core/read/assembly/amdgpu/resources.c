#include "read/assembly/amdgpu/resources.h"

#include "read/assembly/amdgpu/expressions.h"

static const char RESOURCES[] = "num_vgpr num_agpr numbered_sgpr private_seg_size uses_vcc uses_flat_scratch "
                                "has_dyn_sized_stack has_recursion has_indirect_call";

static KnownSymbols evaluate_all(Arena *arena, Settings settings) {
  // Callees come before their callers, but the maxima of the whole file come last.
  enum { ROUNDS = 3 };
  KnownSymbols known = {name_map(arena)};
  for (int round = 0; round < ROUNDS; round++)
    for (uint32_t i = 0; i < settings.count; i++) {
      Property setting = settings.items[i];
      int64_t value;
      if (name_map_get(&known.by_name, setting.key) != NO_ID ||
          !evaluate(setting.value, &known, (Text){0}, &value))
        continue;
      name_map_set(&known.by_name, setting.key, known.values.count);
      PUSH(arena, known.values, value);
    }
  return known;
}

static void hand_out(Arena *arena, Arena *scratch, Settings settings, AssemblyBody *const *bodies,
                     uint32_t count) {
  NameMap by_name = name_map(scratch);
  for (uint32_t i = 0; i < count; i++)
    name_map_set(&by_name, bodies[i]->name, i);
  for (uint32_t i = 0; i < settings.count; i++) {
    Property setting = settings.items[i];
    Text owner = setting.key;
    while (owner.length && last_char(owner) != '.')
      owner.length--;
    take(&setting.key, owner.length);
    owner.length -= owner.length != 0;
    // A function that is local to the file has local symbols.
    eat(&owner, ".L");
    Id body = name_map_get(&by_name, owner);
    if (body != NO_ID && is_listed(setting.key, RESOURCES))
      PUSH(arena, bodies[body]->properties, setting);
  }
}

void settle_resources(Arena *arena, Settings settings, AssemblyBody *const *bodies, uint32_t count) {
  if (!settings.count)
    return;
  Arena *scratch = arena_new(arena);
  KnownSymbols known = evaluate_all(scratch, settings);
  hand_out(arena, scratch, settings, bodies, count);
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t k = 0; k < bodies[i]->properties.count; k++) {
      Property *property = &bodies[i]->properties.items[k];
      int64_t value;
      // Each of LLVM's expressions names a symbol, and each of its symbols has a dot.
      if (text_has(property->value, '.') && evaluate(property->value, &known, bodies[i]->cpu, &value))
        property->value = text_of(format_string(arena, "%d", (int)value));
    }
  arena_free(scratch);
}
