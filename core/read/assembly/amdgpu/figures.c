// The metadata is YAML, but people paste a few of its lines, often without their indentation, and that
// is not. So it is read line by line, which its flat lists of keys allow.
#include "read/assembly/amdgpu/figures.h"

static const char CLOSING_COMMENTS[] =
    "codeLenInByte NumSgprs TotalNumSgprs NumVgprs NumAgprs TotalNumVgprs ScratchSize MemoryBound "
    "LDSByteSize "
    "SGPRBlocks VGPRBlocks NumSGPRsForWavesPerEU NumVGPRsForWavesPerEU AccumOffset Occupancy WaveLimiterHint";
static const char ARGUMENT_KEYS[] =
    ".name .offset .size .value_* .address_space .type_name .access .actual_access .is_* .pointee_align";
// An entry has each of these once, and without any of them it is no kernel's.
static const char COUNT_KEYS[] = ".vgpr_count .sgpr_count .agpr_count .vgpr_spill_count .sgpr_spill_count "
                                 ".private_segment_fixed_size .group_segment_fixed_size";
enum { MOST_KEYS_IN_ENTRY = 100 };

static void add_property(Figures *figures, AssemblyBody *body, Property property) {
  PUSH(figures->arena, body->properties, property);
  if (!body->code.count)
    body->last_line = MAX(body->last_line, property.position.line);
}

static AssemblyBody *new_body(Figures *figures, Text name, Position position) {
  AssemblyBody *body = NEW(figures->arena, AssemblyBody);
  *body = (AssemblyBody){name, position, position.line, .hints = figures->hints, .cpu = figures->cpu};
  if (figures->triple.value.length)
    add_property(figures, body, figures->triple);
  if (figures->target_id.value.length)
    add_property(figures, body, figures->target_id);
  if (name.length)
    name_map_set(&figures->latest_by_name, name, figures->bodies.count);
  PUSH(figures->arena, figures->bodies, body);
  return body;
}

static AssemblyBody *latest_named(const Figures *figures, Text name) {
  Id found = name_map_get(&figures->latest_by_name, name);
  return found == NO_ID ? NULL : figures->bodies.items[found];
}

AssemblyBody *body_for_code(Figures *figures, Text name, Position position) {
  AssemblyBody *body = latest_named(figures, name);
  if (!body || body->code.count)
    return new_body(figures, name, position);
  body->position = position;
  return body;
}

// Figures without a name, or after code without one, are taken to be about what stands before them.
static AssemblyBody *body_for_figures(Figures *figures, Text name) {
  AssemblyBody *body = latest_named(figures, name);
  if (body || !figures->bodies.count)
    return body;
  body = LAST(figures->bodies);
  if (name.length && body->name.length)
    return NULL;
  if (name.length) {
    body->name = name;
    name_map_set(&figures->latest_by_name, name, figures->bodies.count - 1);
  }
  return body;
}

static Text unquoted(Text value) {
  value = trim(value);
  char quote = first_char(value);
  if (quote != '"' && quote != '\'')
    return value;
  take(&value, 1);
  return take_until(&value, quote);
}

static bool is_cpu_char(char c) {
  return is_word_char(c) || c == '-';
}

// From "amdgcn-amd-amdhsa--gfx90a:xnack-", or from a line of llvm-readelf's "Flags: 0x53f, gfx90a, xnack".
static Text cpu_in(Text text) {
  const char *start = text_find(text, "gfx");
  Text rest = start ? text_between(start, text_end(text)) : (Text){0};
  return take_while(&rest, is_cpu_char);
}

static void declare_target(Figures *figures, Text target, Position position) {
  figures->cpu = cpu_in(target);
  Text id = figures->cpu.length ? text_between(figures->cpu.start, text_end(target)) : (Text){0};
  figures->target_id = (Property){text_of("target-id"), id, position};
  const char *end = text_find(target, "--");
  figures->triple = (Property){text_of("triple"), end ? text_between(target.start, end) : target, position};
}

static bool read_directive(Figures *figures, const AssemblyLine *parts, Position position) {
  Text word = parts->word, value = unquoted(parts->rest);
  if (text_is(word, ".amdgcn_target")) {
    end_file(figures);
    declare_target(figures, value, position);
    figures->first_without_producer = figures->bodies.count;
  } else if (text_is(word, ".set")) {
    Text rest = parts->rest, name = take_symbol(&rest);
    if (eat_char(&rest, ','))
      PUSH(figures->arena, figures->settings, (Property){name, trim(rest), position});
    return false; // It may stand among a function's instructions.
  } else if (text_is(word, ".ident")) {
    while (figures->first_without_producer < figures->bodies.count) {
      AssemblyBody *body = figures->bodies.items[figures->first_without_producer++];
      PUSH(figures->arena, body->properties, (Property){text_of("producer"), value, position});
    }
  } else if (text_is(word, ".end_amdhsa_kernel")) {
    figures->described = NULL;
  } else if (text_starts_with(word, ".amdhsa_") && !text_is(word, ".amdhsa_code_object_version")) {
    bool opens = text_is(word, ".amdhsa_kernel");
    if (opens || !figures->described) {
      Text name = opens ? value : (Text){0};
      AssemblyBody *body = body_for_figures(figures, name);
      figures->described = body && !body->has_descriptor ? body : new_body(figures, name, position);
      figures->described->has_descriptor = true;
    }
    if (!opens)
      add_property(figures, figures->described, (Property){word, value, position});
  } else {
    return false;
  }
  return true;
}

static bool has_key(const Property *properties, uint32_t count, Text key) {
  // A key that comes again is near its first mention.
  for (uint32_t i = count - MIN(count, MOST_KEYS_IN_ENTRY); i < count; i++)
    if (text_equal(properties[i].key, key))
      return true;
  return false;
}

static bool read_closing_comment(Figures *figures, Text comment, Position position) {
  Text key = take_while(&comment, is_word_char);
  skip_blanks(&comment);
  if (!(eat_char(&comment, ':') || eat_char(&comment, '=')) || !is_listed(key, CLOSING_COMMENTS))
    return false;
  AssemblyBody *body = body_for_figures(figures, (Text){0});
  if (!body || has_key(body->properties.items, body->properties.count, key))
    body = new_body(figures, (Text){0}, position);
  add_property(figures, body, (Property){key, trim(comment), position});
  return true;
}

static void end_entry(Figures *figures) {
  Text name = {0};
  bool has_counts = false;
  for (uint32_t i = 0; i < figures->entry.count; i++) {
    Property property = figures->entry.items[i];
    has_counts |= is_listed(property.key, COUNT_KEYS);
    if (text_is(property.key, ".symbol") && text_ends_with(property.value, ".kd"))
      name = take(&property.value, property.value.length - 3);
    else if (!name.length && is_listed(property.key, ".name .entry_point_symbol"))
      name = property.value;
  }
  AssemblyBody *body = figures->entry.count ? body_for_figures(figures, name) : NULL;
  if (body ? body->has_metadata && has_counts : has_counts)
    body = new_body(figures, name, figures->entry.items[0].position);
  if (body && (has_counts || name.length)) {
    body->has_metadata = true;
    PUSH(figures->arena, figures->without_target, body);
    for (uint32_t i = 0; i < figures->entry.count; i++)
      add_property(figures, body, figures->entry.items[i]);
  }
  figures->entry.count = 0;
  figures->in_arguments = figures->in_list = false;
}

// llvm-readelf names the processor of all the functions in the disassembly above it.
static void name_cpu_of_code_above(Figures *figures, Text cpu) {
  figures->cpu = cpu;
  for (uint32_t i = figures->bodies.count; cpu.length && i-- > 0 && !figures->bodies.items[i]->cpu.length;)
    figures->bodies.items[i]->cpu = cpu;
}

static void name_target_id_of_code_above(Figures *figures) {
  for (uint32_t i = figures->bodies.count; figures->target_id.value.length && i-- > figures->first_of_file;) {
    AssemblyBody *body = figures->bodies.items[i];
    if (has_key(body->properties.items, body->properties.count, figures->target_id.key))
      break;
    PUSH(figures->arena, body->properties, figures->target_id);
  }
}

static void name_target_of_metadata(Figures *figures, Text target, Position position) {
  end_entry(figures);
  declare_target(figures, target, position);
  name_cpu_of_code_above(figures, figures->cpu);
  name_target_id_of_code_above(figures);
  while (figures->without_target.count) {
    AssemblyBody *body = POP(figures->without_target);
    body->cpu = figures->cpu.length ? figures->cpu : body->cpu;
    PUSH(figures->arena, body->properties, figures->triple);
  }
}

// A list of numbers becomes "256,1,1".
static Text joined(Arena *arena, Text list, Text item) {
  enum { LONGEST_LIST = 64 };
  if (list.length > LONGEST_LIST)
    return list;
  return text_of(
      format_string(arena, "%.*s%s%.*s", TEXT_ARGS(list), list.length ? "," : "", TEXT_ARGS(item)));
}

static bool read_metadata(Figures *figures, Text text, Position position) {
  bool starts_item = eat(&text, "- ");
  skip_blanks(&text);
  if (starts_item && figures->in_list && is_digit(first_char(text))) {
    LAST(figures->entry).value = joined(figures->arena, LAST(figures->entry).value, text);
    return true;
  }
  Text key = take_while(&text, is_dotted_name_char);
  if (!eat_char(&text, ':'))
    return false;
  Text value = unquoted(text);
  if (text_is(key, "amdhsa.target")) {
    name_target_of_metadata(figures, value, position);
    return true;
  }
  if (text_starts_with(key, "amdhsa.") || text_starts_with(key, "amdpal.")) {
    end_entry(figures);
    return true;
  }
  // Other keys with a dot and no value are labels.
  bool is_list = is_listed(key, ".args .reqd_workgroup_size .workgroup_size_hint .language_version");
  if (first_char(key) != '.' || (!value.length && !is_list))
    return false;
  if (text_is(key, ".value_kind") && is_listed(value, "dynamic_shared_pointer hidden_dynamic_lds_size"))
    PUSH(figures->arena, figures->entry, (Property){text_of("external-lds"), text_of("true"), position});
  if (is_listed(key, ARGUMENT_KEYS) && (figures->in_arguments || !text_is(key, ".name")))
    return figures->in_arguments = true;

  if (starts_item || (is_listed(key, COUNT_KEYS) && has_key(figures->entry.items, figures->entry.count, key)))
    end_entry(figures);
  figures->in_arguments = text_is(key, ".args") && !value.length;
  figures->in_list = !value.length && !figures->in_arguments;
  if (is_list && eat_char(&value, '[')) {
    Text items = take_until(&value, ']');
    for (value = (Text){0}; items.length; eat_char(&items, ','))
      value = joined(figures->arena, value, trim(take_until(&items, ',')));
  }
  if (!text_is(key, ".args"))
    PUSH(figures->arena, figures->entry, (Property){key, value, position});
  return true;
}

const char *old_descriptor_key(Text line) {
  static const char *const KEYS[][2] = {{"workitem_private_segment_byte_size", ".private_segment_fixed_size"},
                                        {"workgroup_group_segment_byte_size", ".group_segment_fixed_size"},
                                        {"wavefront_sgpr_count", ".sgpr_count"},
                                        {"workitem_vgpr_count", ".vgpr_count"},
                                        {"is_dynamic_callstack", ".uses_dynamic_stack"}};
  Text name = take_while(&line, is_word_char);
  skip_blanks(&line);
  for (size_t i = 0; i < COUNT_OF(KEYS) && first_char(line) == '='; i++)
    if (text_is(name, KEYS[i][0]))
      return KEYS[i][1];
  return NULL;
}

// Such a descriptor stands at the start of its kernel's code.
static void read_old_descriptor(Figures *figures, Text function, Property property) {
  eat_through(&property.value, "=");
  property.value = trim(property.value);
  if (text_is(property.key, ".uses_dynamic_stack"))
    property.value = text_of(text_is(property.value, "0") ? "false" : "true");
  AssemblyBody *body =
      function.length ? latest_named(figures, function) : body_for_figures(figures, function);
  if (!body || has_key(body->properties.items, body->properties.count, property.key))
    body = new_body(figures, function, property.position);
  body->has_descriptor = true;
  add_property(figures, body, property);
}

// A compiler ends each line. Where the input stops in a count of a function's, digits may be missing.
static bool stops_in_count(const Figures *figures, CleanLines lines, const CleanLine *line) {
  Text text = line->text;
  if (!is_digit(last_char(text)) || text_ends_with(text, " 0") || !ends_input(lines, line, text_end(text)))
    return false;
  bool follows_code = false;
  for (uint32_t i = 0; i < figures->bodies.count; i++)
    follows_code |= figures->bodies.items[i]->code.count != 0;
  while (eat_char(&text, ';') || eat_char(&text, '-') || eat_char(&text, ' ')) {
  }
  Text key = take_while(&text, is_dotted_name_char);
  return follows_code && (is_listed(key, COUNT_KEYS) ||
                          is_listed(key, ".amdhsa_* .max_flat_* Num* Total* ScratchSize LDSByteSize"));
}

bool read_figure(Figures *figures, CleanLines lines, const CleanLine *line, const AssemblyLine *parts,
                 Text function) {
  if (parts->kind == ASSEMBLY_DIRECTIVE && !is_listed(parts->word, ".amd* .end_amd* .ident .set"))
    return false;
  Position position = position_in_clean_line(lines, line, line->text.start);
  if (stops_in_count(figures, lines, line)) {
    note_violation(&LAST(figures->bodies)->cut, "its figures are cut off", position);
    return true;
  }
  const char *old_key = parts->kind == ASSEMBLY_OTHER ? old_descriptor_key(line->text) : NULL;
  if (old_key) {
    read_old_descriptor(figures, function, (Property){text_of(old_key), line->text, position});
    return true;
  }
  if (parts->kind == ASSEMBLY_DIRECTIVE) {
    end_entry(figures);
    return read_directive(figures, parts, position);
  }
  if (parts->kind == ASSEMBLY_COMMENT)
    return read_closing_comment(figures, parts->comment, position);
  if (text_find(line->text, "file format elf")) {
    end_figures(figures);
    end_file(figures);
    figures->cpu = figures->triple.value = figures->target_id.value = (Text){0};
    figures->without_target.count = 0;
  } else if (text_starts_with(line->text, "Flags:")) {
    // Of the ELF header. Old metadata names no processor.
    name_cpu_of_code_above(figures, cpu_in(line->text));
  }
  // A key without a value looks like a label. What follows a label is a comment.
  bool is_label = parts->kind == ASSEMBLY_LABEL;
  return read_metadata(
      figures, is_label ? text_between(line->text.start, text_end(parts->word) + 1) : line->text, position);
}

void end_figures(Figures *figures) {
  end_entry(figures);
  figures->described = NULL;
}

void end_file(Figures *figures) {
  uint32_t first = figures->first_of_file;
  if (first < figures->bodies.count)
    settle_resources(figures->arena, figures->settings, figures->bodies.items + first,
                     figures->bodies.count - first);
  figures->settings.count = 0;
  figures->first_of_file = figures->bodies.count;
}
