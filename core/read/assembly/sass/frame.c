#include "read/assembly/sass/frame.h"

#include "read/assembly/words.h"

enum { BYTES_PER_REGISTER = 4 };

typedef struct {
  uint32_t stored, loaded; // In registers.
  bool has_last_use, has_note;
  bool is_shared_with_data; // The frame's address is taken, or a callee has a frame of its own.
  uint32_t size;
} Frame;

static bool is_local(const SassStatement *statement) {
  return statement->access.size;
}

// The bytes that "IADD3 R1, R1, -0x100, RZ" takes; 0 where it gives some back, and NO_ID for any other write.
static uint32_t bytes_taken(const SassStatement *statement) {
  Text text = statement->text;
  int64_t step;
  if (!is_listed(statement->opcode, "IADD IADD3 VIADD IADD32I") || !eat_through(&text, " R1, "))
    return NO_ID;
  eat(&text, "PT, PT, ");
  if (!eat(&text, "R1, ") || !take_signed(&text, &step))
    return NO_ID;
  return (int32_t)step < 0 ? 0 - (uint32_t)step : 0;
}

static void note_stack_pointer(SassCode *code, SassStatement *statement, Frame *frame) {
  bool reads = false, writes = false;
  const SassMention *mentions = sass_mentions(code, statement);
  for (uint32_t i = 0; i < statement->mention_count; i++)
    if (mentions[i].unit == STACK_POINTER && !(mentions[i].flags & OPERAND_IMPLICIT))
      *(mentions[i].flags & OPERAND_DEF ? &writes : &reads) = true;
  uint32_t taken = reads && writes ? bytes_taken(statement) : 0;
  if (taken == NO_ID && !text_starts_with(statement->opcode, "LOP3"))
    code->figures->values[NVIDIA_STACK_GROWS] = 1;
  if (taken != NO_ID && !statement->routine)
    frame->size = MAX(frame->size, taken);
  statement->takes_frame_address = reads && !writes && !is_local(statement);
  frame->is_shared_with_data |=
      statement->takes_frame_address || (reads && writes && (taken == NO_ID || statement->routine));
}

static Frame survey_frame(SassCode *code) {
  Frame frame = {0};
  for (Id id = 0; id < code->statements.count; id++) {
    SassStatement *statement = &code->statements.items[id];
    note_stack_pointer(code, statement, &frame);
    frame.has_note |= text_find(statement->note, "SpillRefill") != NULL;
    frame.is_shared_with_data |= statement->kinds & INSTRUCTION_CALL;
    if (!is_local(statement))
      continue;
    *(statement->action == SASS_STORES ? &frame.stored : &frame.loaded) +=
        MAX(statement->access.size / BYTES_PER_REGISTER, 1);
    frame.has_last_use |= statement->access.is_last_use;
    frame.is_shared_with_data |= statement->access.base != STACK_POINTER;
  }
  return frame;
}

static void follow_annotations(SassCode *code) {
  NumberMap spills = {.arena = code->arena};
  for (Id i = 0; i < code->figures->spills.count; i++)
    number_map_set(&spills, code->figures->spills.items[i], 0);
  for (Id id = 0; id < code->statements.count; id++) {
    SassStatement *statement = &code->statements.items[id];
    bool is_spill =
        number_map_get(&spills, statement->address) != NO_ID || text_find(statement->note, "SpillRefill");
    statement->access.use = is_spill ? SLOT_SPILL : SLOT_PRIVATE;
  }
}

static void explain_all(SassCode *code, SlotUse use) {
  for (Id id = 0; id < code->statements.count; id++)
    if (is_local(&code->statements.items[id]))
      code->statements.items[id].access.use = use;
}

static uint64_t place_of(const SassStatement *statement) {
  return (uint64_t)statement->routine << 32 | (uint32_t)statement->access.offset;
}

// ptxas marks the last reload from a spill slot with ".LU", and no load from an array.
static void follow_last_uses(SassCode *code) {
  NumberMap slots = {.arena = code->arena};
  for (uint32_t pass = 0; pass < 2; pass++)
    for (Id id = 0; id < code->statements.count; id++) {
      SassStatement *statement = &code->statements.items[id];
      if (!is_local(statement) || statement->access.base != STACK_POINTER)
        continue;
      if (statement->access.is_last_use)
        number_map_set(&slots, place_of(statement), 0);
      if (number_map_get(&slots, place_of(statement)) != NO_ID)
        statement->access.use = SLOT_SPILL;
    }
}

static void infer_spills(SassCode *code, const Frame *frame) {
  bool has_only_spills = !frame->is_shared_with_data && !code->not_whole.reason;
  if (has_only_spills)
    explain_all(code, SLOT_SPILL);
  else
    follow_last_uses(code);
  diagnose(code->diagnostics, NU_NOTE, code->body->position,
           "the input does not mark its spills, so they are told by how local memory is used%s; a cubin of "
           "CUDA 12.8 or "
           "later has ptxas's own list",
           has_only_spills ? "" : ", and there may be more");
}

void explain_frame(SassCode *code) {
  Frame frame = survey_frame(code);
  uint32_t *values = code->figures->values;
  bool has_no_frame =
      !code->not_whole.reason && (frame.stored + frame.loaded == 0 || values[NVIDIA_STACK_GROWS] == 1);
  if (values[NVIDIA_FRAME] == NO_ID && (frame.size || has_no_frame))
    values[NVIDIA_FRAME] = frame.size;
  if (frame.has_note ||
      (code->figures->is_annotated && code->statements.count && code->statements.items[0].has_address))
    follow_annotations(code);
  else if (values[NVIDIA_SPILL_STORES] == 0 && values[NVIDIA_SPILL_LOADS] == 0)
    explain_all(code, SLOT_PRIVATE);
  else if (values[NVIDIA_SPILL_STORES] == frame.stored && values[NVIDIA_SPILL_LOADS] == frame.loaded)
    explain_all(code, SLOT_SPILL);
  else if (frame.has_last_use)
    infer_spills(code, &frame);
}
