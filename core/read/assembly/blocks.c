#include "read/assembly/blocks.h"

typedef struct {
  Code *code;
  Arena *lasting;
  NameMap label_by_name;
  NumberMap statement_by_address;
  bool *is_target; // For each statement, whether a branch leads to its address.
  Id *block_of_label, *block_of_statement;
} Cutter;

static bool is_jump(const Statement *statement) {
  return statement->action > ACTION_CALL && statement->target != NO_ID;
}

static Id label_named_by(const Cutter *cutter, const Statement *statement) {
  return name_map_get(&cutter->label_by_name, cutter->code->targets.items[statement->target].name);
}

static Id statement_addressed_by(const Cutter *cutter, const Statement *statement) {
  Target target = cutter->code->targets.items[statement->target];
  return target.has_address ? number_map_get(&cutter->statement_by_address, target.address) : NO_ID;
}

static void find_targets(Cutter *cutter) {
  Code *code = cutter->code;
  for (Id i = 0; i < code->labels.count; i++)
    if (!code->labels.items[i].is_comment)
      name_map_set(&cutter->label_by_name, code->labels.items[i].name, i);
  for (Id i = 0; i < code->statements.count; i++)
    if (code->statements.items[i].has_address)
      number_map_set(&cutter->statement_by_address, code->statements.items[i].address, i);

  for (Id i = 0; i < code->statements.count; i++) {
    Statement *statement = &code->statements.items[i];
    if (!is_jump(statement))
      continue;
    Id addressed = statement_addressed_by(cutter, statement), label = label_named_by(cutter, statement);
    // A jump through registers to the function's own start is a tail call.
    if (statement->action == ACTION_SET_PC &&
        (label != NO_ID || (addressed != NO_ID && addressed != 0) ||
         text_starts_with(code->targets.items[statement->target].name, ".LBB")))
      statement->action = ACTION_BRANCH;
    if (statement->action == ACTION_SET_PC)
      continue;
    if (addressed != NO_ID)
      cutter->is_target[addressed] = true;
    else if (label != NO_ID)
      cutter->block_of_label[label] = 0;
  }
}

static Id start_block(Cutter *cutter, Text name, const CleanLine *line, Id first) {
  Code *code = cutter->code;
  PUSH(code->arena, code->blocks, (CodeBlock){name, line, first, first, NO_ID, NO_ID});
  return code->blocks.count - 1;
}

static Text made_up_name(const Cutter *cutter, const Statement *statement) {
  if (!cutter->code->blocks.count)
    return text_of("entry");
  return text_of(statement->has_address
                     ? format_string(cutter->lasting, "0x%llx", (unsigned long long)statement->address)
                     : format_string(cutter->lasting, "line.%u", statement->line->number));
}

static void cut(Cutter *cutter) {
  Code *code = cutter->code;
  Id next_label = 0;
  Action before = ACTION_END; // Of the last statement in the open block.
  for (Id i = 0; i <= code->statements.count; i++) {
    const Label *comment = NULL;
    bool is_labelled = false;
    for (; next_label < code->labels.count && code->labels.items[next_label].statement == i; next_label++) {
      const Label *label = &code->labels.items[next_label];
      if (label->is_comment) {
        comment = label;
      } else if (cutter->block_of_label[next_label] != NO_ID ||
                 (i < code->statements.count && !is_debug_label(label->name))) {
        cutter->block_of_label[next_label] = start_block(cutter, label->name, label->line, i);
        is_labelled = true;
      }
    }
    if (i == code->statements.count)
      break;
    const Statement *statement = &code->statements.items[i];
    if (!is_labelled && (before > ACTION_CALL || cutter->is_target[i])) {
      if (statement->action == ACTION_PAD && !action_falls_through(before) && !cutter->is_target[i] && i)
        continue;
      start_block(cutter, comment ? comment->name : made_up_name(cutter, statement),
                  comment ? comment->line : statement->line, i);
    }
    cutter->block_of_statement[i] = code->blocks.count - 1;
    LAST(code->blocks).end = i + 1;
    before = statement->action;
  }
}

static Id block_reached_by(const Cutter *cutter, const Statement *statement) {
  Id addressed = statement_addressed_by(cutter, statement), label = label_named_by(cutter, statement);
  if (addressed != NO_ID)
    return cutter->block_of_statement[addressed];
  if (label != NO_ID)
    return cutter->block_of_label[label];
  Text name = cutter->code->targets.items[statement->target].name;
  return name.length && text_equal(name, cutter->code->body->name) ? 0 : NO_ID;
}

static void join(Cutter *cutter) {
  Code *code = cutter->code;
  const Statement *first_lost = NULL;
  uint32_t lost_count = 0;
  for (Id id = 0; id < code->blocks.count; id++) {
    CodeBlock *block = &code->blocks.items[id];
    const Statement *last = block->end > block->first ? &code->statements.items[block->end - 1] : NULL;
    bool falls_through = !last || action_falls_through(last->action);
    if (falls_through && id + 1 < code->blocks.count)
      block->next = id + 1;
    else if (falls_through && !code->body->closed)
      object_to_whole(code, last ? last->line : block->line, "the code stops before the function ends");
    if (!last || (last->action != ACTION_BRANCH && last->action != ACTION_BRANCH_IF))
      continue;
    block->taken = block_reached_by(cutter, last);
    if (block->taken == NO_ID && !lost_count++)
      first_lost = last;
  }
  if (!first_lost)
    return;
  object_to_whole(code, first_lost->line, "a branch leads out of the text");
  diagnose(code->diagnostics, NU_WARNING, line_position(code, first_lost->line),
           "the target of this branch%s is not in the text, so the code there and any loop through it are "
           "left out",
           lost_count == 1 ? "" : format_string(code->arena, ", and of %u more,", lost_count - 1));
}

void find_blocks(Code *code, Arena *lasting) {
  Arena *arena = code->arena;
  Cutter cutter = {.code = code,
                   .lasting = lasting,
                   .label_by_name = name_map(arena),
                   .statement_by_address = {.arena = arena},
                   .is_target = NEW_ARRAY(arena, bool, code->statements.count),
                   .block_of_label = new_ids(arena, code->labels.count),
                   .block_of_statement = new_ids(arena, code->statements.count)};
  find_targets(&cutter);
  cut(&cutter);
  join(&cutter);
}
