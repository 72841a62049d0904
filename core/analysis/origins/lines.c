#include "analysis/origins/lines.h"

#include "analysis/user_source.h"
#include "support/map.h"

typedef struct {
  Arena *arena;
  ChargedLines lines;
  NameMap files;
  NumberMap by_place;
} Charger;

static Id line_id(Charger *charger, SourceLocation location) {
  if (!location.line)
    return NO_ID;
  if (name_map_get(&charger->files, location.file) == NO_ID)
    name_map_set(&charger->files, location.file, charger->files.entries.count);
  uint64_t position = (uint64_t)name_map_get(&charger->files, location.file) << 32 | location.line;
  if (number_map_get(&charger->by_place, position) == NO_ID) {
    number_map_set(&charger->by_place, position, charger->lines.list.count);
    PUSH(charger->arena, charger->lines.list, location);
  }
  return number_map_get(&charger->by_place, position);
}

ChargedLines find_charged_lines(Arena *arena, const Flow *flow, const Origins *origins) {
  const Function *function = flow->function;
  Id *own = new_ids(arena, function->instructions.count);
  Id *of_maker = new_ids(arena, function->instructions.count);
  Id *lender = new_ids(arena, function->instructions.count);
  Charger charger = {arena,
                     {.of_instruction = own, .of_maker = of_maker, .lender = lender},
                     name_map(arena),
                     {.arena = arena}};
  for (Id id = 0; id < function->instructions.count; id++) {
    of_maker[id] = own[id] = line_id(&charger, user_location(function->instructions.items[id].source));
    lender[id] = id;
  }
  // Backwards, so that a user has its line before what it uses.
  for (Id id = function->instructions.count; id-- > 0;) {
    const MakerFacts *facts = maker_facts(origins, id);
    if (facts->updater != NO_ID && of_maker[facts->updater] != NO_ID)
      lender[id] = lender[facts->updater];
    else if (of_maker[id] == NO_ID && facts->first_user != NO_ID)
      lender[id] = lender[facts->first_user];
    of_maker[id] = own[lender[id]];
  }
  return charger.lines;
}
