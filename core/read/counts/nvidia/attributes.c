#include "read/counts/nvidia/attributes.h"

#include "read/assembly/words.h"
#include "read/binary/fields.h"

enum { FORMAT_BYTE = 2, FORMAT_LIST = 4 };
enum {
  MAX_THREADS = 0x05,
  REQNTID = 0x10,
  FRAME_SIZE = 0x11,
  MIN_STACK_SIZE = 0x12,
  MAXREG_COUNT = 0x1b,
  REGCOUNT = 0x2f,
  CUDA_API_VERSION = 0x37,
  SYSCALL_OFFSETS = 0x46,
  ANNOTATIONS = 0x55,
};
enum { SPILL_REFILL = 1 };
// CUDA 12.4 writes no annotations, and 12.8 does.
enum { FIRST_ANNOTATING_VERSION = 128 };

static const char LINE_START[] = ".cubin_function ";

bool take_attribute(Text *list, Attribute *attribute) {
  uint32_t format = u8_at(*list, 0), size = format == FORMAT_LIST ? u16_at(*list, 2) : 0;
  if (!format || format > FORMAT_LIST || !has_bytes(*list, 4, size))
    return false;
  *attribute =
      (Attribute){u8_at(*list, 1), format == FORMAT_LIST ? bytes_at(*list, 4, size)
                                                         : bytes_at(*list, 2, format == FORMAT_BYTE ? 1 : 2)};
  take(list, 4 + size);
  return true;
}

bool names_symbol(Attribute attribute) {
  return attribute.code == REGCOUNT || attribute.code == FRAME_SIZE || attribute.code == MIN_STACK_SIZE;
}

static uint32_t threads_in(Text sizes) {
  uint64_t threads = 1;
  for (uint32_t at = 0; at < sizes.length; at += 4)
    threads = MIN(threads * u32_at(sizes, at), UINT16_MAX);
  return (uint32_t)threads;
}

// An annotation of another kind has a size that is not known here, so what follows it is not either.
static void apply_annotations(Arena *arena, Figures *figures, Text pairs) {
  figures->is_annotated = true;
  for (uint32_t at = 0; at < pairs.length && figures->is_annotated; at += 8) {
    figures->is_annotated = u32_at(pairs, at) == SPILL_REFILL;
    PUSH(arena, figures->spills, u32_at(pairs, at + 4));
  }
}

void apply_attribute(Arena *arena, Figures *figures, Attribute attribute) {
  Text value = attribute.value;
  uint32_t *values = figures->values;
  switch (attribute.code) {
  case REGCOUNT:
    values[NVIDIA_REGISTERS] = u32_at(value, 4);
    break;
  case FRAME_SIZE:
    values[NVIDIA_FRAME] = u32_at(value, 4);
    break;
  case MIN_STACK_SIZE:
    values[NVIDIA_STACK] = u32_at(value, 4);
    if (values[NVIDIA_STACK] == NO_ID)
      values[NVIDIA_STACK_GROWS] = 1;
    break;
  case MAXREG_COUNT:
    values[NVIDIA_LIMIT] = u16_at(value, 0);
    break;
  case MAX_THREADS:
    values[NVIDIA_MOST_THREADS] = threads_in(value);
    break;
  case REQNTID:
    values[NVIDIA_EXACT_THREADS] = threads_in(value);
    break;
  case CUDA_API_VERSION:
    figures->is_annotated |= u32_at(value, 0) >= FIRST_ANNOTATING_VERSION && !figures->spills.count;
    break;
  case SYSCALL_OFFSETS:
    for (uint32_t at = 0; at < value.length; at += 4)
      PUSH(arena, figures->system_calls, u32_at(value, at));
    break;
  case ANNOTATIONS:
    apply_annotations(arena, figures, value);
    break;
  default:
    break;
  }
}

static void put_offsets(Buffer *out, const char *key, IdArray offsets) {
  put_format(out, " %s=", key);
  for (uint32_t i = 0; i < offsets.count; i++)
    put_format(out, i ? ",%x" : "%x", offsets.items[i]);
}

void put_function_line(Buffer *out, const Figures *figures) {
  put_format(out, "%s%.*s %.*s", LINE_START, TEXT_ARGS(figures->name), TEXT_ARGS(figures->target));
  for (NvidiaFigure figure = 0; figure < NVIDIA_FIGURE_COUNT; figure++)
    if (figures->values[figure] != NO_ID) {
      put_char(out, ' ');
      put(out, NVIDIA_FIGURE_KEYS[figure]);
      put_char(out, '=');
      put_integer(out, figures->values[figure]);
    }
  if (figures->system_calls.count)
    put_offsets(out, "system_calls", figures->system_calls);
  if (figures->is_annotated)
    put_offsets(out, "spills", figures->spills);
  put(out, " ;\n");
}

static void read_offsets(Arena *arena, Text list, IdArray *offsets) {
  for (uint64_t offset; take_hexadecimal(&list, &offset); eat_char(&list, ','))
    PUSH(arena, *offsets, (Id)offset);
}

static Text take_word(Text *text) {
  skip_blanks(text);
  return take_while(text, is_not_blank);
}

static void read_pair(Arena *arena, Figures *figures, Text pair) {
  Text key = take_until(&pair, '=');
  eat_char(&pair, '=');
  if (text_is(key, "spills")) {
    figures->is_annotated = true;
    read_offsets(arena, pair, &figures->spills);
  } else if (text_is(key, "system_calls")) {
    read_offsets(arena, pair, &figures->system_calls);
  }
  for (NvidiaFigure figure = 0; figure < NVIDIA_FIGURE_COUNT; figure++)
    if (text_is(key, NVIDIA_FIGURE_KEYS[figure]))
      take_number(&pair, &figures->values[figure]);
}

void find_function_lines(Arena *arena, Lines lines, FigureList *list) {
  if (!text_find(lines.source->text, LINE_START))
    return;
  for (Line line; next_line(&lines, &line);) {
    Text rest = trim(line.text);
    if (!eat_through(&rest, LINE_START))
      continue;
    Text name = take_word(&rest), target = take_word(&rest);
    Figures *figures = new_figures(arena, list, FROM_CUBIN, name, take_architecture(&target),
                                   position_in_line(lines.source, &line, line.text.start));
    if (!text_ends_with(rest, " ;"))
      figures->fault = "this line of figures is cut off";
    while (rest.length)
      read_pair(arena, figures, take_word(&rest));
  }
}
