#include "read/mir/find/language.h"

#include "read/mir/find/lines.h"
#include "read/mir/find/region.h"
#include "read/mir/find/regions.h"
#include "read/mir/find/run_on.h"
#include "read/mir/read_mir.h"

static CleanLines joined(Arena *arena, CleanLines first, CleanLines second) {
  if (!second.count)
    return first;
  CleanLine *items = NEW_ARRAY(arena, CleanLine, first.count + second.count);
  for (uint32_t i = 0; i < first.count + second.count; i++)
    items[i] = i < first.count ? first.items[i] : second.items[i - first.count];
  return (CleanLines){second.source, items, first.count + second.count};
}

static Function *read_region(Arena *arena, Arena *scratch, const FunctionSource *source, ReadOptions options,
                             LeftOut *left_out, Diagnostics *diagnostics) {
  const Region *region = source->body;
  if (region->second_body.line) {
    diagnose(diagnostics, NU_ERROR, region->second_body,
             "this function already has the key 'body'; another function starts with '---'");
    return NULL;
  }
  CleanLines before = clean_lines(scratch, region->keys_before, &region->margin, left_out);
  CleanLines code = clean_lines(scratch, region->code, &region->margin, left_out);
  CleanLines after = clean_lines(scratch, region->keys_after, &region->margin, left_out);
  join_broken_lines(arena, &code, MIR_LINES.goes_on);
  left_out->lines = region->code;
  left_out->wrapped = region->module ? region->module->wrapped : (Position){0};
  MirBody body = {.form = region->form,
                  .name = source->name,
                  .pass = source->pass,
                  .properties = region->properties,
                  .position = region->position,
                  .closed = region->closed,
                  .in_paste = is_paste(source->search),
                  .key_indent = region->key_indent,
                  .keys = joined(scratch, before, after),
                  .code = code,
                  .module = region->module,
                  .hints = source->search->hints};
  return read_mir(arena, &body, options, diagnostics);
}

const InputLanguage MIR_LANGUAGE = {find_regions, restore_mir_breaks, &MIR_LINES, is_mir_instruction,
                                    read_region};
