#include "read/binary/cubin.h"

#include "read/assembly/words.h"
#include "read/counts/nvidia/attributes.h"
#include "support/progress.h"

enum { INSTRUCTION_BYTES = 16, OLDEST_ARCHITECTURE = 70, SYMBOL_IS_KERNEL = 0x10 };

typedef struct {
  Arena *arena;
  const Elf *elf;
  Text target;
  FigureList functions;
  IdArray symbols;            // Of each function.
  Id *of_symbol, *of_section; // The function that it is. A linked cubin may have a name many times.
} Cubin;

// The two versions of the format keep the architecture, and the mark for its "a" form, in different places.
static Text find_target(Arena *arena, const Elf *elf) {
  enum { SECOND_FORMAT = 8, FIRST_FLAG = 0x800, SECOND_FLAG = 0x8, ACCELERATOR_ATTRIBUTE = 9 };
  bool is_second = elf->abi_version >= SECOND_FORMAT;
  bool is_specific = elf->flags & (is_second ? SECOND_FLAG : FIRST_FLAG);
  const ElfSection *section = elf_section_named(elf, ".nv.compat");
  Attribute attribute;
  for (Text list = section ? section->bytes : (Text){0}; take_attribute(&list, &attribute);)
    is_specific |= attribute.code == ACCELERATOR_ATTRIBUTE && u8_at(attribute.value, 0);
  return text_of(
      format_string(arena, "sm_%u%s", elf->flags >> (is_second ? 8 : 0) & 0xff, is_specific ? "a" : ""));
}

// A function has a section of its own, named after it. Other symbols in there are its subroutines.
static const char *find_functions(Cubin *cubin) {
  const Elf *elf = cubin->elf;
  for (Id id = 0; id < elf->symbols.count; id++) {
    const ElfSymbol *symbol = &elf->symbols.items[id];
    const ElfSection *section = elf_section(elf, symbol->section);
    Text name = section ? section->name : (Text){0}, rest = symbol->name;
    if (symbol->type != ELF_SYMBOL_FUNCTION || !eat(&name, ".text.") || !text_equal(name, symbol->name))
      continue;
    if (take_while(&rest, is_symbol_char).length != name.length || !name.length)
      return "the name of a function is damaged";
    if (cubin->of_section[symbol->section] != NO_ID || !section->bytes.length ||
        section->size % INSTRUCTION_BYTES)
      return "the code of a function is damaged";
    cubin->of_symbol[id] = cubin->functions.count;
    cubin->of_section[symbol->section] = cubin->functions.count;
    PUSH(cubin->arena, cubin->symbols, id);
    uint32_t *values =
        new_figures(cubin->arena, &cubin->functions, FROM_CUBIN, name, cubin->target, (Position){0})->values;
    values[NVIDIA_KERNEL] = (symbol->other & SYMBOL_IS_KERNEL) != 0;
    values[NVIDIA_NO_SHARED] = elf->type == ELF_RELOCATABLE ? NO_ID : 1;
  }
  for (Id id = 0; id < elf->sections.count; id++)
    if (text_starts_with(elf->sections.items[id].name, ".text.") && elf->sections.items[id].size &&
        cubin->of_section[id] == NO_ID)
      return "it has the code of a function that its symbols lack";
  return NULL;
}

static Figures *function_of_symbol(const Cubin *cubin, uint32_t symbol) {
  Id index = symbol < cubin->elf->symbols.count ? cubin->of_symbol[symbol] : NO_ID;
  return index < cubin->functions.count ? cubin->functions.items[index] : NULL;
}

static Figures *owner_of(const Cubin *cubin, const ElfSection *section) {
  Id index = section->info < cubin->elf->sections.count ? cubin->of_section[section->info] : NO_ID;
  return index < cubin->functions.count ? cubin->functions.items[index] : NULL;
}

static bool read_attributes(const Cubin *cubin, Text list, Figures *owner) {
  for (Attribute attribute; take_attribute(&list, &attribute);) {
    Figures *figures =
        names_symbol(attribute) ? function_of_symbol(cubin, u32_at(attribute.value, 0)) : owner;
    if (figures)
      apply_attribute(cubin->arena, figures, attribute);
  }
  return !list.length;
}

// The section has pairs of symbols, caller and callee, under headings whose first number is 0. Those under
// the first heading are plain calls, and a caller under the third makes calls through a pointer.
static void read_calls(const Cubin *cubin, Text pairs) {
  uint32_t heading = 0;
  for (uint32_t at = 0; at < pairs.length; at += 8) {
    Figures *caller = function_of_symbol(cubin, u32_at(pairs, at));
    const ElfSymbol *callee = elf_symbol(cubin->elf, u32_at(pairs, at + 4));
    if (!u32_at(pairs, at))
      heading = 0 - u32_at(pairs, at + 4);
    else if (caller &&
             (heading == 3 || (heading == 1 && callee && !is_system_function(callee->name) &&
                               callee->section != cubin->elf->symbols.items[u32_at(pairs, at)].section)))
      caller->values[NVIDIA_UNSEEN_CALLS] = 1;
  }
}

static const char *read_sections(const Cubin *cubin) {
  NvidiaFigure shared = cubin->elf->type == ELF_RELOCATABLE ? NVIDIA_SHARED : NVIDIA_SHARED_SECTION;
  for (Id id = 0; id < cubin->elf->sections.count; id++) {
    const ElfSection *section = &cubin->elf->sections.items[id];
    Text name = section->name;
    Figures *owner = owner_of(cubin, section);
    if (text_is(name, ".nv.callgraph")) {
      read_calls(cubin, section->bytes);
    } else if (eat(&name, ".nv.shared.") && owner) {
      owner->values[shared] = (uint32_t)MIN(section->size, INT32_MAX);
      owner->values[NVIDIA_NO_SHARED] = NO_ID;
    } else if (text_is(name, ".nv.info") || eat(&name, ".nv.info.")) {
      if (!read_attributes(cubin, section->bytes, owner))
        return "its attributes are damaged";
    }
  }
  return NULL;
}

// Only so much of an instruction is decoded: whether it loads or stores, in local memory or in shared, how
// many registers, and whether for the last time.
enum { OPCODE_MASK = 0x1ff, LDL = 0x183, LDS = 0x184, STL = 0x187, STS = 0x188 };

typedef enum { NO_LOCAL_MEMORY, LOCAL_MEMORY, RELOADS } LocalUse;

// ptxas marks the last reload from a spill slot, and no load from an array.
static LocalUse find_local_use(Text code) {
  enum { CACHE_BYTE = 10, LAST_USE = 3 };
  LocalUse use = NO_LOCAL_MEMORY;
  for (uint32_t at = 0; at < code.length; at += INSTRUCTION_BYTES) {
    uint32_t opcode = u16_at(code, at) & OPCODE_MASK;
    if (opcode == LDL && (u8_at(code, at + CACHE_BYTE) >> 4 & 7) == LAST_USE)
      return RELOADS;
    if (opcode == LDL || opcode == STL)
      use = LOCAL_MEMORY;
  }
  return use;
}

static bool count_spills(Figures *figures, Text code) {
  enum { SIZE_BYTE = 9, SIZE_64 = 5, SIZE_128 = 6 };
  uint32_t stored = 0, loaded = 0, shared = 0;
  for (uint32_t i = 0; i < figures->spills.count; i++) {
    uint64_t at = figures->spills.items[i];
    uint32_t opcode = u16_at(code, at) & OPCODE_MASK, size = u8_at(code, at + SIZE_BYTE) >> 1 & 7;
    uint32_t *count = opcode == STL ? &stored : opcode == LDL ? &loaded : opcode == STS ? &shared : NULL;
    if (at % INSTRUCTION_BYTES || (!count && opcode != LDS))
      return false;
    if (count)
      *count += size == SIZE_128 ? 4 : size == SIZE_64 ? 2 : 1;
  }
  figures->values[NVIDIA_SPILL_STORES] = stored;
  figures->values[NVIDIA_SPILL_LOADS] = loaded;
  figures->values[NVIDIA_SHARED_STORES] = shared ? shared : NO_ID;
  return true;
}

static const char *add_function(const Cubin *cubin, Id index, CodeObject *object) {
  Figures *figures = cubin->functions.items[index];
  uint32_t *values = figures->values;
  Id symbol = cubin->symbols.items[index];
  const ElfSection *section = elf_section(cubin->elf, cubin->elf->symbols.items[symbol].section);
  count_steps(cubin->arena, section->bytes.length / INSTRUCTION_BYTES);
  // Code that was assembled without ptxas has no such attributes, and its registers in the section's header.
  if (values[NVIDIA_REGISTERS] == NO_ID)
    values[NVIDIA_REGISTERS] = section->info >> 24;
  if (!values[NVIDIA_REGISTERS] || values[NVIDIA_REGISTERS] > UINT8_MAX)
    return "the attributes of a function are missing or damaged";
  bool has_frame = values[NVIDIA_FRAME] && values[NVIDIA_FRAME] != NO_ID;
  LocalUse use = find_local_use(section->bytes);
  bool is_clean = !has_frame && !figures->spills.count && !use;
  figures->is_annotated &= use != RELOADS || figures->spills.count;
  if (is_clean)
    values[NVIDIA_FRAME] = 0;
  figures->is_annotated |= is_clean;
  if (figures->is_annotated && !count_spills(figures, section->bytes))
    return "its list of spills is damaged";
  // Local memory without a frame is alloca's, or that of a subroutine which calls itself.
  if (use && !values[NVIDIA_FRAME])
    values[NVIDIA_STACK_GROWS] = 1;
  // An empty list of spills shows that a frame is all local arrays. That spares a slow start of nvdisasm.
  bool needs_code = !figures->is_annotated || figures->spills.count || values[NVIDIA_STACK_GROWS] == 1 ||
                    values[NVIDIA_UNSEEN_CALLS] == 1;
  PUSH(cubin->arena, object->functions,
       (ObjectFunction){figures->name, symbol, values[NVIDIA_KERNEL], needs_code});
  put_function_line(&object->figures, figures);
  return NULL;
}

const char *read_cubin(Arena *arena, const Elf *elf, CodeObject *object) {
  Cubin cubin = {arena, elf, find_target(arena, elf), .of_symbol = new_ids(arena, elf->symbols.count),
                 .of_section = new_ids(arena, elf->sections.count)};
  object->target = cubin.target;
  if (architecture_number(cubin.target) < OLDEST_ARCHITECTURE)
    return format_string(arena, "it is for %.*s, and only sm_70 and later are read", TEXT_ARGS(cubin.target));
  const char *fault = find_functions(&cubin);
  if (!fault)
    fault = read_sections(&cubin);
  for (Id i = 0; !fault && i < cubin.functions.count; i++)
    fault = add_function(&cubin, i, object);
  return fault;
}
