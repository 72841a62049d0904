#include "read/mir/edges.h"

#include "read/mir/problems.h"
#include "read/mir/symbols.h"

typedef struct {
  Reader *reader;
  Function *function;
  Id *last_source;  // For each block, that of the latest edge to it.
  NameMap barriers; // Answers so far, by opcode.
} Edges;

static bool opcode_is_barrier(Edges *edges, Text opcode) {
  Id known = name_map_get(&edges->barriers, opcode);
  if (known == NO_ID) {
    known = is_barrier(edges->function->machine, opcode);
    name_map_set(&edges->barriers, opcode, known);
  }
  return known;
}

// Whether the block's last row, which may be a bundle, has a barrier.
static bool ends_in_barrier(Edges *edges, const Block *block) {
  for (uint32_t i = block->instruction_count; i-- > 0;) {
    const Instruction *instruction = &edges->function->instructions.items[block->first_instruction + i];
    if (!instruction->debug && opcode_is_barrier(edges, instruction->opcode))
      return true;
    if (!instruction->debug && !instruction->bundled)
      break;
  }
  return false;
}

// The block that a fragment starts in gets a number that the text does not use.
static void number_unlabelled_block(Reader *reader) {
  NumberMap mentioned = {.arena = reader->scratch};
  for (uint32_t i = 0; i < reader->references.count; i++)
    number_map_set(&mentioned, reader->references.items[i].number, i);
  uint32_t number = 0;
  while (number_map_get(&mentioned, number) != NO_ID ||
         numbering_get(&reader->block_by_number, number) != NO_ID)
    number++;
  reader->details->block_numbers.items[0] = number;
  builder_rename_block(&reader->builder, 0, numbered_name(reader->arena, "bb.", number));
}

// A .mir file need not mark its end, so only what is missing can show that it was cut short.
static bool seems_cut_short(Edges *edges, const NumberMap *missing) {
  const Reader *reader = edges->reader;
  // A label that is mistyped explains a missing block better.
  if (reader->problems[FAULT_SYNTAX].count || reader->problems[FAULT_REPEATED_BLOCK].count)
    return false;
  const Block *last = &LAST(edges->function->blocks);
  if (!ends_in_barrier(edges, last))
    return true;
  BlockReference latest = LAST(reader->references);
  bool returns = latest.block + 1 != edges->function->blocks.count || latest.operand != NO_ID;
  return (!returns || missing->count > 1) &&
         number_map_get(missing, (uint64_t)LAST(reader->details->block_numbers) + 1) != NO_ID;
}

static void report_missing_blocks(Edges *edges) {
  Reader *reader = edges->reader;
  NumberMap missing = {.arena = reader->scratch};
  for (uint32_t i = 0; i < reader->references.count; i++) {
    const BlockReference *reference = &reader->references.items[i];
    if (numbering_get(&reader->block_by_number, reference->number) != NO_ID ||
        number_map_get(&missing, reference->number) != NO_ID)
      continue;
    number_map_set(&missing, reference->number, i);
    report_name(reader, FAULT_MISSING_BLOCK, reference->position, "the input has no block",
                numbered_name(reader->scratch, "bb.", reference->number));
  }
  if (missing.count && !reader->partial && !reader->body->closed && seems_cut_short(edges, &missing)) {
    Position end = LAST(edges->function->blocks).position;
    report(reader, WARNING_CUT, end, "the input seems to be cut off in this block, since no '...' ends it");
    mark_partial(reader, end, "its end is cut off");
  }
}

static void add_edge(Edges *edges, Id source, Id target) {
  if (target == NO_ID || edges->last_source[target] == source)
    return;
  edges->last_source[target] = source;
  builder_add_edge(&edges->reader->builder, source, target);
}

static void add_branch(Edges *edges, const BlockReference *reference, Id target) {
  Reader *reader = edges->reader;
  const Instruction *instruction = &edges->function->instructions.items[reference->instruction];
  if (instruction->phi)
    return;
  if (!instruction->bundled || reader->partial)
    add_edge(edges, reference->block, target);
  else if (target != NO_ID && edges->last_source[target] != reference->block)
    report(
        reader, WARNING_BRANCH, reference->position,
        "as in LLVM, no edge is inferred from a branch inside a bundle; give the block a 'successors:' line");
}

// Other instructions, such as Hexagon's J2_loop0r and Windows' CATCHRET, name a block without going there.
static void check_branch(Edges *edges, const BlockReference *reference, Id target) {
  if (target == NO_ID || edges->last_source[target] == reference->block)
    return;
  Text opcode = edges->function->instructions.items[reference->instruction].opcode;
  if (opcode_is_barrier(edges, opcode) ? !text_is(opcode, "CATCHRET") : text_starts_with(opcode, "S_CBRANCH"))
    report(edges->reader, WARNING_BRANCH, reference->position,
           "bb.%u is not among this block's successors, so this branch gives no edge", reference->number);
}

static void add_fall_through(Edges *edges, Id id) {
  Reader *reader = edges->reader;
  const Block *block = &edges->function->blocks.items[id];
  if (id + 1 == edges->function->blocks.count || ends_in_barrier(edges, block))
    return;
  add_edge(edges, id, id + 1);
  bool known = is_known_machine(edges->function->machine);
  if (reader->block_facts.items[id].has_elision || (!known && block->instruction_count))
    report(reader, NOTE_FALL_THROUGH, block->position,
           "this block lists no successors and is taken to fall through to the next, %s",
           known ? "though a part of it is left out" : "since its target's branches are not known");
}

// People trim these lines from a dump to make it shorter.
static void check_dump_lists_edges(Reader *reader) {
  if (!reader->from_dump || reader->block_facts.count == 1)
    return;
  for (Id id = 0; id < reader->block_facts.count; id++)
    if (reader->block_facts.items[id].lists_successors)
      return;
  reader->from_dump = false;
  report(reader, NOTE_INFERRED, reader->function->blocks.items[0].position,
         "this dump has no 'successors:' lines, so its edges are inferred from its branches");
}

static void find_successors(Edges *edges) {
  Reader *reader = edges->reader;
  check_dump_lists_edges(reader);
  uint32_t next = 0;
  for (Id id = 0; id < edges->function->blocks.count; id++) {
    BlockFacts facts = reader->block_facts.items[id];
    bool lacks_head = facts.has_elision || (id == 0 && reader->has_unlabelled_block);
    bool infers = !facts.lists_successors && (!reader->from_dump || lacks_head);
    for (; next < reader->references.count && reader->references.items[next].block == id; next++) {
      const BlockReference *reference = &reader->references.items[next];
      Id target = numbering_get(&reader->block_by_number, reference->number);
      if (reference->instruction == NO_ID)
        add_edge(edges, id, target);
      else if (infers)
        add_branch(edges, reference, target);
      else if (reference->operand == NO_ID && facts.lists_successors)
        check_branch(edges, reference, target);
    }
    if (infers)
      add_fall_through(edges, id);
  }
}

// A dump may come from the verifier, and is then worth reading because something is wrong in it.
static ProblemKind phi_problem(Reader *reader, Position position) {
  note_violation(&reader->function->not_ssa, "a PHI is malformed", position);
  return reader->body->form == FORM_YAML && !reader->partial ? FAULT_PHI : WARNING_PHI;
}

static void connect_phis(Reader *reader) {
  Function *function = reader->function;
  for (uint32_t i = 0; i < reader->references.count; i++) {
    const BlockReference *reference = &reader->references.items[i];
    Id from =
        reference->operand == NO_ID ? NO_ID : numbering_get(&reader->block_by_number, reference->number);
    if (from == NO_ID)
      continue;
    // Edges were added block by block, so predecessors rise.
    Ids predecessors = function->blocks.items[reference->block].predecessors;
    uint32_t at = ids_lower_bound(predecessors, from);
    if (at < predecessors.count && predecessors.items[at] == from)
      reader->operands.items[reference->operand].incoming = from;
    else
      report(reader, phi_problem(reader, reference->position), reference->position,
             "this PHI takes a value from bb.%u, which has no edge to its block", reference->number);
  }
}

static void check_phi_order(Reader *reader) {
  Id begun = NO_ID; // The block of the latest instruction that is no PHI.
  for (Id i = 0; i < reader->function->instructions.count; i++) {
    const Instruction *instruction = &reader->function->instructions.items[i];
    if (instruction->phi && instruction->block == begun)
      report(reader, phi_problem(reader, instruction->position), instruction->position,
             "a PHI must come before the other instructions of its block");
    if (!instruction->phi && !instruction->debug)
      begun = instruction->block;
  }
}

void connect_blocks(Reader *reader) {
  Edges edges = {.reader = reader,
                 .function = reader->function,
                 .last_source = new_ids(reader->scratch, reader->function->blocks.count),
                 .barriers = name_map(reader->scratch)};
  if (reader->has_unlabelled_block)
    number_unlabelled_block(reader);
  report_missing_blocks(&edges);
  find_successors(&edges);
  builder_connect_blocks(&reader->builder);
  connect_phis(reader);
  check_phi_order(reader);
}
