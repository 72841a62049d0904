// A machine function as the reader leaves it. Nothing changes it afterwards.
#ifndef NEXTUSE_IR_FUNCTION_H
#define NEXTUSE_IR_FUNCTION_H

#include "support/diagnostics.h"
#include "target/lanes.h"

// BANK_REG holds the registers of other targets, and those whose class is unknown.
typedef enum { BANK_SGPR, BANK_VGPR, BANK_AGPR, BANK_REG, BANK_COUNT } Bank;

static inline const char *bank_name(Bank bank) {
  static const char *const names[] = {"sgpr", "vgpr", "agpr", "reg"};
  return names[bank];
}

// Only the registers that are analysed: all virtual ones, and the physical ones of a bank that
// has no virtual one. An AMDGPU tuple such as $vgpr0_vgpr1 is its 32-bit registers.
typedef struct {
  Text name;       // As written, with its sign: "%7", "%sum", "%vreg3", "$vgpr0".
  Text class_name; // "vreg_64"; empty when it has none (a fragment, GlobalISel, a physical one).
  Lanes lanes;     // All of its lanes; never none.
  uint32_t bits;   // 0 when unknown.
  Id llvm_number;  // The number that LLVM's parser would give it; NO_ID for a physical one.
  Bank bank;
  bool physical;
  Text type; // "s32"; a few registers keep theirs after instruction selection.
} Register;

// What these live lanes of a register add to its bank's pressure.
static inline uint32_t register_weight(const Register *reg, Lanes lanes) {
  return reg->bank == BANK_REG ? lanes != 0 : lanes_dwords(lanes);
}

typedef enum {
  OPERAND_DEF = 1 << 0,
  OPERAND_UNDEF = 1 << 1,
  OPERAND_INTERNAL = 1 << 2,
  OPERAND_EARLY_CLOBBER = 1 << 3,
  OPERAND_IMPLICIT = 1 << 4,
  OPERAND_DEAD = 1 << 5,
} OperandFlag;

// A mention of an analysed register, in the order of the text. A physical tuple gives one operand
// for each part; what only names a register (CFI_INSTRUCTION) gives none.
typedef struct {
  Lanes lanes; // Its subregister's, or all of its register's; never none, never outside these.
  Id reg;
  Id instruction;
  Id incoming;      // For a PHI's value, its block; NO_ID otherwise, or if that block is missing.
  uint32_t flags;   // Of OperandFlag.
  Text subregister; // "sub0", or empty.
  Text text;        // Within its instruction's text, from its first flag to its end.
} Operand;

// Where in the program's source an instruction came from. Line 0 is nowhere.
typedef struct {
  Text file;
  uint32_t line, column;
} SourceLocation;

typedef struct {
  Text text; // Without indentation, slot index, trailing comment or a bundle's "{".
  Text opcode;
  Place place;
  SourceLocation source;
  Id block;
  Id first_operand;
  uint32_t operand_count;
  bool phi;
  bool debug;   // DBG_VALUE and its kin. Their operands are kept, and read nothing.
  bool bundled; // In a bundle, after its first instruction.
} Instruction;

typedef struct {
  uint32_t number; // N of bb.N, as written.
  Text label;      // What LLVM prints after the number: ".Flow", " (%ir-block.7)" or nothing.
  Place place;
  Id first_instruction;
  uint32_t instruction_count;
  Ids successors;   // In the order of the text, none twice.
  Ids predecessors; // In the order in which their edges appear in the text.
} Block;

// Why a function lacks some property, at the first place that shows it. NULL when it has it.
typedef struct {
  const char *reason; // A clause: "%5 has a second def".
  Place place;
} Objection;

typedef struct {
  Text name;
  Text pass; // From a dump's banner, or empty.
  Place place;

  bool amdgpu;
  Text target;        // "amdgcn", "x86_64"; empty when nothing tells.
  Text cpu;           // "gfx942"; empty when the text names none.
  uint32_t wave_size; // 32 or 64 when the text tells; else 0.

  Objection not_ssa;
  bool marked_not_ssa; // By LLVM, whose next-use pass takes it all the same if the code is SSA.
  Objection not_whole; // A fragment, or something was left out.

  // All in the order of the text. There is at least one block, and the first is the entry.
  ARRAY(Block) blocks;
  ARRAY(Instruction) instructions;
  ARRAY(Operand) operands;
  ARRAY(Register) registers; // In no promised order. Some may have no operand.

  Text entry_live_ins;         // The entry block's `liveins:` list as written.
  IdArray stack_ids;           // Those of the `stack:` list, which LLVM numbers afresh in this order.
  const struct Module *module; // Its file's IR section, or NULL.
} Function;

static inline bool is_ssa(const Function *function) {
  return !function->not_ssa.reason && !function->marked_not_ssa;
}

#endif
