// A machine function, whatever language it was written in. Only ir/builder.h makes one, and nothing
// changes it afterwards.
#ifndef NEXTUSE_IR_FUNCTION_H
#define NEXTUSE_IR_FUNCTION_H

#include "support/diagnostics.h"
#include "target/machine.h"

// Only the registers that are analysed: all virtual ones, and the physical ones of a bank that
// has no virtual one. An AMDGPU tuple such as $vgpr0_vgpr1 is its 32-bit registers, and x86's $eax
// and $rax are one.
typedef struct {
  Text name;       // As written, with its sign: "%7", "%sum", "%vreg3", "$vgpr0".
  Text class_name; // "vreg_64"; empty when it has none (a fragment, GlobalISel, a physical one).
  Lanes lanes;     // All of its lanes; never none.
  uint32_t bits;   // 0 when unknown.
  LaneKind lane_kind;
  Bank bank;
  uint32_t number; // Of a CPU's physical register, in its bank.
  bool physical;
  bool under_masks;  // A call ends it, unless the call's mask keeps it. Only a CPU's physical registers are.
  Text type;         // "s32"; a few registers keep theirs after instruction selection.
  bool starts_empty; // It holds no value where the text starts. Else it is live in, if it is read.
  bool shares_register; // As RegisterClass has these two.
  bool takes_either_bank;
} Register;

// What these live lanes of a register add to its bank's pressure.
static inline uint32_t register_weight(const Register *reg, Lanes lanes) {
  return reg->bank == BANK_REG ? lanes != 0 : lanes_registers(reg->lane_kind, lanes);
}

// Two 16-bit values share a register, so weights are added up in halves of a register.
static inline uint32_t register_halves(const Register *reg, Lanes lanes) {
  return register_weight(reg, lanes) * (reg->shares_register ? 1 : 2);
}

static inline uint32_t registers_for_halves(uint32_t halves) {
  return (halves + 1) / 2;
}

typedef enum {
  OPERAND_DEF = 1 << 0,
  OPERAND_UNDEF = 1 << 1,
  OPERAND_INTERNAL = 1 << 2,
  OPERAND_EARLY_CLOBBER = 1 << 3,
  OPERAND_IMPLICIT = 1 << 4,
  OPERAND_DEAD = 1 << 5,
  // A def that may leave some of the old value in place, and so does not end it.
  OPERAND_PARTIAL = 1 << 6,
  // Its bits are carried unchanged. In order, the moved uses of an instruction go to its moved defs.
  // Where it has only one of the two, the other side is the part of the slot that it accesses.
  OPERAND_MOVED = 1 << 7,
  // With OPERAND_DEF: it ends the old value and leaves no new one.
  OPERAND_CLOBBER = 1 << 11,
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
typedef struct SourceLocation {
  Text file;
  uint32_t line, column;
  const struct SourceLocation *inlined_at; // The call that this code was inlined into, or NULL.
} SourceLocation;

typedef enum {
  SLOT_UNKNOWN, // The text does not tell. Its accesses may still be marked as spills.
  SLOT_SPILL,
  SLOT_PRIVATE, // The program's own data, such as an array or an argument.
  SLOT_SAVED,   // Holds a register of the caller's while the function runs.
} SlotUse;

typedef enum {
  SLOT_IN_MEMORY, // The stack, which on a GPU is scratch.
  SLOT_IN_LANES,  // The threads' lanes of a vector register, each of which holds one scalar register.
} SlotStorage;

// A place outside the registers. Slots do not overlap.
typedef struct {
  Text name;     // "%stack.3", "scratch", "v255".
  uint32_t size; // In bytes; 0 when unknown.
  SlotUse use;
  SlotStorage storage;
  Id reg; // The register whose lanes these are, if it is analysed; else NO_ID.
} Slot;

enum { BYTES_PER_SLOT_LANE = 4 };
#define UNKNOWN_OFFSET UINT32_MAX // The address is computed as the program runs.

// The bytes of a slot that an instruction loads or stores.
typedef struct {
  Id slot;
  uint32_t offset;
  uint32_t size; // 0 when unknown.
} SlotAccess;

typedef enum {
  INSTRUCTION_LOAD = 1 << 0,  // From memory or from a slot.
  INSTRUCTION_STORE = 1 << 1, // Likewise.
  INSTRUCTION_COPY = 1 << 2,  // From registers to registers.
  INSTRUCTION_CALL = 1 << 3,
  INSTRUCTION_CONSTANT = 1 << 4, // What it writes depends on nothing, so it could be made again.
  INSTRUCTION_SPILL = 1 << 5,    // The text says that this store or copy is the allocator's.
  INSTRUCTION_RELOAD = 1 << 6,   // Likewise for a load or a copy.
  INSTRUCTION_UNMARKED = 1 << 7, // The text marks spills elsewhere, but could not have marked this one.
  INSTRUCTION_VOLATILE = 1 << 8, // The program asked for this very access, so it is no spill's.
} InstructionKind;

typedef struct {
  Text text; // Without indentation, slot index, trailing comment or a bundle's "{".
  Text opcode;
  Position position;
  SourceLocation source;
  uint32_t kinds; // Of InstructionKind.
  Text callee;    // Of a call, when the text names it.
  Text mask;      // Of a call: the machine's name for the registers that it keeps.
  // A hash of all that it says apart from its opcode, its operands, blocks and memory: immediates,
  // symbols, flags and the registers that are not analysed. A reader may leave it 0.
  uint32_t fingerprint;
  Id first_access; // In the function's `slot_accesses`. Most have none, and hardly any has two.
  uint32_t access_count;
  Id block;
  Id first_operand;
  uint32_t operand_count;
  bool phi;
  bool debug;   // DBG_VALUE and its kin. Their operands are kept, and read nothing.
  bool bundled; // In a bundle, after its first instruction.
} Instruction;

typedef struct {
  Text name;  // "bb.3", ".LBB0_3"; never empty.
  Text label; // What is shown straight after the name: ".Flow", " (%ir-block.7)" or nothing.
  Position position;
  Id first_instruction;
  uint32_t instruction_count;
  Ids successors;   // In the order of the text, none twice.
  Ids predecessors; // In the order in which their edges appear in the text.
} Block;

// Why a function lacks some property, at the first place that shows it. NULL when it has it.
typedef struct {
  const char *reason; // A clause: "%5 has a second def".
  Position position;
} Violation;

// The first reason stays.
static inline void note_violation(Violation *violation, const char *reason, Position position) {
  if (!violation->reason)
    *violation = (Violation){reason, position};
}

typedef enum {
  LANGUAGE_MIR,
  LANGUAGE_ASSEMBLY,
  LANGUAGE_DISASSEMBLY,
  LANGUAGE_COUNTS, // A compiler's figures with no code.
} Language;

// The files that it was compiled from: see read/sources/sources.h.
typedef struct Sources Sources;

typedef struct {
  Text name;
  Text pass; // From a dump's banner, or empty.
  Position position;
  Language language;
  uint32_t lost_lines; // How many lines that look like its code could not be read.

  const Machine *machine; // Never NULL.
  Text target;            // "amdgcn", "x86_64"; empty when nothing tells.
  Text cpu;               // "gfx942"; empty when the text names none.
  uint32_t wave_size;     // 32 or 64 when the text tells; else 0.
  bool has_prologue;      // A CPU's, which keeps the caller's registers live until it has saved them.
  RegisterSupply supply;  // On a CPU whose registers are described.

  Violation not_ssa;
  bool marked_not_ssa; // By LLVM, whose next-use pass takes it all the same if the code is SSA.
  Violation not_whole; // A fragment, or something was left out.

  // All in the order of the text. There is at least one block, and the first is the entry.
  ARRAY(Block) blocks;
  ARRAY(Instruction) instructions;
  ARRAY(Operand) operands;
  ARRAY(Register) registers; // In no promised order. Some may have no operand.
  ARRAY(Slot) slots;
  ARRAY(SlotAccess) slot_accesses;
  Properties properties;

  Sources *sources;             // Shared by all functions of the input.
  const void *language_details; // Its reader's own, for those who print that language again.

} Function;

static inline bool is_ssa(const Function *function) {
  return !function->not_ssa.reason && !function->marked_not_ssa;
}

static inline const SlotAccess *slot_access(const Function *function, const Instruction *instruction,
                                            uint32_t index) {
  return &function->slot_accesses.items[instruction->first_access + index];
}

// The first property with that key, or NULL.
const Property *function_property(const Function *function, const char *key);

#endif
