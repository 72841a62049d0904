#include "analysis/fill/fill.h"

#include "support/map.h"

#include <stdlib.h>

static LoopMarks find_read_in_loop(Arena *arena, const Flow *flow) {
  const Rows *rows = &flow->rows;
  const Loops *loops = &flow->loops;
  LoopMarks marks = {0};
  for (Id i = 0; i < rows->accesses.count; i++) {
    const Access *access = &rows->accesses.items[i];
    if (access->read)
      mark_loop(arena, &marks, access->reg, loops->of_block[rows->list.items[access->row].block]);
  }
  for (Id i = 0; i < rows->edge_reads.count; i++)
    mark_loop(arena, &marks, rows->edge_reads.items[i].reg,
              edge_read_loop(loops, rows, &rows->edge_reads.items[i]));
  sort_keys(marks.items, marks.count);
  return marks;
}

Charges *find_charges(Arena *arena, const FullPressure *full) {
  const Flow *flow = full->spills->holders.flow;
  Charges *charges = NEW(arena, Charges);
  const RealSpills *spills = full->spills;
  Origins *origins = spills->origins ? spills->origins : find_origins(arena, flow);
  ChargedLines lines = spills->origins ? spills->charged : find_charged_lines(arena, flow, origins);
  *charges = (Charges){full, flow, origins, lines, find_read_in_loop(arena, flow)};
  charges->variables = find_variables(arena, flow, origins, &charges->lines);
  return charges;
}

unsigned counted_banks(const FullPressure *full, Bank bank) {
  const Machine *machine = flow_machine(full->spills->flow);
  unsigned banks = 0;
  for (Bank each = 0; each < BANK_COUNT && is_vector_bank(machine, bank); each++)
    banks |= (unsigned)(is_vector_bank(machine, each) && full->peaks[each].need) << each;
  return banks ? banks : 1U << bank;
}

static bool is_accumulator(const Origins *origins, Origin origin) {
  const MakerFacts *facts = origin.maker == NO_ID ? NULL : maker_facts(origins, origin.maker);
  return facts && (facts->goes_round || facts->updater != NO_ID ||
                   (origin.replaces != NO_ID && maker_facts(origins, origin.replaces)->recurs));
}

static FillKind kind_of(const Charges *charges, Id row, const LiveValue *item, Origin origin) {
  const Flow *flow = charges->flow;
  Id loop = flow->loops.of_block[flow->rows.list.items[row].block];
  bool is_older =
      loop != NO_ID &&
      (origin.maker == NO_ID ||
       !loop_holds_block(&flow->loops, loop, flow->function->instructions.items[origin.maker].block));
  if (is_older)
    return loop_has_mark(&flow->loops, &charges->read_in_loop, item->holder, loop) || item->is_new
               ? FILL_INVARIANT
               : FILL_PASSING;
  if (!(item->lanes & ~origin.unread))
    return FILL_LOADED;
  if (is_accumulator(charges->origins, origin))
    return FILL_CARRIED;
  return loop == NO_ID ? FILL_STRAIGHT : FILL_SHORT;
}

static Id line_of(const Charges *charges, Origin origin) {
  return origin.maker == NO_ID ? NO_ID : charges->lines.of_maker[origin.maker];
}

Fillers find_fillers(Arena *arena, Charges *charges, Id row, Bank bank) {
  Fillers fillers = {0};
  if (row == NO_ID)
    return fillers;
  const Flow *flow = charges->flow;
  LiveValues list = live_values_at(arena, charges->full, row, bank);
  // First what is live before the row, and then what the row makes.
  for (int is_new = 0; is_new <= 1; is_new++) {
    origins_seek(charges->origins, row, is_new);
    for (uint32_t i = 0; i < list.count; i++) {
      const LiveValue *item = &list.items[i];
      if (item->is_new != is_new)
        continue;
      Origin origin = held_origin(charges->origins, item->holder);
      Value value = {item->holder, item->weight,
                     origin.maker == NO_ID ? NO_ID : flow->rows.of_instruction[origin.maker]};
      PUSH(arena, fillers,
           (Filler){value, item->bank, is_cell(&charges->full->spills->holders, item->holder),
                    kind_of(charges, row, item, origin), line_of(charges, origin)});
      LAST(fillers).maker = origin.maker;
      LAST(fillers).borrows_line =
          LAST(fillers).line != NO_ID && charges->lines.of_instruction[origin.maker] == NO_ID;
    }
  }
  return fillers;
}

Fillers find_register_fillers(Arena *arena, Charges *charges, Id row) {
  const Flow *flow = charges->full->spills->flow;
  Values values = {0};
  add_values_of_all_banks(arena, &values, flow, row);
  Fillers fillers = {0};
  for (uint32_t i = 0; i < values.count; i++)
    PUSH(arena, fillers,
         (Filler){.value = values.items[i],
                  .bank = flow->function->registers.items[values.items[i].reg].bank});
  for (int is_new = 0; is_new <= 1; is_new++) {
    origins_seek(charges->origins, row, is_new);
    for (uint32_t i = 0; i < fillers.count; i++)
      if ((values.items[i].def_row == row) == is_new)
        fillers.items[i].line = line_of(charges, held_origin(charges->origins, values.items[i].reg));
  }
  return fillers;
}

// `halves` is what the groups before it have, in each bank.
static void size_group(const Charges *charges, FillGroup *group, uint32_t halves[BANK_COUNT]) {
  for (uint32_t i = 0; i < group->fillers.count; i++) {
    const Filler *filler = &group->fillers.items[i];
    uint32_t before = registers_for_halves(halves[filler->bank]);
    halves[filler->bank] += value_halves(charges->flow->function, filler->value);
    uint32_t size = registers_for_halves(halves[filler->bank]) - before;
    group->size += size;
    group->of_bank[filler->bank] += size;
    group->spilled += filler->spilled ? size : 0;
  }
}

static FillGroups rank_groups(Arena *arena, FillGroups groups, Bank bank) {
  uint64_t *keys = NEW_ARRAY(arena, uint64_t, groups.count);
  for (Id i = 0; i < groups.count; i++) {
    const FillGroup *group = &groups.items[i];
    uint32_t size = bank == NO_ID ? group->size : group->of_bank[bank];
    keys[i] = (uint64_t)(group->key == NO_ID ? NO_ID : NO_ID - 1 - size) << 32 | i;
  }
  sort_keys(keys, groups.count);
  FillGroups ranked = {0};
  for (Id i = 0; i < groups.count; i++)
    PUSH(arena, ranked, groups.items[(Id)keys[i]]);
  return ranked;
}

FillGroups group_fillers(Arena *arena, const Charges *charges, Fillers fillers, Grouping grouping,
                         Bank ranked_by) {
  FillGroups groups = {0};
  NumberMap by_key = {.arena = arena};
  for (uint32_t i = 0; i < fillers.count; i++) {
    const Filler *filler = &fillers.items[i];
    Id key = grouping == BY_KIND ? filler->kind : grouping == BY_LINE ? filler->line : filler->variable;
    Id index = MIN(number_map_get(&by_key, key), groups.count);
    if (index == groups.count) {
      number_map_set(&by_key, key, index);
      PUSH(arena, groups, (FillGroup){.key = key});
      if (grouping == BY_LINE && key != NO_ID)
        LAST(groups).source = charges->lines.list.items[key];
    }
    PUSH(arena, groups.items[index].fillers, *filler);
  }
  uint32_t halves[BANK_COUNT] = {0};
  for (uint32_t i = 0; i < groups.count; i++)
    size_group(charges, &groups.items[i], halves);
  return rank_groups(arena, groups, ranked_by);
}

FillKind main_kind(const FillGroup *group) {
  uint32_t sizes[FILL_KIND_COUNT] = {0};
  FillKind main = group->fillers.items[0].kind;
  for (uint32_t i = 0; i < group->fillers.count; i++) {
    FillKind kind = group->fillers.items[i].kind;
    sizes[kind] += group->fillers.items[i].value.weight;
    main = sizes[kind] > sizes[main] ? kind : main;
  }
  return main;
}

static int compare_widths(const void *left, const void *right) {
  const Value *a = &((const Filler *)left)->value, *b = &((const Filler *)right)->value;
  if (a->weight != b->weight)
    return a->weight > b->weight ? -1 : 1;
  return (a->reg > b->reg) - (a->reg < b->reg);
}

Fill find_fill(Arena *arena, Charges *charges, Id row, Bank bank) {
  Fill fill = {.charges = charges, .row = row, .banks = counted_banks(charges->full, bank)};
  Fillers fillers = find_fillers(arena, charges, row, bank);
  if (fillers.count)
    qsort(fillers.items, fillers.count, sizeof(Filler), compare_widths);
  fill.fillers = fillers;
  for (Grouping grouping = BY_KIND; grouping <= BY_LINE; grouping++)
    fill.groups[grouping] = group_fillers(arena, charges, fillers, grouping, NO_ID);
  for (uint32_t i = 0; i < fill.groups[BY_KIND].count; i++) {
    fill.total += fill.groups[BY_KIND].items[i].size;
    fill.spilled += fill.groups[BY_KIND].items[i].spilled;
  }
  for (uint32_t i = 0; i < fillers.count; i++)
    fill.borrowing += fillers.items[i].borrows_line;
  return fill;
}
