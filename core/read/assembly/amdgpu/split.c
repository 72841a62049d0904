// Finds where each function starts and ends. Its instructions are parsed only when it is read.
#include "read/assembly/amdgpu/calls.h"
#include "read/assembly/amdgpu/figures.h"

// After these come no more instructions of the function.
static const char CLOSING_DIRECTIVES[] =
    ".size .section .amdhsa_kernel .amdgpu_metadata .cfi_endproc .data .rodata";

typedef struct {
  Arena *arena;
  Figures figures;
  Listing *listing;
  NameMap branch_targets;     // Of the stretch.
  NumberMap branch_addresses; // Likewise, of the branches that a disassembly gives by a name.
  Text announced;             // By the latest ".type NAME,@function".
  const CleanLine *promise;   // The line that announced it, until its first instruction or its end comes.
  CleanLines lines;
  bool in_macro;
  bool typed; // The text keeps its directives, which Compiler Explorer filters out.

  // The function at hand, which gets its body with its first instruction.
  struct {
    bool started;
    uint32_t first;
    Text name;
    bool declared, disassembled, compiled;
    AssemblyBody *body;
    Action last_action; // Of its latest instruction that is no padding.
    NameMap labels;
  } open;
} Splitter;

static void start_listing(Splitter *splitter) {
  Arena *arena = splitter->arena;
  splitter->listing = NEW(arena, Listing);
  *splitter->listing = (Listing){.by_name = name_map(arena),
                                 .by_address = {.arena = arena},
                                 .files = {.by_number = {.arena = arena}},
                                 .macros = name_map(arena)};
}

static void end_function(Splitter *splitter, uint32_t end, bool closed) {
  AssemblyBody *body = splitter->open.body;
  if (body) {
    body->code = clean_lines_between(splitter->lines, splitter->open.first, end);
    body->closed = closed;
    body->compiled = splitter->open.compiled;
  }
  splitter->open.started = false;
  splitter->open.body = NULL;
}

static void start_function(Splitter *splitter, uint32_t first, Text name, bool declared) {
  end_function(splitter, first, declared);
  splitter->open.started = true;
  splitter->open.first = first;
  splitter->open.name = name;
  splitter->open.declared = declared;
  splitter->open.disassembled = splitter->open.compiled = false;
  splitter->open.last_action = ACTION_COMPUTE;
  splitter->open.labels = name_map(splitter->arena);
}

static void give_body(Splitter *splitter) {
  const CleanLine *first = &splitter->lines.items[splitter->open.first];
  Text name = splitter->open.name;
  AssemblyBody *body = body_for_code(&splitter->figures, name,
                                     position_in_clean_line(splitter->lines, first, first->text.start));
  body->code = clean_lines_between(splitter->lines, splitter->open.first, splitter->open.first + 1);
  body->listing = splitter->listing;
  body->named_by_label = name.length;
  body->declared = splitter->open.declared;
  body->disassembled = splitter->open.disassembled;
  if (name.length)
    name_map_set(&splitter->listing->by_name, name, splitter->listing->bodies.count);
  PUSH(splitter->arena, splitter->listing->bodies, body);
  splitter->open.body = body;
  splitter->promise = NULL;
}

static void add_instruction(Splitter *splitter, uint32_t index, const AssemblyLine *parts) {
  if (!splitter->open.started)
    start_function(splitter, index, (Text){0}, false);
  Action action = is_zero_word(parts->comment) ? ACTION_PAD : control_action(parts->word);
  uint64_t address;
  bool has_address = disassembled_address(parts->comment, &address);
  // What llvm-objdump heads with the name of a section may be nothing but padding.
  if (action == ACTION_PAD && first_char(splitter->open.name) == '.' && !splitter->open.body)
    return;
  if (!splitter->open.body) {
    give_body(splitter);
    if (has_address)
      number_map_set(&splitter->listing->by_address, address, splitter->listing->bodies.count - 1);
  }
  splitter->open.body->disassembled |= has_address;
  splitter->open.body->has_far_jump |= action == ACTION_CALL || action == ACTION_SET_PC;
  splitter->open.body->last_line = splitter->lines.items[index].number;
  // No function of a compiler's runs on into the next, but one may end in a call that never returns.
  if (action != ACTION_PAD)
    splitter->open.last_action =
        action == ACTION_CALL || text_is(parts->word, "s_trap") ? ACTION_END : action;
}

static void announce(Splitter *splitter, uint32_t index, Text name) {
  splitter->announced = name;
  splitter->promise = &splitter->lines.items[index];
}

// The input stops after a function's heading. It is listed, so that it is missed.
static void add_promised(Splitter *splitter) {
  const CleanLine *line = splitter->promise;
  Position position = position_in_clean_line(splitter->lines, line, line->text.start);
  AssemblyBody *body = body_for_code(&splitter->figures, splitter->announced, position);
  note_violation(&body->cut, "it is cut off before its first instruction", position);
  splitter->promise = NULL;
}

// The margin takes the address off a heading, so it is read from the instruction under it.
static bool heads_branch_target(const Splitter *splitter, uint32_t index) {
  uint64_t address;
  return splitter->branch_addresses.count && index + 1 < splitter->lines.count &&
         disassembled_address(split_assembly_line(splitter->lines.items[index + 1].text).comment, &address) &&
         number_map_get(&splitter->branch_addresses, address) != NO_ID;
}

static bool names_function(const Splitter *splitter, uint32_t index, Text name, const AssemblyLine *parts) {
  bool is_heading = parts->kind == ASSEMBLY_HEADING;
  if (is_heading && heads_branch_target(splitter, index))
    return false;
  if (!is_heading && is_local_label(name))
    return false;
  if (name_map_get(&splitter->branch_targets, name) != NO_ID)
    return false;
  if (!splitter->open.body)
    return is_heading || !splitter->open.declared;
  return (is_heading || !splitter->open.declared) && !action_falls_through(splitter->open.last_action);
}

static void add_label(Splitter *splitter, uint32_t index, Text name, const AssemblyLine *parts) {
  bool is_heading = parts->kind == ASSEMBLY_HEADING;
  bool is_announced = text_equal(name, splitter->announced) || first_char(parts->comment) == '@';
  if (text_starts_with(name, ".Lfunc_end")) {
    end_function(splitter, index, true);
    splitter->promise = NULL;
  } else if (is_announced || names_function(splitter, index, name, parts)) {
    start_function(splitter, index, name, is_announced || is_heading);
    splitter->open.disassembled = is_heading;
    if (is_announced || (is_heading && first_char(name) != '.'))
      announce(splitter, index, name);
  } else {
    // A label that comes again is of another paste.
    if (!splitter->open.started || (!splitter->open.declared && !is_digit(first_char(name)) &&
                                    name_map_get(&splitter->open.labels, name) != NO_ID))
      start_function(splitter, index, (Text){0}, false);
    if (!splitter->open.declared)
      name_map_set(&splitter->open.labels, name, index);
  }
}

static void add_directive(Splitter *splitter, uint32_t index, const AssemblyLine *parts) {
  Text word = parts->word, operands = parts->rest;
  if (text_is(word, ".loc")) {
    if (!splitter->open.started)
      start_function(splitter, index, (Text){0}, false);
  } else if (text_is(word, ".file")) {
    add_source_file(&splitter->listing->files, operands);
  } else if ((text_is(word, ".type") && text_ends_with(operands, "function")) ||
             text_is(word, ".amdgpu_hsa_kernel")) {
    splitter->typed = true;
    announce(splitter, index, take_symbol(&operands));
  } else if (text_is(word, ".macro")) {
    name_map_set(&splitter->listing->macros, take_symbol(&operands), index);
    splitter->in_macro = true;
  } else if (text_is(word, ".amdgcn_target") && splitter->listing->bodies.count) {
    end_function(splitter, index, false);
    start_listing(splitter);
  } else if (is_listed(word, CLOSING_DIRECTIVES)) {
    // An alias is announced too, and a function may have no instruction.
    splitter->promise = NULL;
    end_function(splitter, index, true);
  }
}

static void add_other(Splitter *splitter, uint32_t index, const CleanLine *line) {
  Text text = line->text;
  if (text_find(text, "file format elf") || text_starts_with(text, "Disassembly of section") ||
      is_listed(take_while(&(Text){text.start, text.length}, is_not_blank), "Displaying ELF")) {
    end_function(splitter, index, true);
    // Each section of an object file has addresses of its own, and calls between them are unresolved.
    if (text_find(text, "file format elf"))
      start_listing(splitter);
  } else if (name_map_get(&splitter->listing->macros, take_symbol(&text)) != NO_ID) {
    add_instruction(splitter, index, &(AssemblyLine){0});
  } else if (!splitter->open.body && !splitter->open.declared && !line->omission) {
    end_function(splitter, index, false);
  }
}

static void split_line(Splitter *splitter, uint32_t index) {
  const CleanLine *line = &splitter->lines.items[index];
  AssemblyLine parts = split_assembly_line(line->text);
  if (splitter->in_macro) {
    splitter->in_macro = !is_listed(parts.word, ".endm .endmacro");
    return;
  }
  if (parts.kind == ASSEMBLY_INSTRUCTION) {
    if (parts.label.length)
      add_label(splitter, index, parts.label, &parts);
    add_instruction(splitter, index, &parts);
    return;
  }
  if (parts.kind == ASSEMBLY_DIRECTIVE)
    add_directive(splitter, index, &parts);
  if (parts.kind == ASSEMBLY_COMMENT && text_starts_with(parts.comment, "%bb.0:"))
    splitter->open.compiled = splitter->typed;
  if (eat(&parts.comment, "-- Begin function "))
    announce(splitter, index, parts.comment);
  Text function = splitter->open.started ? splitter->open.name : (Text){0};
  if (read_figure(&splitter->figures, splitter->lines, line, &parts, function)) {
    if (splitter->open.body || !splitter->open.declared)
      end_function(splitter, index, splitter->open.declared);
  } else if (parts.kind == ASSEMBLY_LABEL || parts.kind == ASSEMBLY_HEADING) {
    add_label(splitter, index, parts.word, &parts);
  } else if (parts.kind == ASSEMBLY_OTHER) {
    add_other(splitter, index, line);
  }
}

static void find_branch_targets(Splitter *splitter) {
  CleanLines lines = splitter->lines;
  splitter->branch_targets = name_map(splitter->arena);
  splitter->branch_addresses = (NumberMap){.arena = splitter->arena};
  for (uint32_t i = 0; i < lines.count; i++) {
    if (!text_find(lines.items[i].text, "branch"))
      continue;
    AssemblyLine parts = split_assembly_line(lines.items[i].text);
    if (parts.kind != ASSEMBLY_INSTRUCTION || is_local_label(parts.rest))
      continue;
    name_map_set(&splitter->branch_targets, take_symbol(&parts.rest), i);
    uint64_t address;
    if (encoded_branch_target(parts.comment, &address))
      number_map_set(&splitter->branch_addresses, address, i);
  }
}

// Clang gives each OpenCL kernel a twin that other kernels may call. Unless one does, it never runs.
static bool is_idle_twin(Arena *arena, const AssemblyBody *body) {
  Text kernel = body->name;
  Listing *listing = body->listing;
  if (!listing || !eat(&kernel, "__clang_ocl_kern_imp_") || name_map_get(&listing->by_name, kernel) == NO_ID)
    return false;
  for (uint32_t i = 0; !listing->knows_callees && i < listing->bodies.count; i++)
    if (listing->bodies.items[i]->has_far_jump)
      mark_callees(arena, listing->bodies.items[i]);
  listing->knows_callees = true;
  return !body->is_called;
}

AssemblyFunctions split_assembly(Arena *arena, const CleanLines *stretches, uint32_t count,
                                 const Hints *hints) {
  Splitter splitter = {.arena = arena,
                       .figures = {.arena = arena, .hints = hints, .latest_by_name = name_map(arena)}};
  start_listing(&splitter);
  for (uint32_t i = 0; i < count; i++) {
    splitter.lines = stretches[i];
    find_branch_targets(&splitter);
    splitter.in_macro = false;
    for (uint32_t index = 0; index < stretches[i].count; index++)
      split_line(&splitter, index);
    end_function(&splitter, stretches[i].count, false);
    end_figures(&splitter.figures);
    if (splitter.promise)
      add_promised(&splitter);
  }
  end_file(&splitter.figures);
  AssemblyFunctions functions = {0};
  for (uint32_t i = 0; i < splitter.figures.bodies.count; i++) {
    const AssemblyBody *body = splitter.figures.bodies.items[i];
    if (!is_idle_twin(arena, body))
      PUSH(arena, functions, (AssemblyFunction){body->name, body->position.line, body->last_line, body});
  }
  return functions;
}
