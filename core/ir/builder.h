// The one way to make a function. It knows no syntax.
//
// Blocks, instructions and operands are added in the order of the text, each to the latest of the
// one before. All else may come at any time. Texts are not copied, and must outlive the function.
// The reader keeps to the limits of ir/limits.h, since it can say where they are passed.
#ifndef NEXTUSE_IR_BUILDER_H
#define NEXTUSE_IR_BUILDER_H

#include "ir/function.h"
#include "support/map.h"

typedef struct {
  Arena *arena, *scratch;
  // The reader sets what describes it as a whole, such as its machine and its target, and may
  // look at what has been added so far.
  Function *function;
  Id latest; // The instruction that operands and accesses go to.
  IdArray edge_sources, edge_targets;
  bool connected;
  NameMap physical_by_name, slot_by_name;
} FunctionBuilder;

// The function is made in `arena`. `scratch` may be freed once it is finished.
FunctionBuilder builder_start(Arena *arena, Arena *scratch, Language language, Text name, Position position);
// Saves memory and time where the counts are known beforehand. More may still be added.
void builder_reserve(FunctionBuilder *builder, uint32_t instructions, uint32_t operands);
// For a function that is made from another: takes over all that describes that one as a whole.
void builder_describe_like(FunctionBuilder *builder, const Function *model);
// Likewise adds a block of that other function, empty, with the edges to its successors.
void builder_add_block_like(FunctionBuilder *builder, const Block *model);

Id builder_add_block(FunctionBuilder *builder, Text name, Text label, Position position);
void builder_rename_block(FunctionBuilder *builder, Id block, Text name);
// Both blocks must exist by the end. An edge that is there already is dropped.
void builder_add_edge(FunctionBuilder *builder, Id from, Id to);
// Fills in the blocks' successors and predecessors, for a reader that needs them before the end.
// No block or edge may be added afterwards.
void builder_connect_blocks(FunctionBuilder *builder);

Id builder_add_register(FunctionBuilder *builder, Register reg);
// The physical register of that name, which is added if it is new. This name is copied.
Id builder_physical_register(FunctionBuilder *builder, Text name, Bank bank, Lanes lanes, uint32_t bits);
// The slot of that name, which is added if it is new. This name is copied too.
Id builder_slot(FunctionBuilder *builder, Slot slot);
// Says what a slot is for and where it is, unless that is known already.
void builder_explain_slot(FunctionBuilder *builder, Id slot, SlotUse use, SlotStorage storage);

// Its block and the ranges of its operands and accesses are the builder's to set.
Id builder_add_instruction(FunctionBuilder *builder, const Instruction *instruction);
// For a reader that knows the operands only later, and then adds them in the instructions' order.
// Makes an instruction without operands the latest again, and gives it for its kinds to be added to.
Instruction *builder_reopen(FunctionBuilder *builder, Id instruction);
// Sets its `instruction`. Outside a PHI `incoming` is ignored, and no lanes means all of the register's.
void builder_add_operand(FunctionBuilder *builder, Operand operand);
// Says which bytes of a slot the latest instruction loads or stores.
void builder_access_slot(FunctionBuilder *builder, Id slot, uint32_t offset, uint32_t size);
// A lasting copy, for the `inlined_at` of other locations.
const SourceLocation *builder_keep_location(FunctionBuilder *builder, SourceLocation location);

void builder_add_property(FunctionBuilder *builder, Text key, Text value, Position position);

// A function without code gets one empty block, named "entry".
Function *builder_finish(FunctionBuilder *builder);

#endif
