// From the place where a function was found to the function.
#include "read/find/region.h"

static CleanLines joined(Arena *arena, CleanLines first, CleanLines second) {
  if (!second.count)
    return first;
  CleanLine *items = NEW_ARRAY(arena, CleanLine, first.count + second.count);
  for (uint32_t i = 0; i < first.count + second.count; i++)
    items[i] = i < first.count ? first.items[i] : second.items[i - first.count];
  return (CleanLines){second.source, items, first.count + second.count};
}

Function *read_function(Arena *arena, const FunctionSource *source, ReadOptions options,
                        Diagnostics *diagnostics) {
  const FunctionBody *found = source->body;
  Arena *scratch = arena_new(arena);
  LeftOut left_out = {0};
  MirBody body = {.form = found->form,
                  .name = source->name,
                  .pass = source->pass,
                  .properties = found->properties,
                  .place = found->place,
                  .closed = found->closed,
                  .key_indent = found->key_indent,
                  .code = clean_lines(scratch, found->code, &found->margin, &left_out),
                  .module = found->module,
                  .hints = found->hints};
  body.keys = joined(scratch, clean_lines(scratch, found->keys_before, &found->margin, &left_out),
                     clean_lines(scratch, found->keys_after, &found->margin, &left_out));
  if (left_out.first_removed.line)
    diagnose(diagnostics, NU_NOTE, left_out.first_removed,
             "this is a diff, and is read as its new side: the lines marked '-' are left out");
  if (left_out.asides.count)
    diagnose(diagnostics, NU_WARNING,
             place_in_clean_line(body.code, left_out.asides.items, left_out.asides.items->text.start),
             "this line lacks the prefix of those around it, and is skipped");
  Function *function = read_mir(arena, &body, options, diagnostics);
  arena_free(scratch);
  return function;
}
