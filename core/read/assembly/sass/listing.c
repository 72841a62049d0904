#include "read/assembly/sass/listing.h"

#include "read/assembly/sass/syntax.h"
#include "read/counts/nvidia/figures.h"

typedef struct {
  Arena *arena;
  SassListing *listing;
  CleanLines lines;
  SassBody body;
  uint32_t first, end; // Of the body's lines, up to its last instruction. The end is 0 while it has none.
} Splitter;

static void start_body(Splitter *splitter, Text name, uint32_t at) {
  CleanLines lines = splitter->lines;
  if (splitter->end) {
    splitter->body.lines = clean_lines_between(lines, splitter->first, splitter->end);
    splitter->body.last_line = lines.items[splitter->end - 1].number;
    PUSH(splitter->arena, splitter->listing->bodies, splitter->body);
  }
  splitter->first = at;
  splitter->end = 0;
  splitter->body = (SassBody){name, .registers = NO_ID, .is_kernel = NO_ID};
  if (at < lines.count)
    splitter->body.position = position_in_clean_line(lines, &lines.items[at], lines.items[at].text.start);
}

// Before CUDA 12.8 only the flags name the architecture: "EF_CUDA_ACCELERATORS EF_CUDA_SM90".
static Text target_of_flags(Arena *arena, Text flags) {
  bool is_specific = text_find(flags, "EF_CUDA_ACCELERATORS");
  uint32_t number;
  return eat_through(&flags, "EF_CUDA_SM") && take_number(&flags, &number)
             ? text_of(format_string(arena, "sm_%u%s", number, is_specific ? "a" : ""))
             : (Text){0};
}

static void read_directive(Splitter *splitter, SassLine line, uint32_t at) {
  SassListing *listing = splitter->listing;
  Text operands = line.rest;
  if (text_is(line.text, ".section")) {
    start_body(splitter, eat(&operands, ".text.") ? take_until(&operands, ',') : (Text){0}, at);
  } else if (text_is(line.text, ".target")) {
    listing->target = take_architecture(&operands);
  } else if (text_is(line.text, ".headerflags")) {
    Text target = target_of_flags(splitter->arena, operands);
    if (target.length && architecture_number(target) != architecture_number(listing->target))
      listing->target = target;
  } else if (text_is(line.text, ".sectioninfo") && eat_through(&operands, "SHI_REGISTERS=")) {
    take_number(&operands, &splitter->body.registers);
  } else if (text_is(line.text, ".type") && !splitter->end) {
    splitter->body.is_kernel = 0;
  } else if (text_is(line.text, ".other") && !splitter->end) {
    splitter->body.is_kernel = text_find(operands, "STO_CUDA_ENTRY") != NULL;
  }
}

static void read_line(Splitter *splitter, uint32_t at) {
  SassLine line = split_sass_line(splitter->lines.items[at].text);
  switch (line.kind) {
  case SASS_LINE_INSTRUCTION:
    if (splitter->end && line.has_address && !line.address)
      start_body(splitter, (Text){0}, splitter->end);
    splitter->body.target = splitter->listing->target;
    splitter->end = at + 1;
    break;
  case SASS_LINE_FUNCTION:
    start_body(splitter, line.text, at);
    break;
  case SASS_LINE_TARGET:
    splitter->listing->target = take_architecture(&line.rest);
    break;
  case SASS_LINE_DIRECTIVE:
    read_directive(splitter, line, at);
    break;
  case SASS_LINE_LABEL:
    // A paste may start at the function's labels, below its section's heading.
    if (eat(&line.text, ".text.") && !text_equal(line.text, splitter->body.name))
      start_body(splitter, line.text, at);
    break;
  default:
    break;
  }
}

void add_to_listing(Arena *arena, SassListing *listing, CleanLines lines) {
  Splitter splitter = {arena, listing, lines};
  start_body(&splitter, (Text){0}, 0);
  for (uint32_t at = 0; at < lines.count; at++)
    read_line(&splitter, at);
  start_body(&splitter, (Text){0}, lines.count);
}
