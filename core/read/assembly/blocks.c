#include "read/assembly/blocks.h"

#include "read/assembly/words.h"
#include "support/map.h"

typedef struct {
  Arena *arena, *lasting;
  const CodeOutline *code;
  CodeBlocks blocks;
  NameMap label_by_name;
  NumberMap step_by_address;
  bool *is_target; // For each step, whether a branch leads to its address.
  Id *block_of_label, *block_of_step;
} Cutter;

static bool falls_through(Control control) {
  return control <= CONTROL_BRANCHES_IF;
}

static Id label_named_by(const Cutter *cutter, const Step *step) {
  return name_map_get(&cutter->label_by_name, step->target->name);
}

static Id step_addressed_by(const Cutter *cutter, const Step *step) {
  return step->target->has_address ? number_map_get(&cutter->step_by_address, step->target->address) : NO_ID;
}

static void find_targets(Cutter *cutter) {
  const CodeOutline *code = cutter->code;
  for (Id i = 0; i < code->labels.count; i++)
    if (!code->labels.items[i].is_comment)
      name_map_set(&cutter->label_by_name, code->labels.items[i].name, i);
  for (Id i = 0; i < code->step_count; i++)
    if (code->steps[i].has_address)
      number_map_set(&cutter->step_by_address, code->steps[i].address, i);

  for (Id i = 0; i < code->step_count; i++) {
    Step *step = &code->steps[i];
    if (!step->target)
      continue;
    Id addressed = step_addressed_by(cutter, step), label = label_named_by(cutter, step);
    // A far jump to the function's own start is a tail call.
    if (step->control == CONTROL_JUMPS_FAR && (label != NO_ID || (addressed != NO_ID && addressed != 0) ||
                                               text_starts_with(step->target->name, ".LBB")))
      step->control = CONTROL_BRANCHES;
    if (step->control == CONTROL_JUMPS_FAR)
      continue;
    if (addressed != NO_ID)
      cutter->is_target[addressed] = true;
    else if (label != NO_ID)
      cutter->block_of_label[label] = 0;
  }
}

static Id start_block(Cutter *cutter, Text name, const CleanLine *line, Id first) {
  PUSH(cutter->arena, cutter->blocks, (CodeBlock){name, line, first, first, NO_ID, NO_ID});
  return cutter->blocks.count - 1;
}

static Text made_up_name(const Cutter *cutter, const Step *step) {
  if (!cutter->blocks.count)
    return text_of("entry");
  return text_of(step->has_address
                     ? format_string(cutter->lasting, "0x%llx", (unsigned long long)step->address)
                     : format_string(cutter->lasting, "line.%u", step->line->number));
}

static void cut(Cutter *cutter) {
  const CodeOutline *code = cutter->code;
  Id next_label = 0;
  Control before = CONTROL_ENDS; // Of the last step in the open block.
  for (Id i = 0; i <= code->step_count; i++) {
    const Label *comment = NULL;
    bool is_labelled = false;
    for (; next_label < code->labels.count && code->labels.items[next_label].statement == i; next_label++) {
      const Label *label = &code->labels.items[next_label];
      if (label->is_comment) {
        comment = label;
      } else if (cutter->block_of_label[next_label] != NO_ID ||
                 (i < code->step_count && !is_debug_label(label->name))) {
        cutter->block_of_label[next_label] = start_block(cutter, label->name, label->line, i);
        is_labelled = true;
      }
    }
    if (i == code->step_count)
      break;
    const Step *step = &code->steps[i];
    if (!is_labelled && (before > CONTROL_PADS || cutter->is_target[i])) {
      if (step->control == CONTROL_PADS && !falls_through(before) && !cutter->is_target[i] && i)
        continue;
      start_block(cutter, comment ? comment->name : made_up_name(cutter, step),
                  comment ? comment->line : step->line, i);
    }
    cutter->block_of_step[i] = cutter->blocks.count - 1;
    LAST(cutter->blocks).end = i + 1;
    before = step->control;
  }
}

static Id block_reached_by(const Cutter *cutter, const Step *step) {
  Id addressed = step_addressed_by(cutter, step), label = label_named_by(cutter, step);
  if (addressed != NO_ID)
    return cutter->block_of_step[addressed];
  if (label != NO_ID)
    return cutter->block_of_label[label];
  return step->target->name.length && text_equal(step->target->name, cutter->code->name) ? 0 : NO_ID;
}

static Position position_of(const Cutter *cutter, const CleanLine *line) {
  return position_in_clean_line(cutter->code->lines, line, line->text.start);
}

static void join(Cutter *cutter, Violation *not_whole, Diagnostics *diagnostics) {
  const Step *first_lost = NULL;
  uint32_t lost_count = 0;
  for (Id id = 0; id < cutter->blocks.count; id++) {
    CodeBlock *block = &cutter->blocks.items[id];
    const Step *last = block->end > block->first ? &cutter->code->steps[block->end - 1] : NULL;
    bool goes_on = !last || falls_through(last->control);
    if (goes_on && id + 1 < cutter->blocks.count)
      block->next = id + 1;
    else if (goes_on && !cutter->code->closed)
      note_violation(not_whole, "the code stops before the function ends",
                     position_of(cutter, last ? last->line : block->line));
    if (!last || (last->control != CONTROL_BRANCHES && last->control != CONTROL_BRANCHES_IF))
      continue;
    block->taken = block_reached_by(cutter, last);
    if (block->taken == NO_ID && !lost_count++)
      first_lost = last;
  }
  if (!first_lost)
    return;
  note_violation(not_whole, "a branch leads out of the input", position_of(cutter, first_lost->line));
  diagnose(diagnostics, NU_WARNING, position_of(cutter, first_lost->line),
           "the target of this branch%s is not in the input, so the code there and any loop through it are "
           "left out",
           lost_count == 1 ? "" : format_string(cutter->arena, ", and of %u more,", lost_count - 1));
}

CodeBlocks find_blocks(Arena *arena, Arena *lasting, const CodeOutline *code, Violation *not_whole,
                       Diagnostics *diagnostics) {
  Arena *scratch = arena_new(arena);
  Cutter cutter = {.arena = arena,
                   .lasting = lasting,
                   .code = code,
                   .label_by_name = name_map(scratch),
                   .step_by_address = {.arena = scratch},
                   .is_target = NEW_ARRAY(scratch, bool, code->step_count),
                   .block_of_label = new_ids(scratch, code->labels.count),
                   .block_of_step = new_ids(scratch, code->step_count)};
  find_targets(&cutter);
  cut(&cutter);
  join(&cutter, not_whole, diagnostics);
  arena_free(scratch);
  return cutter.blocks;
}
