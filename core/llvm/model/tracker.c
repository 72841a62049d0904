#include "llvm/model/tracker.h"

#include "support/progress.h"

enum { FIRST_CELL_COUNT = 64, HASH_FACTOR = 37 };

Tracker tracker_new(Arena *arena, const Flow *flow) {
  const Function *function = flow->function;
  const Rows *rows = &flow->rows;
  const Liveness *liveness = &flow->liveness;
  // To LLVM a register is live in an unreachable block too, where no def brings it a value.
  if (flow->order.preorder.count < function->blocks.count) {
    Rows *own_rows = NEW(arena, Rows);
    Liveness *own_liveness = NEW(arena, Liveness);
    *own_rows = find_rows(arena, function);
    *own_liveness = find_liveness(arena, function, &flow->order, own_rows, VALUES_EVERYWHERE);
    rows = own_rows;
    liveness = own_liveness;
  }
  return (Tracker){.lanes = NEW_ARRAY(arena, Lanes, function->registers.count),
                   .cell_of = new_ids(arena, function->registers.count),
                   .rows = rows,
                   .arena = arena,
                   .function = function,
                   .live = live_cursor(arena, function, rows, liveness)};
}

static void position(Tracker *tracker, Id reg) {
  uint32_t wrap = tracker->cells.count - 1;
  uint32_t cell = reg * HASH_FACTOR & wrap;
  while (tracker->cells.items[cell] != NO_ID)
    cell = (cell + 1) & wrap;
  tracker->cells.items[cell] = reg;
  tracker->cell_of[reg] = cell;
}

// Leaves so many empty cells, and in `moved` the registers of the old ones, in order.
static void empty_cells(Tracker *tracker, uint32_t cell_count) {
  IdArray *cells = &tracker->cells;
  tracker->moved.count = 0;
  for (uint32_t cell = 0; cell < cells->count; cell++)
    if (cells->items[cell] != NO_ID)
      PUSH(tracker->arena, tracker->moved, cells->items[cell]);
  while (cells->capacity < cell_count)
    cells->items = array_grow(tracker->arena, cells->items, &cells->capacity, sizeof(Id));
  cells->count = cell_count;
  memset(cells->items, 0xff, cell_count * sizeof(Id));
}

static void add(Tracker *tracker, Id reg) {
  if (4 * ++tracker->count >= 3 * tracker->cells.count) {
    empty_cells(tracker, tracker->cells.count * 2);
    for (uint32_t i = 0; i < tracker->moved.count; i++)
      position(tracker, tracker->moved.items[i]);
  }
  position(tracker, reg);
}

static void remove_register(Tracker *tracker, Id reg) {
  Id *cells = tracker->cells.items;
  uint32_t wrap = tracker->cells.count - 1, cell = tracker->cell_of[reg];
  cells[cell] = NO_ID;
  tracker->count--;
  for (cell = (cell + 1) & wrap; cells[cell] != NO_ID; cell = (cell + 1) & wrap) {
    Id following = cells[cell];
    cells[cell] = NO_ID;
    position(tracker, following);
  }
}

static void note_lanes(Tracker *tracker, Id reg, Lanes lanes) {
  tracker->lanes[reg] = lanes;
  PUSH(tracker->arena, tracker->changed, reg);
}

static void set_lanes(Tracker *tracker, Id reg, Lanes lanes) {
  if (lanes == tracker->lanes[reg] || tracker->function->registers.items[reg].physical)
    return;
  if (!tracker->lanes[reg])
    add(tracker, reg);
  else if (!lanes)
    remove_register(tracker, reg);
  note_lanes(tracker, reg, lanes);
}

static void move_cursor(Tracker *tracker, Id block, Id row) {
  if (row < tracker->end_row)
    live_cursor_seek(&tracker->live, row);
  else
    live_cursor_to_end(&tracker->live, block);
}

void tracker_reset(Tracker *tracker, Id instruction) {
  const Function *function = tracker->function;
  Id block = function->instructions.items[instruction].block;
  Id end = function->blocks.items[block].first_instruction + function->blocks.items[block].instruction_count;
  bool starts_block = instruction == function->blocks.items[block].first_instruction;
  while (instruction < end && tracker->rows->of_instruction[instruction] == NO_ID)
    instruction++;
  tracker->last_row = NO_ID;
  tracker->end_row = tracker->rows->block_starts[block + 1];
  tracker->next_row = instruction < end ? tracker->rows->of_instruction[instruction] : tracker->end_row;
  move_cursor(tracker, block, tracker->next_row);

  empty_cells(tracker, FIRST_CELL_COUNT);
  for (uint32_t i = 0; i < tracker->moved.count; i++)
    if (!tracker->live.lanes[tracker->moved.items[i]])
      note_lanes(tracker, tracker->moved.items[i], 0);
  tracker->count = tracker->by_number.count = 0;
  for (uint32_t i = 0; i < tracker->live.count; i++) {
    Id reg = tracker->live.registers[i];
    if (!function->registers.items[reg].physical)
      PUSH(tracker->arena, tracker->by_number, reg);
  }
  count_steps(tracker->arena, tracker->by_number.count);
  sort_keys(tracker->by_number.items, tracker->by_number.count);
  for (uint32_t i = 0; i < tracker->by_number.count; i++) {
    Id reg = (Id)tracker->by_number.items[i];
    add(tracker, reg);
    // The caller starts each block with no entries, so there every register is news.
    if (starts_block || tracker->lanes[reg] != tracker->live.lanes[reg])
      note_lanes(tracker, reg, tracker->live.lanes[reg]);
  }
}

// For a bundle only its header's operands count, so what dies in a member stays in the table.
static const Instruction *header_of(const Tracker *tracker, Id row) {
  return &tracker->function->instructions.items[tracker->rows->list.items[row].instruction];
}

void tracker_advance(Tracker *tracker) {
  if (tracker->next_row == tracker->end_row)
    return;
  const Operand *operands = tracker->function->operands.items;
  if (tracker->last_row != NO_ID) {
    live_cursor_seek(&tracker->live, tracker->next_row);
    const Instruction *last = header_of(tracker, tracker->last_row);
    for (Id id = last->first_operand; id < last->first_operand + last->operand_count; id++) {
      bool reads_nothing = !(operands[id].flags & OPERAND_DEF) && (operands[id].flags & OPERAND_UNDEF);
      if (!reads_nothing && tracker->lanes[operands[id].reg])
        set_lanes(tracker, operands[id].reg, tracker->live.lanes[operands[id].reg]);
    }
  }
  tracker->last_row = tracker->next_row++;
  const Instruction *next = header_of(tracker, tracker->last_row);
  for (Id id = next->first_operand; id < next->first_operand + next->operand_count; id++)
    if (operands[id].flags & OPERAND_DEF)
      set_lanes(tracker, operands[id].reg, operands[id].lanes);
}
