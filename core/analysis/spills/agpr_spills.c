// The defs of AGPRs that reach a common use, or are copied to one another, are joined into webs.
#include "analysis/spills/agpr_spills.h"

// There is a node for each operand, and after those one for each of the tracing's entries.
typedef struct {
  const Tracing *tracing;
  const Function *function;
  Id *parent;    // NO_ID at the root of a web.
  bool *is_busy; // At a root: something in the web does more than move the value.
  Id *node_of;   // For each holder, at the instruction at hand; NO_ID while it holds nothing.
} Webs;

static bool is_agpr(const Function *function, Id holder) {
  Bank bank = function->registers.items[holder].bank;
  return waiting_bank(function->machine, bank) != bank;
}

static bool crosses_banks(const Function *function, const Moved *moved) {
  return is_agpr(function, moved->from->reg) != is_agpr(function, moved->to->reg) &&
         is_vector_bank(function->machine, function->registers.items[moved->from->reg].bank) &&
         is_vector_bank(function->machine, function->registers.items[moved->to->reg].bank);
}

bool copies_between_vector_banks(const Function *function) {
  for (Id id = 0; id < function->instructions.count && has_waves(function->machine); id++)
    for (Moved moved = moved_by(function, &function->instructions.items[id]); next_moved(&moved);)
      if (function->registers.items[moved.to->reg].physical && crosses_banks(function, &moved))
        return true;
  return false;
}

static Id root_of(Webs *webs, Id node) {
  Id root = node;
  while (webs->parent[root] != NO_ID)
    root = webs->parent[root];
  for (Id next; node != root; node = next) {
    next = webs->parent[node];
    webs->parent[node] = root;
  }
  return root;
}

static void join(Webs *webs, Id a, Id b) {
  if (a == NO_ID || b == NO_ID || (a = root_of(webs, a)) == (b = root_of(webs, b)))
    return;
  webs->parent[a] = b;
  webs->is_busy[b] |= webs->is_busy[a];
}

static void add_instruction(Webs *webs, const Instruction *instruction) {
  const Function *function = webs->function;
  const Operand *operands = function->operands.items;
  Id first = instruction->first_operand, end = first + instruction->operand_count;
  for (Id i = first; i < end; i++) {
    uint32_t flags = operands[i].flags;
    if (!is_agpr(function, operands[i].reg) || flags & (OPERAND_IMPLICIT | OPERAND_CLOBBER))
      continue;
    bool only_moves = instruction->kinds & INSTRUCTION_CONSTANT ||
                      (flags & OPERAND_MOVED && instruction->kinds & INSTRUCTION_COPY);
    webs->is_busy[i] = !only_moves;
    if (!(flags & OPERAND_DEF) || flags & OPERAND_PARTIAL)
      join(webs, i, webs->node_of[operands[i].reg]);
  }
  for (Moved moved = moved_by(function, instruction); next_moved(&moved);)
    if (is_agpr(function, moved.from->reg) && is_agpr(function, moved.to->reg))
      join(webs, (Id)(moved.from - operands), (Id)(moved.to - operands));
  for (Id i = first; i < end; i++)
    if ((operands[i].flags & (OPERAND_DEF | OPERAND_IMPLICIT)) == OPERAND_DEF)
      webs->node_of[operands[i].reg] = i;
}

static void add_block(Webs *webs, Id id) {
  const Tracing *tracing = webs->tracing;
  const Block *block = &webs->function->blocks.items[id];
  Id first = block->first_instruction, end = first + block->instruction_count;
  for (Id i = first; i < end; i++) {
    const Instruction *instruction = &webs->function->instructions.items[i];
    for (uint32_t k = 0; k < instruction->operand_count; k++)
      webs->node_of[webs->function->operands.items[instruction->first_operand + k].reg] = NO_ID;
  }
  for (Id i = tracing->entry_starts[id]; i < tracing->entry_starts[id + 1]; i++)
    webs->node_of[tracing->entries.items[i].holder] = tracing->first_outside + i;
  for (Id i = first; i < end; i++)
    if (!webs->function->instructions.items[i].debug)
      add_instruction(webs, &webs->function->instructions.items[i]);
  for (uint32_t k = 0; k < block->successors.count; k++) {
    Id next = block->successors.items[k];
    for (Id i = tracing->entry_starts[next]; i < tracing->entry_starts[next + 1]; i++) {
      Id holder = tracing->entries.items[i].holder;
      if (is_agpr(webs->function, holder) && value_after_block(tracing, id, holder) != NO_ID)
        join(webs, tracing->first_outside + i, webs->node_of[holder]);
    }
  }
}

IdArray find_agpr_spills(Arena *arena, const Tracing *tracing) {
  const Holders *holders = tracing->holders;
  const Function *function = holders->flow->function;
  IdArray found = {0};
  if (!copies_between_vector_banks(function))
    return found;
  size_t node_count = (size_t)tracing->first_outside + tracing->entries.count;
  Arena *scratch = arena_new(arena);
  Webs webs = {tracing, function, new_ids(scratch, node_count), NEW_ARRAY(scratch, bool, node_count),
               new_ids(scratch, function->registers.count)};
  for (Id block = 0; block < function->blocks.count; block++)
    add_block(&webs, block);
  for (Id id = 0; id < function->instructions.count; id++) {
    const Instruction *instruction = &function->instructions.items[id];
    for (Moved moved = moved_by(function, instruction); next_moved(&moved);) {
      if (is_cell(holders, moved.from->reg) || is_cell(holders, moved.to->reg) ||
          !crosses_banks(function, &moved))
        continue;
      const Operand *agpr = is_agpr(function, moved.to->reg) ? moved.to : moved.from;
      Id operand = (Id)(agpr - function->operands.items);
      bool is_marked = instruction->kinds & (INSTRUCTION_SPILL | INSTRUCTION_RELOAD);
      if (function->registers.items[agpr->reg].physical &&
          (is_marked || !webs.is_busy[root_of(&webs, operand)]))
        PUSH(arena, found, operand);
    }
  }
  arena_free(scratch);
  return found;
}
