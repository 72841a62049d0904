#include "read/binary/elf.h"

#include "support/bytes.h"

enum { HEADER_SIZE = 64, SECTION_SIZE = 64, SYMBOL_SIZE = 24, NOTE_HEADER_SIZE = 12 };
enum { SYMTAB = 2, STRTAB = 3, NOTE = 7, NOBITS = 8, DYNSYM = 11, SYMTAB_SHNDX = 18 };
// Some of NVIDIA's own kinds of section, which start here, take no room in the file either.
enum { FIRST_PROCESSOR_TYPE = 0x70000000 };
enum { FIRST_RESERVED_INDEX = 0xff00, EXTENDED_INDEX = 0xffff };

static const char CUT_OFF[] = "it is cut off";

// Names may overlap in their table. Without a bound on their sum, a small file could take quadratic time.
enum { NAME_BYTES_FOR_EACH_BYTE = 8 };

static bool take_name(Text table, uint32_t offset, uint64_t *budget, Text *name) {
  if (offset >= table.length)
    return offset == 0;
  const char *start = table.start + offset, *end = table.start + table.length;
  *name = text_between(start, find_byte(start, end, 0));
  if (name->length > *budget || start + name->length == end)
    return false;
  *budget -= name->length;
  return true;
}

static const char *read_sections(Arena *arena, Text file, uint64_t *name_budget, Elf *elf) {
  uint64_t table = u64_at(file, 40);
  if (!table || u16_at(file, 58) != SECTION_SIZE)
    return "it has no table of sections";
  if (!has_bytes(file, table, SECTION_SIZE))
    return CUT_OFF;
  // Figures too large for the file's header are in that of the first section.
  uint64_t count = u16_at(file, 60) ? u16_at(file, 60) : u64_at(file, table + 32);
  uint32_t names_index = u16_at(file, 62) == EXTENDED_INDEX ? u32_at(file, table + 40) : u16_at(file, 62);
  if (count > (file.length - table) / SECTION_SIZE)
    return CUT_OFF;

  for (uint64_t i = 0; i < count; i++) {
    Text header = bytes_at(file, table + i * SECTION_SIZE, SECTION_SIZE);
    ElfSection section = {.type = u32_at(header, 4),
                          .flags = u64_at(header, 8),
                          .address = u64_at(header, 16),
                          .size = u64_at(header, 32),
                          .link = u32_at(header, 40),
                          .info = u32_at(header, 44)};
    if (section.type && section.type != NOBITS) {
      section.bytes = bytes_at(file, u64_at(header, 24), section.size);
      if (section.bytes.length != section.size && section.type < FIRST_PROCESSOR_TYPE)
        return "a section lies outside it";
    }
    PUSH(arena, elf->sections, section);
  }

  const ElfSection *names = elf_section(elf, names_index);
  if (!names || names->type != STRTAB)
    return "its sections have no names";
  for (uint32_t i = 0; i < elf->sections.count; i++)
    if (!take_name(names->bytes, u32_at(file, table + (uint64_t)i * SECTION_SIZE), name_budget,
                   &elf->sections.items[i].name))
      return "a section's name is damaged";
  return NULL;
}

static const ElfSection *section_of_type(const Elf *elf, uint32_t type) {
  for (uint32_t i = 0; i < elf->sections.count; i++)
    if (elf->sections.items[i].type == type)
      return &elf->sections.items[i];
  return NULL;
}

static const char *read_symbols(Arena *arena, uint64_t *name_budget, Elf *elf) {
  const ElfSection *table = section_of_type(elf, SYMTAB), *extended = section_of_type(elf, SYMTAB_SHNDX);
  if (!table)
    table = section_of_type(elf, DYNSYM);
  if (!table)
    return NULL;
  const ElfSection *names = elf_section(elf, table->link);
  if (!names || names->type != STRTAB || table->size % SYMBOL_SIZE)
    return "its table of symbols is damaged";

  for (uint64_t i = 0; i < table->size / SYMBOL_SIZE; i++) {
    Text entry = bytes_at(table->bytes, i * SYMBOL_SIZE, SYMBOL_SIZE);
    uint32_t section = u16_at(entry, 6);
    if (section >= FIRST_RESERVED_INDEX)
      section = section == EXTENDED_INDEX && extended ? u32_at(extended->bytes, i * 4) : 0;
    ElfSymbol symbol = {.value = u64_at(entry, 8),
                        .size = u64_at(entry, 16),
                        .section = section ? section : NO_ID,
                        .type = u8_at(entry, 4) & 15,
                        .binding = u8_at(entry, 4) >> 4,
                        .other = u8_at(entry, 5)};
    if (section >= elf->sections.count ||
        !take_name(names->bytes, u32_at(entry, 0), name_budget, &symbol.name))
      return "a symbol is damaged";
    PUSH(arena, elf->symbols, symbol);
  }
  return NULL;
}

static uint64_t padded(uint64_t size) {
  return (size + 3) / 4 * 4;
}

static const char *read_notes(Arena *arena, Text file, Elf *elf) {
  uint64_t all_bytes = 0;
  for (uint32_t i = 0; i < elf->sections.count; i++) {
    Text notes = elf->sections.items[i].type == NOTE ? elf->sections.items[i].bytes : (Text){0};
    all_bytes += notes.length;
    if (all_bytes > file.length)
      return "its sections overlap";
    for (uint64_t at = 0; has_bytes(notes, at, NOTE_HEADER_SIZE);) {
      uint64_t owner_size = u32_at(notes, at), size = u32_at(notes, at + 4),
               start = at + NOTE_HEADER_SIZE + padded(owner_size);
      if (!has_bytes(notes, start, size))
        return "a note is damaged";
      Text owner = bytes_at(notes, at + NOTE_HEADER_SIZE, owner_size);
      while (owner.length && !owner.start[owner.length - 1])
        owner.length--;
      PUSH(arena, elf->notes, (ElfNote){owner, bytes_at(notes, start, size), u32_at(notes, at + 8)});
      at = start + padded(size);
    }
  }
  return NULL;
}

const char *read_elf(Arena *arena, Text file, Elf *elf) {
  *elf = (Elf){.os_abi = u8_at(file, 7),
               .abi_version = u8_at(file, 8),
               .type = u16_at(file, 16),
               .machine = u16_at(file, 18),
               .flags = u32_at(file, 48)};
  if (!text_starts_with(file, "\177ELF\2\1"))
    return "it is no 64-bit little-endian ELF file";
  if (file.length < HEADER_SIZE)
    return CUT_OFF;
  uint64_t name_budget = (uint64_t)file.length * NAME_BYTES_FOR_EACH_BYTE;
  const char *fault = read_sections(arena, file, &name_budget, elf);
  fault = fault ? fault : read_symbols(arena, &name_budget, elf);
  return fault ? fault : read_notes(arena, file, elf);
}

const ElfSection *elf_section(const Elf *elf, uint64_t index) {
  return index < elf->sections.count ? &elf->sections.items[index] : NULL;
}

const ElfSymbol *elf_symbol(const Elf *elf, uint64_t index) {
  return index < elf->symbols.count ? &elf->symbols.items[index] : NULL;
}

const ElfSection *elf_section_named(const Elf *elf, const char *name) {
  for (uint32_t i = 0; i < elf->sections.count; i++)
    if (text_is(elf->sections.items[i].name, name))
      return &elf->sections.items[i];
  return NULL;
}

Text elf_symbol_bytes(const Elf *elf, const ElfSymbol *symbol) {
  const ElfSection *section = elf_section(elf, symbol->section);
  if (!section)
    return (Text){0};
  // Before linking, a symbol's value is its offset in the section.
  uint64_t offset = symbol->value - (elf->type == ELF_RELOCATABLE ? 0 : section->address);
  return bytes_at(section->bytes, offset, symbol->size);
}
