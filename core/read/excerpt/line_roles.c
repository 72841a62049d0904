#include "read/excerpt/line_roles.h"

#include "read/find/search.h"
#include "support/map.h"

typedef enum {
  OUTSIDE,
  IN_UNWANTED,
  IN_UNREADABLE,
  IN_ASSEMBLY,
  IN_DISASSEMBLY,
  IN_MIR_CODE,
  IN_MIR_KEYS, // Or the heading of a dump.
  IN_IR_SECTION,
  IN_METADATA,
  READ, // An instruction, a block or a figure came from it.
} Region;

struct LineRoles {
  Arena *arena;
  const Input *input;
  uint32_t line_count;
  Region *regions;   // By line number, as is the next.
  Content *contents; // Of a line that holds several, the first.
  bool *is_written;  // It is not blank, though it may be all margin.
  bool has_code, is_assembly;
  NameMap wanted;
  uint32_t first_wanted_line;
};

static void find_contents(LineRoles *roles, const Search *search) {
  static const Margin NO_MARGIN = {0};
  uint32_t claim = 0;
  Lines lines = source_lines(search->source);
  for (Line line; next_line(&lines, &line) && line.number <= roles->line_count;) {
    while (claim + 1 < search->claims.count && search->claims.items[claim + 1].start.number <= line.number)
      claim++;
    roles->is_written[line.number] |= trim(line.text).length > 0;
    const Margin *margin = search->claims.count ? &search->claims.items[claim].margin : &NO_MARGIN;
    if (!roles->contents[line.number].text.length)
      roles->contents[line.number] = line_content(margin, line.text);
  }
}

LineRoles *line_roles_new(Arena *arena, const Input *input, uint32_t line_count) {
  LineRoles *roles = NEW(arena, LineRoles);
  *roles = (LineRoles){arena,
                       input,
                       line_count,
                       NEW_ARRAY(arena, Region, line_count + 1),
                       NEW_ARRAY(arena, Content, line_count + 1),
                       NEW_ARRAY(arena, bool, line_count + 1),
                       .wanted = name_map(arena),
                       .first_wanted_line = line_count};
  find_contents(roles, input->functions.items[0].search);
  return roles;
}

static void mark(LineRoles *roles, uint32_t first, uint32_t last, Region region) {
  for (uint32_t number = first; number <= MIN(last, roles->line_count); number++)
    roles->regions[number] = MAX(roles->regions[number], region);
}

static void mark_read(LineRoles *roles, Position position) {
  mark(roles, position.line, position.line, READ);
}

static void mark_banner(LineRoles *roles, uint32_t heading) {
  uint32_t number = heading - 1;
  while (number && !roles->contents[number].text.length)
    number--;
  mark(roles, number, number, READ);
}

static void mark_code(LineRoles *roles, const FunctionSource *source, const Function *function) {
  roles->has_code = true;
  roles->is_assembly = function->language != LANGUAGE_MIR;
  if (function->language == LANGUAGE_MIR) {
    uint32_t first = function->blocks.items[0].position.line;
    mark(roles, source->first_line, first, IN_MIR_KEYS);
    mark(roles, first, source->last_line, IN_MIR_CODE);
  } else {
    mark(roles, source->first_line, source->last_line,
         function->language == LANGUAGE_ASSEMBLY ? IN_ASSEMBLY : IN_DISASSEMBLY);
  }
  for (Id i = 0; i < function->blocks.count; i++)
    mark_read(roles, function->blocks.items[i].position);
  for (Id i = 0; i < function->instructions.count; i++)
    mark_read(roles, function->instructions.items[i].position);
}

void want_function(LineRoles *roles, const FunctionSource *source, const Function *function) {
  roles->first_wanted_line = MIN(roles->first_wanted_line, source->first_line);
  name_map_set(&roles->wanted, source->name, source->first_line);
  if (source->pass.length)
    mark_banner(roles, source->first_line);
  if (!function) {
    // The error may be what is being shared. Between a kernel's figures, though, stands the rest of a log.
    if (source->search->language->is_instruction) {
      mark(roles, source->first_line, source->last_line, IN_UNREADABLE);
      roles->has_code = true;
    }
    return;
  }
  mark_read(roles, function->position);
  for (Id i = 0; i < function->properties.count; i++)
    mark_read(roles, function->properties.items[i].position);
  if (function->instructions.count)
    mark_code(roles, source, function);
}

static void mark_ir_sections(LineRoles *roles) {
  bool is_inside = false;
  uint32_t own_indent = 0; // Of the line that opens it. A margin can leave some.
  for (uint32_t number = 1; number <= roles->line_count; number++) {
    Content content = roles->contents[number];
    bool opens = text_starts_with(content.text, "--- |");
    own_indent = opens ? content.indent : own_indent;
    if (content.text.length)
      is_inside = opens || (is_inside && content.indent > own_indent);
    if (is_inside && !content.removed)
      mark(roles, number, number, IN_IR_SECTION);
  }
}

// Its keys are indented, but for its own few at the top.
static void mark_metadata(LineRoles *roles) {
  bool is_inside = false;
  for (uint32_t number = 1; number <= roles->line_count; number++) {
    Content content = roles->contents[number];
    is_inside = text_is(content.text, ".amdgpu_metadata") ||
                (is_inside && !text_is(content.text, ".end_amdgpu_metadata"));
    bool is_key = content.indent > 1 || text_starts_with(content.text, "amdhsa.");
    if (is_inside && is_key && roles->regions[number] == OUTSIDE)
      roles->regions[number] = IN_METADATA;
  }
}

// Marks the node that the text names next, and queues its line.
static void mark_node(LineRoles *roles, const NumberMap *line_by_node, Text reference, IdArray *waiting) {
  uint32_t node;
  Id number = take_number(&reference, &node) ? number_map_get(line_by_node, node) : NO_ID;
  if (number == NO_ID || roles->regions[number] == READ)
    return;
  roles->regions[number] = READ;
  PUSH(roles->arena, *waiting, number);
}

// The metadata behind the source lines of the wanted code. There is too much of it to find by trial.
static void mark_locations(LineRoles *roles) {
  static const char *const LINKS[] = {"debug-location !", "scope: !", "inlinedAt: !", "file: !", "$noreg, !"};
  NumberMap line_by_node = {.arena = roles->arena};
  IdArray waiting = {0};
  for (uint32_t number = 1, node; number <= roles->line_count; number++) {
    Text text = roles->contents[number].text;
    if (number < roles->first_wanted_line && eat_char(&text, '!') && take_number(&text, &node))
      number_map_set(&line_by_node, node, number);
    else if (roles->regions[number] == READ)
      PUSH(roles->arena, waiting, number);
  }
  while (waiting.count) {
    Text line = roles->contents[POP(waiting)].text;
    for (size_t i = 0; i < COUNT_OF(LINKS); i++)
      for (Text rest = line; eat_through(&rest, LINKS[i]);)
        mark_node(roles, &line_by_node, rest, &waiting);
  }
}

static Text first_word(Text text) {
  return take_while(&text, is_not_blank);
}

static bool is_comment_line(Text text) {
  return first_char(text) == ';' || is_listed(first_word(text), "# //*");
}

// FileCheck's prefixes start with a capital. The comments that compilers print in code do not.
static bool is_check_line(Text text) {
  if (!is_listed(take_while(&text, is_not_blank), "; #"))
    return false;
  Text prefix = first_word(trim(text));
  return is_upper(first_char(prefix)) && last_char(prefix) == ':';
}

// "; kernel.hip:12". A disassembler's other comments may be lines of source.
static bool is_location_comment(Text text) {
  const char *remark = text_find(text, " (discriminator ");
  text = remark ? text_between(text.start, remark) : text;
  Text rest = text;
  while (is_digit(last_char(rest)))
    rest.length--;
  return text_starts_with(text, "//## ") || (rest.length < text.length && last_char(rest) == ':');
}

// A directive, a label, or a line of the metadata's YAML.
static bool is_assembler_syntax(Text text) {
  if (is_listed(text, "--- ...") || (eat(&text, "- ") && (take_while(&text, is_digit), !text.length)))
    return true;
  Text word = take_while(&text, is_dotted_name_char);
  bool is_key = eat_char(&text, ':');
  if (text.length && !is_blank(*text.start))
    return false;
  return first_char(word) == '.' ? word.length > 1 : is_key && !text.length;
}

// A log's line can look like assembler too, as grep's ".env: TOKEN=1" does. So only what compilers are known
// to write is kept without need.
static bool is_compilers_syntax(Text text) {
  Text word = first_word(text);
  bool is_label = last_char(word) == ':';
  return is_label
             ? is_listed(word, ".L* .text.*")
             : is_listed(word, "--- ... .amdhsa_* .amdgcn_* .amdgpu_* .end_amd* .cfi_* .text .section .type "
                               ".size .globl .global .protected .hidden .weak .p2align .p2alignl .align .set "
                               ".loc .fill .ident .addrsig .target .elftype .headerflags .other");
}

static bool is_dump_frame(Text text) {
  return text_starts_with(text, "# Machine code") || text_starts_with(text, "# End machine code");
}

// Other programs write at the left edge, or a column from it behind a margin.
static bool may_be_code(Content content) {
  Text text = content.text, word = first_word(text);
  return content.indent > 1 || content.indexed || last_char(text) == ':' || first_char(text) == ';' ||
         is_assembler_syntax(text) || text_has(word, '%') || (text_has(word, '_') && !text_has(word, '=')) ||
         (is_lower(first_char(word)) && last_char(word) == ':');
}

static LineRole role_in_code(Region region, Content content, bool is_whole) {
  Text text = content.text;
  if (is_check_line(text))
    return is_whole ? ROLE_KEPT : ROLE_OPTIONAL;
  if (is_dump_frame(text))
    return ROLE_KEPT;
  // So start the comments of a shell's script.
  if (first_char(text) == '#')
    return ROLE_FOREIGN;
  if (region == IN_MIR_KEYS)
    return may_be_code(content) || text_starts_with(text, "Function Live") ? ROLE_KEPT : ROLE_FOREIGN;
  if (is_comment_line(text))
    return region != IN_DISASSEMBLY || is_location_comment(text) ? ROLE_KEPT : ROLE_FOREIGN;
  if (region == IN_MIR_CODE)
    return is_listed(first_word(text), "successors: liveins: } ... ---") ? ROLE_KEPT : ROLE_FOREIGN;
  return !is_assembler_syntax(text) ? ROLE_FOREIGN : is_compilers_syntax(text) ? ROLE_KEPT : ROLE_OPTIONAL;
}

static LineRole role_of(const LineRoles *roles, uint32_t number, bool is_whole) {
  Content content = roles->contents[number];
  Region region = roles->regions[number];
  Text word = first_word(content.text);
  if (region == READ)
    return ROLE_KEPT;
  if (!roles->is_written[number])
    return ROLE_BLANK;
  if (!content.text.length || content.removed || content.aside || !roles->has_code)
    return ROLE_FOREIGN;
  // Other functions share the files of source lines, which one of them declares.
  if (text_is(word, ".file"))
    return ROLE_KEPT;
  if (region == IN_UNWANTED)
    return ROLE_UNWANTED;
  if (region == IN_UNREADABLE)
    return may_be_code(content) || is_dump_frame(content.text) ? ROLE_KEPT : ROLE_FOREIGN;
  if (region != OUTSIDE && region != IN_IR_SECTION && region != IN_METADATA)
    return role_in_code(region, content, is_whole);
  if (region != IN_IR_SECTION && !is_assembler_syntax(content.text))
    return ROLE_FOREIGN;
  return is_whole && (region != OUTSIDE || is_compilers_syntax(content.text)) ? ROLE_KEPT : ROLE_OPTIONAL;
}

// A file that holds nothing of another program's is no log, and its comments are its author's own.
static void keep_comments_of_file(const LineRoles *roles, LineRole *settled) {
  for (uint32_t number = 1; number <= roles->line_count; number++) {
    Text text = roles->contents[number].text;
    if (settled[number] == ROLE_FOREIGN && !is_comment_line(text) && !text_starts_with(text, "```"))
      return;
  }
  for (uint32_t number = 1; number <= roles->line_count; number++)
    if (settled[number] == ROLE_FOREIGN && roles->regions[number] != IN_DISASSEMBLY)
      settled[number] = ROLE_KEPT;
}

static void mark_unwanted(LineRoles *roles) {
  const Input *input = roles->input;
  uint32_t *read_so_far = NEW_ARRAY(roles->arena, uint32_t, roles->line_count + 1);
  for (uint32_t number = 1; number <= roles->line_count; number++)
    read_so_far[number] = read_so_far[number - 1] + (roles->regions[number] == READ);
  for (Id i = 0; i < input->functions.count; i++) {
    const FunctionSource *source = &input->functions.items[i];
    uint32_t last = MIN(source->last_line, roles->line_count);
    // A kernel without code reaches from its descriptor to its metadata, across those of the wanted one.
    if (source->first_line <= last && read_so_far[last] > read_so_far[source->first_line])
      continue;
    // The figures that follow a namesake would pass for the wanted function's.
    Id namesake = name_map_get(&roles->wanted, source->name);
    bool is_spare = namesake != NO_ID && roles->regions[source->first_line] <= IN_UNWANTED;
    if (is_spare && roles->is_assembly)
      last = i + 1 < input->functions.count ? source[1].first_line - 1 : roles->line_count;
    mark(roles, source->first_line, last, IN_UNWANTED);
  }
}

const LineRole *settle_roles(LineRoles *roles, bool is_whole) {
  if (!is_whole) {
    mark_locations(roles);
    if (roles->has_code)
      mark_unwanted(roles);
  }
  mark_ir_sections(roles);
  mark_metadata(roles);
  LineRole *settled = NEW_ARRAY(roles->arena, LineRole, roles->line_count + 1);
  for (uint32_t number = 1; number <= roles->line_count; number++)
    settled[number] = role_of(roles, number, is_whole);
  if (is_whole && roles->has_code)
    keep_comments_of_file(roles, settled);
  return settled;
}
