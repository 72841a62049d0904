#include "read/mir/losses.h"

#include "read/mir/problems.h"

static bool ends_in_barrier(const Function *function) {
  for (Id i = function->instructions.count; i-- > LAST(function->blocks).first_instruction;)
    if (is_barrier(function->machine, function->instructions.items[i].opcode))
      return true;
  return false;
}

// An allocator may leave a slot that it no longer needs, but not all of them.
static bool lacks_spill_code(const Function *function) {
  for (Id i = 0; i < function->slot_accesses.count; i++) {
    const Slot *slot = &function->slots.items[function->slot_accesses.items[i].slot];
    if (slot->use == SLOT_SPILL && slot->storage == SLOT_IN_MEMORY)
      return false;
  }
  for (Id i = 0; i < function->slots.count; i++)
    if (function->slots.items[i].use == SLOT_SPILL && function->slots.items[i].storage == SLOT_IN_MEMORY)
      return true;
  return false;
}

void find_mir_losses(Reader *reader) {
  const Function *function = reader->function;
  // Nobody writes this key by hand.
  bool is_printed = reader->body->form == FORM_DUMP || function_property(function, "exposesReturnsTwice");
  if (!is_printed || reader->partial)
    return;
  if (!reader->body->closed && is_known_machine(function->machine) && !ends_in_barrier(function))
    report_loss(reader, LAST(function->blocks).position, "the input stops in this block");
  else if (reader->problems[WARNING_NO_DEF].count)
    report_loss(reader, reader->problems[WARNING_NO_DEF].position, "a register is read and never defined");
  else if (lacks_spill_code(function))
    report_loss(reader, function->position, "the frame has spill slots, and no instruction uses one");
}
