#include "read/binary/amdgpu.h"

#include "read/binary/amdgpu_target.h"
#include "read/binary/metadata.h"
#include "support/map.h"
#include "support/scan.h"

enum { METADATA_NOTE = 32 };
enum { SYMBOL_UNTYPED = 0, SYMBOL_KERNEL_OF_VERSION_2 = 10 };
enum { SECTION_HAS_CODE = 4 };

// Where a kernel descriptor has its fields.
enum { LDS_AT = 0, SCRATCH_AT = 4, RSRC3_AT = 44, RSRC1_AT = 48, PROPERTIES_AT = 56, DESCRIPTOR_SIZE = 64 };
enum { RSRC1_WGP_MODE = 1 << 29, PROPERTY_WAVE32 = 1 << 10, PROPERTY_DYNAMIC_STACK = 1 << 11 };

// Clang gives each OpenCL kernel a twin for other kernels to call, and inlines it.
static const char OPENCL_TWIN[] = "__clang_ocl_kern_imp_";

static void put_directive(Buffer *out, const char *name, uint32_t value) {
  put(out, "\t\t.amdhsa_");
  put(out, name);
  put_char(out, ' ');
  put_integer(out, value);
  put_char(out, '\n');
}

// The hardware is given VGPRs in blocks, so their count here is the compiler's rounded up to a block. SGPRs
// are left to the metadata, since their blocks are coarser than the steps of occupancy.
static void put_descriptor(Buffer *out, Text name, Text descriptor, Text processor) {
  bool has_wave32 = text_starts_with(processor, "gfx1"),
       is_wave32_only = is_listed(processor, "gfx125* gfx12-5*");
  bool shares_agprs = is_listed(processor, "gfx90a gfx94* gfx95* gfx9-4-generic");
  uint32_t rsrc1 = u32_at(descriptor, RSRC1_AT), properties = u16_at(descriptor, PROPERTIES_AT);
  bool is_wave32 = has_wave32 && properties & PROPERTY_WAVE32;
  uint32_t block = is_wave32_only ? 16 : shares_agprs || is_wave32 ? 8 : 4;

  put_format(out, "\t.amdhsa_kernel %.*s\n", TEXT_ARGS(name));
  put_directive(out, "group_segment_fixed_size", u32_at(descriptor, LDS_AT));
  put_directive(out, "private_segment_fixed_size", u32_at(descriptor, SCRATCH_AT));
  put_directive(out, "uses_dynamic_stack", (properties & PROPERTY_DYNAMIC_STACK) != 0);
  put_directive(out, "next_free_vgpr", ((rsrc1 & 63) + 1) * block);
  if (shares_agprs)
    put_directive(out, "accum_offset", ((u32_at(descriptor, RSRC3_AT) & 63) + 1) * 4);
  if (has_wave32)
    put_directive(out, "wavefront_size32", is_wave32);
  if (has_wave32 && !is_wave32_only)
    put_directive(out, "workgroup_processor_mode", (rsrc1 & RSRC1_WGP_MODE) != 0);
  put(out, "\t.end_amdhsa_kernel\n");
}

// The device libraries bring the name of the older compiler that built them, so the highest counts.
static void put_producer(Buffer *out, const Elf *elf) {
  const ElfSection *comments = elf_section_named(elf, ".comment");
  uint32_t highest = 0, version;
  for (Text rest = comments ? comments->bytes : (Text){0}; eat_through(&rest, "clang version ");)
    if (take_number(&rest, &version))
      highest = MAX(highest, version);
  if (highest)
    put_format(out, "\t.ident\t\"clang version %u\"\n", highest);
}

static const char *find_functions(Arena *arena, const Elf *elf, CodeObject *object, NameMap *by_name) {
  // In a stripped file, a called function has no symbol to ask for.
  object->is_indivisible = !elf_section_named(elf, ".symtab");
  for (Id i = 0; i < elf->symbols.count; i++) {
    const ElfSymbol *symbol = &elf->symbols.items[i];
    const ElfSection *section = elf_section(elf, symbol->section);
    if (!section || !(section->flags & SECTION_HAS_CODE) || !symbol->name.length)
      continue;
    // A disassembler takes a label for the end of a function, and a comma for the end of its name.
    object->is_indivisible |= symbol->type == SYMBOL_UNTYPED || text_has(symbol->name, ',');
    if (symbol->type != ELF_SYMBOL_FUNCTION && symbol->type != SYMBOL_KERNEL_OF_VERSION_2)
      continue;
    if (!is_quotable(symbol->name) || elf_symbol_bytes(elf, symbol).length != symbol->size)
      return "a function's symbol is damaged";
    name_map_set(by_name, symbol->name, object->functions.count);
    PUSH(arena, object->functions, (ObjectFunction){symbol->name, i, .needs_code = true});
  }
  return NULL;
}

static const char *read_kernels(Arena *arena, const Elf *elf, const Metadata *metadata, NameMap *by_name,
                                CodeObject *object) {
  NameMap entries = name_map(arena);
  for (Id i = 0; i < metadata->kernels.count; i++)
    name_map_set(&entries, metadata->kernels.items[i].descriptor, i);
  Text target = object->target, processor = take_until(&target, ':');
  uint32_t described = 0;
  for (Id i = 0; i < elf->symbols.count; i++) {
    const ElfSymbol *symbol = &elf->symbols.items[i];
    if (symbol->section == NO_ID || !text_ends_with(symbol->name, ".kd"))
      continue;
    Text descriptor = elf_symbol_bytes(elf, symbol), name = {symbol->name.start, symbol->name.length - 3};
    if (descriptor.length != DESCRIPTOR_SIZE || !is_quotable(name))
      return "a kernel's descriptor is damaged";
    // Assembly that no compiler wrote need not give its kernel's label a type.
    if (name_map_get(by_name, name) == NO_ID) {
      name_map_set(by_name, name, object->functions.count);
      PUSH(arena, object->functions, (ObjectFunction){name, i});
      object->is_indivisible = true;
    }
    ObjectFunction *kernel = &object->functions.items[name_map_get(by_name, name)];
    if (kernel->is_kernel)
      return "a kernel has two descriptors";
    Id found = name_map_get(&entries, symbol->name);
    KernelMetadata entry =
        found < metadata->kernels.count ? metadata->kernels.items[found] : (KernelMetadata){0};
    described += found != NO_ID;
    kernel->is_kernel = true;
    // The metadata counts only the kernel's own spills, but its scratch has room for those of all it calls.
    kernel->needs_code = !entry.has_counts || entry.may_have_spill || u32_at(descriptor, SCRATCH_AT) ||
                         u16_at(descriptor, PROPERTIES_AT) & PROPERTY_DYNAMIC_STACK;
    put_descriptor(&object->figures, name, descriptor, processor);
  }
  return described < entries.entries.count ? "its metadata has a kernel that its symbols lack" : NULL;
}

static void pass_over_idle_twins(CodeObject *object) {
  bool may_be_called = false;
  for (Id i = 0; i < object->functions.count; i++)
    may_be_called |= object->functions.items[i].is_kernel && object->functions.items[i].needs_code;
  for (Id i = 0; i < object->functions.count; i++)
    if (text_starts_with(object->functions.items[i].name, OPENCL_TWIN))
      object->functions.items[i].needs_code = may_be_called;
}

const char *read_amdgpu_object(Arena *arena, const Elf *elf, CodeObject *object) {
  Metadata metadata = {0};
  Buffer yaml = {.arena = arena};
  for (Id i = 0; i < elf->notes.count; i++) {
    ElfNote note = elf->notes.items[i];
    if (note.type == METADATA_NOTE && text_is(note.owner, "AMDGPU") &&
        !read_metadata_note(arena, note.description, &metadata, &yaml))
      return "its metadata is damaged";
  }
  Text target = text_find(metadata.target, "gfx") ? metadata.target : amdgpu_target_in_header(arena, elf);
  object->target = text_between(text_find(target, "gfx"), text_end(target));

  NameMap by_name = name_map(arena);
  const char *fault = find_functions(arena, elf, object, &by_name);
  fault = fault ? fault : read_kernels(arena, elf, &metadata, &by_name, object);
  if (fault)
    return fault;
  pass_over_idle_twins(object);
  put_producer(&object->figures, elf);
  put_format(&object->figures,
             "\t.amdgpu_metadata\n---\n%.*samdhsa.target: %.*s\n...\n\t.end_amdgpu_metadata\n",
             TEXT_ARGS(buffer_text(&yaml)), TEXT_ARGS(target));
  return NULL;
}
