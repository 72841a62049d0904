// What LLVM's pass takes, and what it would cost.
#include "llvm/model/llvm.h"

static bool def_dominates(const Flow *flow, Id def_row, const Operand *use) {
  const Instruction *user = &flow->function->instructions.items[use->instruction];
  Id def_block = flow->rows.list.items[def_row].block;
  Id block = use->incoming == NO_ID ? user->block : use->incoming;
  if (!is_reachable(&flow->order, block))
    return true;
  if (block == def_block && use->incoming == NO_ID)
    return def_row < flow->rows.of_instruction[use->instruction];
  return dominates(&flow->dominators, def_block, block);
}

// A clause to follow the register's name, or NULL.
static const char *operand_fault(const Flow *flow, const Operand *operand) {
  const Register *reg = &flow->function->registers.items[operand->reg];
  if (reg->physical || flow->function->instructions.items[operand->instruction].debug)
    return NULL;
  if (reg->class_name.length == 0)
    return "has no register class";
  if (reg->bank == BANK_REG)
    return "has a class that is not AMDGPU's";
  if (operand->flags & (OPERAND_DEF | OPERAND_UNDEF))
    return NULL;
  Ids defs = group_members(flow->rows.def_rows_by_register, operand->reg);
  if (defs.count == 0)
    return "is read and never defined";
  if (defs.count == 1 && !(operand->flags & OPERAND_INTERNAL) && !def_dominates(flow, defs.items[0], operand))
    return "is read where its def does not dominate";
  return NULL;
}

static void keep_earlier(Violation *first, Violation other) {
  if (other.reason && (!first->reason || other.position.line < first->position.line))
    *first = other;
}

Violation llvm_violation(Arena *arena, const Flow *flow) {
  const Function *function = flow->function;
  if (!function->machine->has_llvm_models)
    return (Violation){"it is not AMDGPU code", function->position};
  Violation first = function->not_whole;
  if (function->not_ssa.reason)
    keep_earlier(&first,
                 (Violation){format_string(arena, "it is not in SSA form: %s", function->not_ssa.reason),
                             function->not_ssa.position});
  for (Id id = 0; id < function->operands.count; id++) {
    const Operand *operand = &function->operands.items[id];
    const char *fault = operand_fault(flow, operand);
    if (!fault)
      continue;
    Text name = function->registers.items[operand->reg].name;
    keep_earlier(&first, (Violation){format_string(arena, "%.*s %s", TEXT_ARGS(name), fault),
                                     function->instructions.items[operand->instruction].position});
    break;
  }
  return first;
}

// At each read of a register, LLVM's rules go through each part of it that each block reads.
static uint64_t work_at_reads(const Rows *rows, Id reg) {
  Ids accesses = group_members(rows->accesses_by_register, reg);
  uint64_t reads = 0, parts = 0;
  Id block = NO_ID;
  Lanes read_in_block = 0;
  for (uint32_t i = 0; i < accesses.count; i++) {
    const Access *access = &rows->accesses.items[accesses.items[i]];
    read_in_block = rows->list.items[access->row].block == block ? read_in_block : 0;
    block = rows->list.items[access->row].block;
    reads += access->read != 0;
    parts += (access->read & ~read_in_block) != 0;
    read_in_block |= access->read;
  }
  return reads * parts;
}

// In each block where a register is live, LLVM's rules go through all blocks that use it, and the way to
// the closest is measured. After
// each PHI they sort the live registers into a new table, which takes some steps for each. Gaps
// are searched for across each loop, and from its header to each of its own blocks.
static uint64_t estimate_work(const Flow *flow) {
  enum { STEPS_TO_PLACE = 8, STEPS_TO_MEASURE = 80, STEPS_TO_SEARCH = 400 };
  const Rows *rows = &flow->rows;
  uint64_t work = 0;
  for (Id entry = 0; entry < flow->liveness.starts[flow->function->blocks.count]; entry++) {
    Id reg = flow->liveness.registers[entry];
    uint32_t uses = group_members(rows->accesses_by_register, reg).count +
                    group_members(rows->edge_reads_by_register, reg).count;
    work += STEPS_TO_MEASURE + MIN(uses, flow->function->blocks.count);
  }
  for (Id reg = 0; reg < flow->function->registers.count; reg++)
    work += flow->function->registers.items[reg].physical ? 0 : work_at_reads(rows, reg);
  for (Id row = 0; row < rows->list.count; row++)
    for (Bank bank = 0; bank < BANK_COUNT && flow_row_instruction(flow, row)->phi; bank++)
      work += (uint64_t)STEPS_TO_PLACE * flow->pressure.of_row[row].pressure[bank];
  const Loops *loops = &flow->loops;
  for (Id loop = 0; loop < loops->list.count; loop++)
    work += (uint64_t)STEPS_TO_SEARCH * loops->list.items[loop].block_count;
  for (Id block = 0; block < flow->function->blocks.count; block++)
    if (loops->of_block[block] != NO_ID)
      work += loops->list.items[loops->of_block[block]].block_count;
  return work;
}

// A step takes about 10 ns. The exact model takes about 250 for each row, and for each register that is live
// after a block.
bool llvm_would_take_long(const Flow *flow) {
  enum { BRIEF = 30000000, MOST = 300000000, TEN_TIMES_EXACT = 2500 };
  uint64_t work = estimate_work(flow);
  uint64_t size = (uint64_t)flow->rows.list.count + flow->liveness.starts[flow->function->blocks.count];
  return work > MOST || (work > BRIEF && work > TEN_TIMES_EXACT * size);
}
