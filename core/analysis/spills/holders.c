#include "analysis/spills/holders.h"

#include "ir/builder.h"
#include "support/scan.h"

enum {
  BYTES_PER_REGISTER = 4,
  MOST_CELLS_AT_ONCE = 32,
  LEAST_REGISTER_LIMIT = 24, // No occupancy of any GPU leaves a thread fewer.
};

// A cell access, before it is known to be a spill's.
typedef struct {
  CellAccess access;
  Id cell;
  bool stores;
  bool certain; // Otherwise it is one only if a store and a load are found to belong together.
} Candidate;

typedef struct {
  Id last_block; // That accesses it.
  Id last_store; // The block of the latest one, while the function is copied.
  bool is_stored, is_loaded;
} CellUse;

typedef struct {
  Arena *arena, *scratch;
  const Function *function;
  FunctionBuilder builder;
  bool has_marks;           // The text marks its spills to memory, wherever it can.
  bool marks_are_all;       // They come to as many stores as the compiler says it made.
  bool *may_spill_to_agprs; // For each slot of lanes: the allocator may have put SGPRs there.
  bool memory_is_shared;    // The program has data of its own among the slots of unknown use.
  bool unmarked_are_spills; // There is evidence that those of its unmarked accesses which pair up are.
  bool pairs_unmarked;      // One of them that pairs with no other is an argument or a part of an array.
  bool takes_doubtful;
  bool found_unmarked;      // In memory.
  NumberMap cell_by_offset; // With the slot in the upper half.
  IdArray slot_of_cell;
  ARRAY(Candidate) candidates;
  CellUse *uses;      // For each cell.
  bool within_blocks; // No value is followed through a cell from one block to another.
} Finder;

static bool is_marked(const Instruction *instruction) {
  return instruction->kinds & (INSTRUCTION_SPILL | INSTRUCTION_RELOAD);
}

static bool has_virtual_values_only(const Function *function) {
  return is_ssa(function) && function->registers.count && !function->registers.items[0].physical;
}

// Gives how many registers it stores, if it is marked as a spill to memory.
static uint32_t note_access(Finder *finder, const Instruction *instruction, const SlotAccess *access) {
  if (finder->function->slots.items[access->slot].storage != SLOT_IN_MEMORY)
    return 0;
  finder->memory_is_shared |=
      (access->offset == UNKNOWN_OFFSET || instruction->kinds & INSTRUCTION_VOLATILE) &&
      !is_marked(instruction);
  if (!is_marked(instruction))
    return 0;
  finder->has_marks = true;
  return instruction->kinds & INSTRUCTION_STORE ? MAX(access->size / BYTES_PER_REGISTER, 1) : 0;
}

static uint32_t count_vector_registers(const Function *function) {
  uint32_t count = 0;
  for (Id reg = 0; reg < function->registers.count; reg++)
    count += is_vector_bank(function->machine, function->registers.items[reg].bank);
  return count;
}

static const Property *sign_in(const Function *function, const char *key) {
  return key ? function_property(function, key) : NULL;
}

static void judge_text(Finder *finder) {
  const Function *function = finder->function;
  SpillSigns signs = spill_signs(function->machine);
  // MIR has a slot for each object and so needs no marks, where assembly has one slot for all.
  if (function->language == LANGUAGE_MIR) {
    finder->marks_are_all = has_virtual_values_only(function);
    finder->unmarked_are_spills = true;
    return;
  }
  finder->has_marks = sign_in(function, signs.marks_spills);
  uint32_t stored = 0, stated;
  for (Id id = 0; id < function->instructions.count; id++) {
    const Instruction *instruction = &function->instructions.items[id];
    finder->memory_is_shared |= instruction->kinds & INSTRUCTION_CALL;
    for (uint32_t i = 0; i < instruction->access_count; i++)
      stored += note_access(finder, instruction, slot_access(function, instruction, i));
  }
  const Property *count = sign_in(function, signs.stores);
  bool is_counted = count && take_number(&(Text){count->value.start, count->value.length}, &stated);
  finder->marks_are_all = is_counted && stored >= stated;
  // Without a count: a compiler keeps the program's own data in registers, unless its address is computed or
  // passed on. So where neither happens and the registers could be full, only spills are left.
  finder->unmarked_are_spills = is_counted || finder->has_marks ||
                                (!function->not_whole.reason && !finder->memory_is_shared &&
                                 count_vector_registers(function) >= LEAST_REGISTER_LIMIT);
  finder->pairs_unmarked = finder->memory_is_shared || !(is_counted || function->not_whole.reason);
}

// Programs read and write lanes too. Most only read them, and that is quickly ruled out.
static void find_written_lanes(Finder *finder) {
  const Function *function = finder->function;
  const Property *count = sign_in(function, spill_signs(function->machine).lane_stores);
  if (count && text_is(count->value, "0"))
    return;
  for (Id id = 0; id < function->instructions.count; id++) {
    const Instruction *instruction = &function->instructions.items[id];
    if (!instruction->access_count || !(instruction->kinds & INSTRUCTION_STORE))
      continue;
    Id slot = slot_access(function, instruction, 0)->slot, reg = function->slots.items[slot].reg;
    finder->may_spill_to_agprs[slot] = reg != NO_ID && function->registers.items[reg].physical;
  }
}

// For a cell that no analysed register is moved to.
static Bank likely_bank(const Machine *machine, const Slot *slot) {
  for (Bank bank = 0; bank < BANK_REG && has_waves(machine); bank++)
    if (slot->storage == SLOT_IN_LANES ? machine->banks[bank].cheap_spills : is_vector_bank(machine, bank))
      return waiting_bank(machine, bank);
  // On a CPU it is a reserved register's value, such as the stack pointer's.
  return machine_conventions(machine) ? machine_conventions(machine)->general_bank : BANK_REG;
}

static Id find_cell(Finder *finder, const SlotAccess *part, const Operand *moved, bool certain) {
  uint64_t key = (uint64_t)part->slot << 32 | part->offset;
  Id cell = number_map_get(&finder->cell_by_offset, key);
  if (cell != NO_ID)
    return cell;
  const Function *function = finder->function;
  const Slot *slot = &function->slots.items[part->slot];
  const Register *reg = moved ? &function->registers.items[moved->reg] : NULL;
  Bank bank = reg ? waiting_bank(function->machine, reg->bank) : likely_bank(function->machine, slot);
  const char *name = slot->storage == SLOT_IN_LANES
                         ? format_string(finder->arena, "%.*s lane %u", TEXT_ARGS(slot->name),
                                         part->offset / BYTES_PER_SLOT_LANE)
                         : format_string(finder->arena, "%.*s+%u", TEXT_ARGS(slot->name), part->offset);
  uint32_t weight = reg ? register_weight(reg, moved->lanes) : 1;
  cell = builder_add_register(&finder->builder,
                              (Register){.name = text_of(name),
                                         .lanes = first_lanes(2 * weight),
                                         .bits = 8 * part->size,
                                         .bank = bank,
                                         .physical = true,
                                         .starts_empty = !(certain && function->not_whole.reason)});
  number_map_set(&finder->cell_by_offset, key, cell);
  PUSH(finder->arena, finder->slot_of_cell, part->slot);
  return cell;
}

typedef struct {
  const Operand *items[MOST_CELLS_AT_ONCE];
  uint32_t count;
} MovedOperands;

// Those of the instruction's moved operands that belong to one of its accesses.
static MovedOperands moved_in_access(const Function *function, const Instruction *instruction,
                                     uint32_t index) {
  MovedOperands all = {0}, share = {0};
  for (uint32_t i = 0; i < instruction->operand_count && all.count < MOST_CELLS_AT_ONCE; i++)
    if (function->operands.items[instruction->first_operand + i].flags & OPERAND_MOVED)
      all.items[all.count++] = &function->operands.items[instruction->first_operand + i];
  for (; share.count < all.count / instruction->access_count; share.count++)
    share.items[share.count] = all.items[index * (all.count / instruction->access_count) + share.count];
  return share;
}

static void add_candidates(Finder *finder, Id id, uint32_t index, bool certain, bool doubtful) {
  const Function *function = finder->function;
  const Instruction *instruction = &function->instructions.items[id];
  SlotAccess part = *slot_access(function, instruction, index);
  MovedOperands moved = moved_in_access(function, instruction, index);
  // A GPU's traffic is counted in 32-bit registers. Elsewhere an access counts as one, whatever its width.
  bool by_dword = has_waves(function->machine);
  uint32_t count = moved.count ? moved.count : by_dword ? part.size / BYTES_PER_REGISTER : 1;
  count = MAX(1, MIN(count, MOST_CELLS_AT_ONCE));
  part.size = part.size ? MAX(part.size / count, 1) : BYTES_PER_REGISTER;
  // An instruction that computes with a part of a spilled value uses that value.
  part.offset = by_dword || moved.count ? part.offset : 0;
  for (uint32_t i = 0; i < count; i++, part.offset += part.size) {
    const Operand *operand = moved.count ? moved.items[i] : NULL;
    Candidate candidate = {.access = {.instruction = id,
                                      .reg = operand ? operand->reg : NO_ID,
                                      .size = !by_dword ? i == 0
                                              : operand ? lanes_dwords(operand->lanes)
                                                        : 1,
                                      .in_lanes = function->slots.items[part.slot].storage == SLOT_IN_LANES,
                                      .doubtful = doubtful},
                           .cell = find_cell(finder, &part, operand, certain),
                           .certain = certain};
    if (instruction->kinds & INSTRUCTION_LOAD)
      PUSH(finder->scratch, finder->candidates, candidate);
    candidate.stores = true;
    if (instruction->kinds & INSTRUCTION_STORE)
      PUSH(finder->scratch, finder->candidates, candidate);
  }
}

static void consider_access(Finder *finder, Id id, uint32_t index) {
  const Instruction *instruction = &finder->function->instructions.items[id];
  const SlotAccess *access = slot_access(finder->function, instruction, index);
  const Slot *slot = &finder->function->slots.items[access->slot];
  if (slot->use == SLOT_SPILL || (slot->use == SLOT_UNKNOWN && is_marked(instruction))) {
    add_candidates(finder, id, index, true, false);
    return;
  }
  if (slot->use != SLOT_UNKNOWN || access->offset == UNKNOWN_OFFSET ||
      instruction->kinds & INSTRUCTION_VOLATILE)
    return;
  bool may_lack_mark = !finder->has_marks || instruction->kinds & INSTRUCTION_UNMARKED;
  if (slot->storage == SLOT_IN_LANES) {
    if (finder->may_spill_to_agprs[access->slot])
      add_candidates(finder, id, index, false, false);
  } else if (may_lack_mark && !finder->marks_are_all &&
             (finder->unmarked_are_spills || finder->takes_doubtful)) {
    add_candidates(finder, id, index, !finder->pairs_unmarked, !finder->unmarked_are_spills);
    finder->found_unmarked = true;
  }
}

// A register that is computed afresh no longer holds what was put into its lanes.
static void end_lanes(Finder *finder, const Instruction *instruction, Groups cells_by_register) {
  const Function *function = finder->function;
  for (uint32_t i = 0; i < instruction->operand_count && !instruction->access_count; i++) {
    const Operand *operand = &function->operands.items[instruction->first_operand + i];
    if ((operand->flags & (OPERAND_DEF | OPERAND_MOVED | OPERAND_IMPLICIT)) != OPERAND_DEF)
      continue;
    Ids cells = group_members(cells_by_register, operand->reg);
    for (uint32_t k = 0; k < cells.count; k++)
      builder_add_operand(&finder->builder, (Operand){.reg = function->registers.count + cells.items[k],
                                                      .flags = OPERAND_DEF | OPERAND_CLOBBER});
  }
}

static Groups lane_cells_by_register(const Finder *finder) {
  Id *reg_of_cell = new_ids(finder->scratch, finder->slot_of_cell.count);
  for (uint32_t i = 0; i < finder->candidates.count; i++) {
    const Candidate *candidate = &finder->candidates.items[i];
    Id index = candidate->cell - finder->function->registers.count;
    if (!candidate->certain)
      reg_of_cell[index] = finder->function->slots.items[finder->slot_of_cell.items[index]].reg;
  }
  return group_by(finder->scratch, reg_of_cell, finder->slot_of_cell.count,
                  finder->function->registers.count);
}

static CellUse *use_of(const Finder *finder, const Candidate *candidate) {
  return &finder->uses[candidate->cell - finder->function->registers.count];
}

// Following a cell costs something in each block that its value waits through, so thousands of cells in
// thousands of blocks would cost their product.
static void survey_cells(Finder *finder, const Flow *flow) {
  enum { AFFORDABLE_WAITS = 1000000 };
  const Function *function = finder->function;
  finder->uses = NEW_ARRAY(finder->scratch, CellUse, finder->slot_of_cell.count);
  uint64_t waits = 0;
  for (uint32_t i = 0; i < finder->candidates.count; i++) {
    const Candidate *candidate = &finder->candidates.items[i];
    CellUse *use = use_of(finder, candidate);
    Id block = function->instructions.items[candidate->access.instruction].block;
    if (use->is_stored || use->is_loaded)
      waits += block - use->last_block;
    *use = (CellUse){block, NO_ID, use->is_stored || candidate->stores, use->is_loaded || !candidate->stores};
  }
  finder->within_blocks = waits > AFFORDABLE_WAITS + (uint64_t)flow->liveness.starts[function->blocks.count];
}

// Adds the instruction with its cells as operands. `next` is the first candidate that has none yet.
static void copy_instruction(Finder *finder, Id id, uint32_t *next) {
  FunctionBuilder *builder = &finder->builder;
  Instruction instruction = finder->function->instructions.items[id];
  Candidate *candidate = &finder->candidates.items[*next],
            *end = finder->candidates.items + finder->candidates.count;
  if (candidate < end && candidate->access.instruction == id && candidate->access.reg != NO_ID)
    instruction.kinds =
        (instruction.kinds & ~(uint32_t)(INSTRUCTION_LOAD | INSTRUCTION_STORE)) | INSTRUCTION_COPY;
  builder_add_instruction(builder, &instruction);
  for (uint32_t i = 0; i < instruction.operand_count; i++)
    builder_add_operand(builder, finder->function->operands.items[instruction.first_operand + i]);
  for (; candidate < end && candidate->access.instruction == id; candidate++, ++*next) {
    candidate->access.operand = builder->function->operands.count;
    uint32_t flags =
        (candidate->stores ? OPERAND_DEF : 0) | (candidate->access.reg != NO_ID ? OPERAND_MOVED : 0);
    CellUse *use = use_of(finder, candidate);
    if (candidate->stores)
      use->last_store = instruction.block;
    else if (finder->within_blocks && use->last_store != instruction.block)
      flags |= OPERAND_UNDEF;
    builder_add_operand(builder, (Operand){.reg = candidate->cell, .flags = flags});
  }
}

static const Flow *build_flow(Finder *finder) {
  const Function *function = finder->function;
  FunctionBuilder *builder = &finder->builder;
  builder_describe_like(builder, function);
  builder_reserve(builder, function->instructions.count, function->operands.count + finder->candidates.count);
  Groups lane_cells = lane_cells_by_register(finder);
  uint32_t next = 0;
  for (Id id = 0; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    builder_add_block_like(builder, block);
    for (Id i = block->first_instruction; i < block->first_instruction + block->instruction_count; i++) {
      copy_instruction(finder, i, &next);
      end_lanes(finder, &function->instructions.items[i], lane_cells);
    }
  }
  Diagnostics repeated = {.arena = finder->scratch};
  return flow_new(finder->arena, builder_finish(builder), &repeated);
}

// Whether a load finds what was stored, or a load waits for the store.
static bool has_partner(const Finder *finder, const Flow *flow, const Candidate *candidate) {
  if (finder->within_blocks)
    return use_of(finder, candidate)->is_stored && use_of(finder, candidate)->is_loaded;
  const Row *row = &flow->rows.list.items[flow->rows.of_instruction[candidate->access.instruction]];
  for (Id i = row->first_access; i < row->first_access + row->access_count; i++) {
    const Access *access = &flow->rows.accesses.items[i];
    if (access->reg == candidate->cell)
      return candidate->stores ? access->live_after : access->read;
  }
  return false;
}

// Only a part of a spilled tuple may be wanted again. Beside private data, each part must prove itself.
static bool is_confirmed(const Finder *finder, const Flow *flow, uint32_t index) {
  const Candidate *all = finder->candidates.items, *candidate = &all[index];
  if (candidate->certain || has_partner(finder, flow, candidate))
    return true;
  if (finder->memory_is_shared || candidate->access.in_lanes)
    return false;
  Id instruction = candidate->access.instruction;
  while (index && all[index - 1].access.instruction == instruction)
    index--;
  for (; index < finder->candidates.count && all[index].access.instruction == instruction; index++)
    if (has_partner(finder, flow, &all[index]))
      return true;
  return false;
}

static void confirm_candidates(const Finder *finder, Holders *holders) {
  bool *counted = NEW_ARRAY(finder->scratch, bool, finder->slot_of_cell.count);
  for (uint32_t i = 0; i < finder->candidates.count; i++) {
    const Candidate *candidate = &finder->candidates.items[i];
    if (!is_confirmed(finder, holders->flow, i))
      continue;
    PUSH(finder->arena, holders->accesses, candidate->access);
    if (candidate->access.in_lanes)
      continue;
    holders->inferred = finder->found_unmarked;
    holders->unsure |= !candidate->certain && finder->memory_is_shared && !candidate->access.doubtful;
    if (!counted[candidate->cell - holders->first_cell])
      holders->spill_bytes += holders->flow->function->registers.items[candidate->cell].bits / 8;
    counted[candidate->cell - holders->first_cell] = true;
  }
}

Holders find_holders(Arena *arena, const Flow *flow, bool with_doubtful) {
  const Function *function = flow->function;
  Holders holders = {.flow = flow, .first_cell = function->registers.count};
  if (function->slot_accesses.count == 0)
    return holders;
  Arena *scratch = arena_new(arena);
  Finder finder = {.arena = arena,
                   .scratch = scratch,
                   .function = function,
                   .builder =
                       builder_start(arena, scratch, function->language, function->name, function->position),
                   .takes_doubtful = with_doubtful,
                   .cell_by_offset = {.arena = scratch}};
  finder.may_spill_to_agprs = NEW_ARRAY(scratch, bool, function->slots.count);
  judge_text(&finder);
  find_written_lanes(&finder);
  for (Id reg = 0; reg < function->registers.count; reg++)
    builder_add_register(&finder.builder, function->registers.items[reg]);
  for (Id id = 0; id < function->instructions.count; id++)
    for (uint32_t i = 0; i < function->instructions.items[id].access_count; i++)
      if (!function->instructions.items[id].debug)
        consider_access(&finder, id, i);
  if (finder.candidates.count) {
    survey_cells(&finder, flow);
    holders.within_blocks = finder.within_blocks;
    holders.flow = build_flow(&finder);
    holders.slot_of_cell = finder.slot_of_cell.items;
    confirm_candidates(&finder, &holders);
  }
  arena_free(scratch);
  return holders;
}

Moved moved_by(const Function *function, const Instruction *instruction) {
  if (!(instruction->kinds & INSTRUCTION_COPY) || instruction->operand_count == 0)
    return (Moved){0};
  const Operand *first = &function->operands.items[instruction->first_operand],
                *end = first + instruction->operand_count;
  int unpaired = 0;
  for (const Operand *operand = first; operand < end; operand++)
    if (operand->flags & OPERAND_MOVED)
      unpaired += operand->flags & OPERAND_DEF ? 1 : -1;
  return unpaired ? (Moved){0} : (Moved){.first = first, .end = end};
}

static const Operand *next_side(const Moved *moved, const Operand *last, uint32_t def_or_none) {
  const Operand *operand = last ? last + 1 : moved->first;
  while (operand != moved->end &&
         (operand->flags & (OPERAND_MOVED | OPERAND_DEF)) != (OPERAND_MOVED | def_or_none))
    operand++;
  return operand;
}

bool next_moved(Moved *moved) {
  moved->from = next_side(moved, moved->from, 0);
  moved->to = next_side(moved, moved->to, OPERAND_DEF);
  return moved->from != moved->end;
}
