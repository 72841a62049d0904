#include "read/binary/metadata.h"

#include "support/scan.h"

#include <conv.h>

enum { DEEPEST = 16 };
// The lists around a kernel's entry are the document and "amdhsa.kernels".
enum { DOCUMENT_DEPTH = 1, KERNEL_DEPTH = 3 };

static const char SPILL_KEYS[] =
    ".vgpr_spill_count .sgpr_spill_count .private_segment_fixed_size .uses_dynamic_stack";

typedef struct {
  mpack_token_t token;
  Text string;
} Value;

// A map or a list whose items are being read.
typedef struct {
  uint32_t items_left;
  bool is_map;
  Text key; // Its own, in the map around it.
} Level;

typedef struct {
  Arena *arena;
  Text rest;
  Level levels[DEEPEST];
  uint32_t depth;
  bool item_begins; // The next line is the first of a list's item.
  Metadata *metadata;
  Buffer *yaml;
} Reader;

bool is_quotable(Text string) {
  for (uint32_t i = 0; i < string.length; i++)
    if ((uint8_t)string.start[i] < ' ' || string.start[i] == '"')
      return false;
  return true;
}

static bool take_value(Text *rest, Value *value) {
  mpack_tokbuf_t state = MPACK_TOKBUF_INITIAL_VALUE;
  size_t length = rest->length;
  if (!length || mpack_read(&state, &rest->start, &length, &value->token) != MPACK_OK)
    return false;
  rest->length = (uint32_t)length;
  uint32_t size = value->token.type >= MPACK_TOKEN_BIN ? value->token.length : 0;
  if (size > rest->length)
    return false;
  value->string = take(rest, size);
  return true;
}

static uint64_t values_inside(Value value) {
  mpack_token_type_t type = value.token.type;
  return (uint64_t)value.token.length * (type == MPACK_TOKEN_MAP ? 2 : type == MPACK_TOKEN_ARRAY);
}

static bool skip_inside(Text *rest, Value value) {
  for (uint64_t left = values_inside(value); left; left += values_inside(value) - 1)
    if (!take_value(rest, &value))
      return false;
  return true;
}

// A truth is 1.
static uint64_t number_of(Value value) {
  if (value.token.type == MPACK_TOKEN_BOOLEAN)
    return mpack_unpack_boolean(value.token);
  return value.token.type == MPACK_TOKEN_UINT ? mpack_unpack_uint(value.token) : UINT64_MAX;
}

static void put_scalar(Buffer *yaml, Value value) {
  if (value.token.type == MPACK_TOKEN_BOOLEAN)
    put(yaml, number_of(value) ? "true" : "false");
  else if (value.token.type == MPACK_TOKEN_UINT && number_of(value) <= INT64_MAX)
    put_integer(yaml, (int64_t)number_of(value));
  else if (value.token.type == MPACK_TOKEN_STR && is_quotable(value.string))
    put_format(yaml, "\"%.*s\"", TEXT_ARGS(value.string));
  else
    put_char(yaml, '~');
}

static void start_line(Reader *reader) {
  for (uint32_t i = DOCUMENT_DEPTH; i < reader->depth; i++)
    put(reader->yaml, reader->item_begins && i + 1 == reader->depth ? "- " : "  ");
  reader->item_begins = false;
}

static bool is_in_kernel(const Reader *reader) {
  return reader->depth == KERNEL_DEPTH && reader->levels[KERNEL_DEPTH - 1].is_map &&
         text_is(reader->levels[KERNEL_DEPTH - 2].key, "amdhsa.kernels");
}

static void note_kernels_key(KernelMetadata *kernel, Text key, Value value) {
  if (text_is(key, ".symbol"))
    kernel->descriptor = value.string;
  kernel->has_counts |= text_is(key, ".vgpr_count");
  kernel->may_have_spill |= is_listed(key, SPILL_KEYS) && number_of(value);
}

static bool enter(Reader *reader, Text key, Value value) {
  if (reader->depth == DEEPEST)
    return false;
  reader->levels[reader->depth++] = (Level){value.token.length, value.token.type == MPACK_TOKEN_MAP, key};
  if (is_in_kernel(reader))
    PUSH(reader->arena, reader->metadata->kernels, (KernelMetadata){0});
  return true;
}

// They are most of the metadata. All that bears on a verdict is whether one of them is LDS that is given at
// launch.
static bool read_arguments(Reader *reader, Value list) {
  static const char *const KINDS[] = {"dynamic_shared_pointer", "hidden_dynamic_lds_size"};
  const char *start = reader->rest.start;
  if (!skip_inside(&reader->rest, list))
    return false;
  for (size_t i = 0; i < COUNT_OF(KINDS); i++)
    if (text_find(text_between(start, reader->rest.start), KINDS[i])) {
      start_line(reader);
      put(reader->yaml, ".args:\n");
      start_line(reader);
      put_format(reader->yaml, "  - .value_kind: %s\n", KINDS[i]);
      break;
    }
  return true;
}

static bool read_member(Reader *reader) {
  Value key, value;
  if (!take_value(&reader->rest, &key) || values_inside(key) || !take_value(&reader->rest, &value))
    return false;
  Text name = key.string;
  if (!is_quotable(name))
    return false;
  if (text_is(name, ".args"))
    return read_arguments(reader, value);
  // A pipeline's hardware registers have numbers for keys.
  if (!name.length || text_is(name, "amdhsa.printf"))
    return skip_inside(&reader->rest, value);
  if (reader->depth == DOCUMENT_DEPTH && text_is(name, "amdhsa.target")) {
    reader->metadata->target = value.string;
    return value.token.type == MPACK_TOKEN_STR && is_quotable(value.string);
  }
  if (is_in_kernel(reader))
    note_kernels_key(&LAST(reader->metadata->kernels), name, value);
  start_line(reader);
  put_text(reader->yaml, name);
  if (values_inside(value)) {
    put(reader->yaml, ":\n");
    return enter(reader, name, value);
  }
  put(reader->yaml, ": ");
  put_scalar(reader->yaml, value);
  put_char(reader->yaml, '\n');
  return true;
}

static bool read_item(Reader *reader) {
  Value value;
  if (!take_value(&reader->rest, &value))
    return false;
  reader->item_begins = true;
  if (values_inside(value))
    return enter(reader, (Text){0}, value);
  start_line(reader);
  put_scalar(reader->yaml, value);
  put_char(reader->yaml, '\n');
  return true;
}

bool read_metadata_note(Arena *arena, Text packed, Metadata *metadata, Buffer *yaml) {
  Reader reader = {arena, packed, .metadata = metadata, .yaml = yaml};
  Value document;
  if (!take_value(&reader.rest, &document) || document.token.type != MPACK_TOKEN_MAP)
    return false;
  enter(&reader, (Text){0}, document);
  while (reader.depth) {
    Level *level = &reader.levels[reader.depth - 1];
    if (!level->items_left) {
      reader.depth--;
      continue;
    }
    level->items_left--;
    if (!(level->is_map ? read_member(&reader) : read_item(&reader)))
      return false;
  }
  return reader.rest.length == 0;
}
