#include "read/assembly/amdgpu/launch_lds.h"

#include "read/assembly/words.h"

static bool addresses_lds(const Instruction *instruction) {
  return text_starts_with(instruction->opcode, "ds_") &&
         !is_listed(instruction->opcode,
                    "ds_permute* ds_bpermute* ds_swizzle* ds_gws* ds_nop ds_ordered* ds_param* "
                    "ds_direct*");
}

// Whether it adds that constant to something, or only copies it. After a product or a shift, the last is
// added.
static bool adds_constant(const Instruction *instruction, uint32_t constant) {
  bool only_last = is_listed(instruction->opcode, "v_lshl_* s_lshl* v_mad_*");
  Text rest = instruction->text;
  for (take_until(&rest, ','); eat_char(&rest, ',');) {
    Text operand = trim(take_until(&rest, ','));
    int64_t value;
    if (take_signed(&operand, &value) && value == constant && (!only_last || !rest.length))
      return true;
  }
  return false;
}

static bool has_offset_from(const Instruction *instruction, uint32_t size) {
  Text rest = instruction->text;
  int64_t offset;
  return eat_through(&rest, "offset:") && take_signed(&rest, &offset) && offset >= size;
}

// A pointer into LDS may also be passed on as a flat one, which starts from this.
static bool makes_flat_pointer(const Function *function) {
  for (Id id = 0; id < function->instructions.count; id++) {
    const Instruction *instruction = &function->instructions.items[id];
    if (text_starts_with(instruction->opcode, "s_mov_b") &&
        text_ends_with(instruction->text, "src_shared_base"))
      return true;
  }
  return false;
}

// Follows the sums and choices that have the size in them, in the order of the text.
static bool reaches_past(Arena *scratch, const Function *function, uint32_t size) {
  bool *is_past = NEW_ARRAY(scratch, bool, function->registers.count);
  bool has_flat_pointer = makes_flat_pointer(function);
  for (Id id = 0; id < function->instructions.count; id++) {
    const Instruction *instruction = &function->instructions.items[id];
    const Operand *operands = function->operands.items + instruction->first_operand;
    bool reads_past = false, is_address_past = false, is_first = true;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
      if (operands[i].flags & OPERAND_DEF)
        continue;
      reads_past |= is_past[operands[i].reg];
      is_address_past |= is_first && reads_past;
      is_first = false;
    }
    if (addresses_lds(instruction) && (is_address_past || has_offset_from(instruction, size)))
      return true;
    if (has_flat_pointer && is_address_past && text_starts_with(instruction->opcode, "flat_"))
      return true;
    if (reads_past && instruction->kinds & INSTRUCTION_CALL)
      return true;
    bool passes_on = is_listed(instruction->opcode,
                               "v_add_u32* v_add_nc_u32* v_add_co_u32* v_add3_u32 v_or_b32* v_mov_b* "
                               "v_dual_* v_lshl_add_u* v_lshl_or_b32 v_mad_u* v_mad_i* v_cndmask_b32* "
                               "s_add_* s_addk_* s_mov_b* s_movk_i32 s_lshl1_add* s_lshl2_add* s_cselect_*");
    bool makes_past = passes_on && (reads_past || adds_constant(instruction, size));
    for (uint32_t i = 0; i < instruction->operand_count; i++)
      if (operands[i].flags & OPERAND_DEF)
        is_past[operands[i].reg] = makes_past;
  }
  return false;
}

bool reaches_past_own_lds(Arena *scratch, const Function *function) {
  uint32_t size = property_number(&function->properties,
                                  ".amdhsa_group_segment_fixed_size|.group_segment_fixed_size|LDSByteSize");
  if (size != NO_ID && size)
    return reaches_past(scratch, function, size);
  for (Id id = 0; id < function->instructions.count; id++)
    if (addresses_lds(&function->instructions.items[id]))
      return true;
  return makes_flat_pointer(function);
}
