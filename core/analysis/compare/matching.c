#include "analysis/compare/matching.h"

#include "support/map.h"

// A def's signature at level 0 is its opcode and constants, and level 1 adds its loop depth.
// Each further level adds the signatures of its inputs, and so tells apart more defs, but is upset by
// more distant changes.
enum { LEVEL_COUNT = 5 };

// Names count as kept when this share of the registers that their defs match also match by name.
enum { KEPT_PERCENT = 80 };

static uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 32;
}

static uint64_t mix_text(uint64_t hash, Text text) {
  for (uint32_t i = 0; i < text.length; i++)
    hash = mix(hash, (unsigned char)text.start[i]);
  return hash;
}

// Gives 0 for a register without a def. Several defs are added up, since passes reorder them.
static uint64_t *sign_registers(Arena *arena, const Flow *flow, int level, const uint64_t *inputs) {
  const Function *function = flow->function;
  uint64_t *signatures = NEW_ARRAY(arena, uint64_t, function->registers.count);
  for (Id index = 0; index < function->instructions.count; index++) {
    const Instruction *instruction = &function->instructions.items[index];
    if (instruction->debug || !instruction->operand_count)
      continue;
    const Operand *operands = function->operands.items + instruction->first_operand;
    uint64_t hash = mix_text(instruction->fingerprint, instruction->opcode);
    hash = mix(hash, level ? block_loop_depth(&flow->loops, instruction->block) : 0);
    for (uint32_t i = 0; level > 1 && i < instruction->operand_count; i++)
      if (!(operands[i].flags & OPERAND_DEF))
        hash = mix(mix(hash, inputs[operands[i].reg]), operands[i].lanes);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
      if (operands[i].flags & OPERAND_DEF && !function->registers.items[operands[i].reg].physical)
        signatures[operands[i].reg] += mix(mix(hash, i), operands[i].lanes);
  }
  return signatures;
}

// Pairs, in their order, the items with a key that both sides have equally often. It passes over the
// key 0 and the items that have a counterpart.
static void pair_by_key(Arena *arena, Id *const counterparts[SIDE_COUNT], uint64_t *const keys[SIDE_COUNT],
                        const Ids items[SIDE_COUNT]) {
  Arena *scratch = arena_new(arena);
  NumberMap classes = {.arena = scratch};
  Id *class_of[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++) {
    class_of[side] = new_ids(scratch, items[side].count);
    for (uint32_t i = 0; i < items[side].count; i++) {
      Id item = items[side].items[i];
      if (counterparts[side][item] != NO_ID || !keys[side][item])
        continue;
      if (number_map_get(&classes, keys[side][item]) == NO_ID)
        number_map_set(&classes, keys[side][item], classes.count);
      class_of[side][i] = number_map_get(&classes, keys[side][item]);
    }
  }
  Groups groups[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++)
    groups[side] = group_by(scratch, class_of[side], items[side].count, classes.count);
  for (Id class = 0; class < classes.count; class ++) {
    Ids before = group_members(groups[BEFORE], class), after = group_members(groups[AFTER], class);
    for (uint32_t i = 0; before.count == after.count && i < before.count; i++) {
      Id old = items[BEFORE].items[before.items[i]], new = items[AFTER].items[after.items[i]];
      counterparts[BEFORE][old] = new;
      counterparts[AFTER][new] = old;
    }
  }
  arena_free(scratch);
}

// In the order of their first mention. A .mir file also lists registers that no longer occur.
static Ids mentioned_registers(Arena *arena, const Function *function) {
  IdArray list = {0};
  bool *seen = NEW_ARRAY(arena, bool, function->registers.count);
  for (Id i = 0; i < function->operands.count; i++) {
    const Operand *operand = &function->operands.items[i];
    if (seen[operand->reg] || function->instructions.items[operand->instruction].debug)
      continue;
    seen[operand->reg] = true;
    PUSH(arena, list, operand->reg);
  }
  return (Ids){list.items, list.count};
}

static bool is_numbered(Text name) {
  return name.length < 2 || text_starts_with(name, "%vreg") || (name.start[1] >= '0' && name.start[1] <= '9');
}

typedef struct {
  Ids registers[SIDE_COUNT];
  uint64_t *names[SIDE_COUNT];
  uint64_t *sure_names[SIDE_COUNT]; // Keys that settle a match before any def is looked at.
  uint64_t *signatures[LEVEL_COUNT][SIDE_COUNT];
} Clues;

static void gather_clues(Arena *arena, Clues *clues, Side side, const Flow *flow, bool one_run) {
  const Function *function = flow->function;
  clues->registers[side] = mentioned_registers(arena, function);
  for (int level = 0; level < LEVEL_COUNT; level++)
    clues->signatures[level][side] =
        sign_registers(arena, flow, level, level ? clues->signatures[level - 1][side] : NULL);
  clues->names[side] = NEW_ARRAY(arena, uint64_t, function->registers.count);
  clues->sure_names[side] = NEW_ARRAY(arena, uint64_t, function->registers.count);
  for (Id reg = 0; reg < function->registers.count; reg++) {
    Text name = function->registers.items[reg].name;
    uint64_t hash = clues->names[side][reg] = mix_text(1, name);
    // Between runs, a number is sure only if the def and its inputs are the same as well.
    clues->sure_names[side][reg] =
        one_run || !is_numbered(name) ? hash : mix(hash, clues->signatures[LEVEL_COUNT - 1][side][reg]);
  }
}

static void match_registers(Arena *arena, Matching *matching, const Flow *const flows[SIDE_COUNT],
                            bool one_run) {
  Clues clues;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    gather_clues(arena, &clues, side, flows[side], one_run);
    matching->registers[side] = new_ids(arena, flows[side]->function->registers.count);
  }
  pair_by_key(arena, matching->registers, clues.sure_names, clues.registers);
  for (int level = LEVEL_COUNT; level-- > 0;)
    pair_by_key(arena, matching->registers, clues.signatures[level], clues.registers);

  uint64_t matched = 0, same_name = 0;
  for (Id reg = 0; reg < flows[AFTER]->function->registers.count; reg++) {
    Id old = matching->registers[AFTER][reg];
    matched += old != NO_ID;
    same_name += old != NO_ID && clues.names[BEFORE][old] == clues.names[AFTER][reg];
  }
  matching->names_kept = one_run || (matched && same_name * 100 >= matched * KEPT_PERCENT);
  if (matching->names_kept)
    pair_by_key(arena, matching->registers, clues.names, clues.registers);
}

// By label first, since passes renumber blocks. Numbers alone count only when no block came or went.
static void match_blocks(Arena *arena, Matching *matching, const Flow *const flows[SIDE_COUNT]) {
  Ids blocks[SIDE_COUNT];
  uint64_t *names[SIDE_COUNT], *labels[SIDE_COUNT], *numbers[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++) {
    uint32_t count = flows[side]->function->blocks.count;
    Id *ids = new_ids(arena, count);
    blocks[side] = (Ids){ids, count};
    matching->blocks[side] = new_ids(arena, count);
    names[side] = NEW_ARRAY(arena, uint64_t, count);
    labels[side] = NEW_ARRAY(arena, uint64_t, count);
    numbers[side] = NEW_ARRAY(arena, uint64_t, count);
    for (Id i = 0; i < count; i++) {
      const Block *block = &flows[side]->function->blocks.items[i];
      ids[i] = i;
      numbers[side][i] = mix_text(1, block->name);
      labels[side][i] = mix_text(0, block->label);
      names[side][i] = mix(labels[side][i], numbers[side][i]);
    }
  }
  pair_by_key(arena, matching->blocks, labels, blocks);
  pair_by_key(arena, matching->blocks, names, blocks);
  if (flows[BEFORE]->function->blocks.count == flows[AFTER]->function->blocks.count)
    pair_by_key(arena, matching->blocks, numbers, blocks);
}

Matching match_functions(Arena *arena, const Flow *const flows[SIDE_COUNT], bool one_run) {
  Matching matching = {0};
  match_registers(arena, &matching, flows, one_run);
  match_blocks(arena, &matching, flows);
  return matching;
}
