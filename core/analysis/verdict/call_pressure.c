#include "analysis/verdict/call_pressure.h"

#include "target/masks.h"

// Values are counted by the power of two of their width, since a call may keep only the narrow ones.
enum { WIDTH_COUNT = 12 };
_Static_assert(SCALABLE_BITS < 1 << WIDTH_COUNT, "every width has a place");

typedef struct {
  uint32_t by_width[WIDTH_COUNT];
} Weights;

typedef struct {
  uint8_t width;
  bool cheap;
} Traits;

typedef struct {
  const Flow *flow;
  const RegisterSupply *supply;
  Traits *traits; // For each register.
  Weights all[BANK_COUNT], cheap[BANK_COUNT];
  uint32_t cheap_total[BANK_COUNT];
  Text last_mask;
  KeptRegisters kept;
  CallPressures found;
} Sweep;

static uint8_t width_of(uint32_t bits) {
  return (uint8_t)(bits ? 31 - __builtin_clz(MIN(bits, SCALABLE_BITS)) : 0);
}

// A constant or an address, which the allocator can compute again where it is needed.
static bool is_rematerializable(const Flow *flow, Id reg) {
  Ids defs = group_members(flow->rows.def_rows_by_register, reg);
  if (defs.count != 1 || flow->function->registers.items[reg].physical)
    return false;
  const Instruction *def = flow_row_instruction(flow, defs.items[0]);
  return def->kinds & INSTRUCTION_CONSTANT ||
         (flow->rows.list.items[defs.items[0]].access_count == 1 && !def->phi &&
          !text_is(def->opcode, "COPY") && !(def->kinds & (INSTRUCTION_COPY | INSTRUCTION_CALL)));
}

static Traits *find_traits(Arena *arena, const Flow *flow, CallPressures *found) {
  const Function *function = flow->function;
  Traits *traits = NEW_ARRAY(arena, Traits, function->registers.count);
  for (Id id = 0; id < function->registers.count; id++) {
    const Register *reg = &function->registers.items[id];
    if (reg->bank == BANK_REG || flow->rows.mention_rank[id] == NO_ID)
      continue;
    // A physical register that is live across a call is one that the call keeps, or a spill slot.
    uint32_t bits = reg->under_masks ? 0
                    : reg->physical  ? reg->bits / MAX(register_weight(reg, reg->lanes), 1)
                                     : function->machine->registers->find_class(reg->class_name).member_bits;
    traits[id] = (Traits){width_of(bits), is_rematerializable(flow, id)};
    found->banks[reg->bank].widest = MAX(found->banks[reg->bank].widest, register_weight(reg, reg->lanes));
  }
  return traits;
}

static void change_lanes(Sweep *sweep, Id id, Lanes from, Lanes to) {
  const Register *reg = &sweep->flow->function->registers.items[id];
  Traits traits = sweep->traits[id];
  uint32_t change = register_weight(reg, to) - register_weight(reg, from);
  sweep->all[reg->bank].by_width[traits.width] += change;
  if (traits.cheap) {
    sweep->cheap[reg->bank].by_width[traits.width] += change;
    sweep->cheap_total[reg->bank] += change;
  }
}

static uint32_t without_room(uint32_t narrow, uint32_t wide, uint32_t kept) {
  return wide + narrow - MIN(narrow, kept);
}

static CallPressure weigh_call(const Sweep *sweep, Id row, Bank bank) {
  const Function *function = sweep->flow->function;
  const Conventions *conventions = machine_conventions(function->machine);
  RegisterSet usable = allocatable_set(sweep->supply, bank) &
                       ~(bank == conventions->general_bank ? conventions->return_address : 0);
  CallPressure call = {.row = row};
  uint32_t kept_bits = 0;
  for (uint32_t number = 0; number < MOST_IN_SET; number++)
    if (usable >> number & 1 && sweep->kept.bits[bank][number]) {
      call.kept++;
      kept_bits = MAX(kept_bits, sweep->kept.bits[bank][number]);
    }
  uint32_t all[2] = {0}, cheap[2] = {0}; // The narrow, and the wide.
  for (uint32_t width = 0; width < WIDTH_COUNT; width++) {
    all[width > width_of(kept_bits)] += sweep->all[bank].by_width[width];
    cheap[width > width_of(kept_bits)] += sweep->cheap[bank].by_width[width];
  }
  call.live = all[0] + all[1];
  call.kept_bits = all[1] ? kept_bits : 0;
  call.over = without_room(all[0], all[1], call.kept);
  call.firm_over = without_room(all[0] - cheap[0], all[1] - cheap[1], call.kept);
  return call;
}

// A call that must spill is worse than one that may, and then one in a deeper loop is.
static bool is_worse(const Flow *flow, CallPressure call, CallPressure other) {
  if (other.row == NO_ID)
    return call.live > 0;
  if (!call.firm_over != !other.firm_over || !call.over != !other.over)
    return !call.firm_over != !other.firm_over ? call.firm_over : call.over;
  uint32_t depth = block_loop_depth(&flow->loops, flow->rows.list.items[call.row].block);
  uint32_t other_depth = block_loop_depth(&flow->loops, flow->rows.list.items[other.row].block);
  if (call.over && depth != other_depth)
    return depth > other_depth;
  return call.over != other.over ? call.over > other.over : call.live >= other.live;
}

// The row's call, which may be inside a bundle; NULL for another row.
static const Instruction *call_of_row(const Flow *flow, Id row) {
  const Function *function = flow->function;
  for (Id id = flow->rows.list.items[row].instruction;
       id < function->instructions.count && flow->rows.of_instruction[id] == row; id++)
    if (function->instructions.items[id].mask.length)
      return &function->instructions.items[id];
  return NULL;
}

static void visit_call(Sweep *sweep, Id row, const Instruction *instruction) {
  Text mask = instruction->mask;
  if (!text_equal(mask, sweep->last_mask))
    find_kept_registers(flow_machine(sweep->flow)->registers, mask, &sweep->kept);
  sweep->last_mask = mask;
  if (sweep->kept.assumed)
    sweep->found.assumed_mask_row = MIN(sweep->found.assumed_mask_row, row);
  for (Bank bank = 0; bank < BANK_REG; bank++) {
    FilePressure *file = &sweep->found.banks[bank];
    CallPressure call = weigh_call(sweep, row, bank);
    call.callee = instruction->callee;
    file->calls_over += call.over > 0;
    if (is_worse(sweep->flow, call, file->call))
      file->call = call;
  }
}

// From after the row to before it, by way of what passes it untouched.
static void visit_row(Sweep *sweep, Id row) {
  const Flow *flow = sweep->flow;
  const Access *first = flow->rows.accesses.items + flow->rows.list.items[row].first_access;
  const Access *end = first + flow->rows.list.items[row].access_count;
  uint32_t cheap_after[BANK_COUNT];
  memcpy(cheap_after, sweep->cheap_total, sizeof cheap_after);
  for (const Access *access = first; access < end; access++)
    change_lanes(sweep, access->reg, access->live_after, access->live_after & ~access->ended);
  const Instruction *call = call_of_row(flow, row);
  if (call)
    visit_call(sweep, row, call);
  for (const Access *access = first; access < end; access++)
    change_lanes(sweep, access->reg, access->live_after & ~access->ended, access->live_before);

  for (Bank bank = 0; bank < BANK_REG; bank++) {
    uint32_t need = flow->pressure.of_row[row].need[bank], *firm = &sweep->found.banks[bank].firm_peak;
    *firm = MAX(*firm, need - MIN(need, MAX(cheap_after[bank], sweep->cheap_total[bank])));
  }
}

static void visit_block(Sweep *sweep, Id block) {
  const Flow *flow = sweep->flow;
  memset(sweep->all, 0, sizeof sweep->all);
  memset(sweep->cheap, 0, sizeof sweep->cheap);
  memset(sweep->cheap_total, 0, sizeof sweep->cheap_total);
  for (Id entry = flow->liveness.starts[block]; entry < flow->liveness.starts[block + 1]; entry++)
    change_lanes(sweep, flow->liveness.registers[entry], 0, flow->liveness.lanes[entry]);
  for (Id row = flow->rows.block_starts[block + 1]; row-- > flow->rows.block_starts[block];)
    visit_row(sweep, row);
}

CallPressures find_call_pressure(Arena *arena, const Flow *flow, const RegisterSupply *supply) {
  Arena *scratch = arena_new(arena);
  Sweep sweep = {.flow = flow, .supply = supply, .found = {.assumed_mask_row = NO_ID}};
  for (Bank bank = 0; bank < BANK_REG; bank++)
    sweep.found.banks[bank].call.row = NO_ID;
  sweep.traits = find_traits(scratch, flow, &sweep.found);
  for (Id block = flow->function->blocks.count; block-- > 0;)
    visit_block(&sweep, block);
  arena_free(scratch);
  return sweep.found;
}
