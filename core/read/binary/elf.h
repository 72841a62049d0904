// A 64-bit little-endian ELF file, as every GPU's code object is: its sections, symbols and notes.
// Each Text here lies inside the file. An index that the file gives is checked by elf_section and elf_symbol.
#ifndef NEXTUSE_READ_BINARY_ELF_H
#define NEXTUSE_READ_BINARY_ELF_H

#include "read/binary/fields.h"
#include "support/array.h"

enum { ELF_MACHINE_CUDA = 190, ELF_MACHINE_AMDGPU = 224 };
enum { ELF_RELOCATABLE = 1 };
enum { ELF_SYMBOL_OBJECT = 1, ELF_SYMBOL_FUNCTION = 2 };

typedef struct {
  Text name;
  Text bytes; // Empty for a section that takes no room in the file.
  uint64_t flags, address, size;
  uint32_t type, link, info;
} ElfSection;

typedef struct {
  Text name;
  uint64_t value, size;
  Id section; // NO_ID for one that is undefined, absolute or common.
  uint8_t type, binding, other;
} ElfSymbol;

typedef struct {
  Text owner, description;
  uint32_t type;
} ElfNote;

typedef struct {
  uint8_t os_abi, abi_version;
  uint16_t type, machine;
  uint32_t flags;
  ARRAY(ElfSection) sections; // By their index in the file.
  ARRAY(ElfSymbol) symbols;   // Likewise: those of .symtab, or of .dynsym in a stripped file.
  ARRAY(ElfNote) notes;
} Elf;

// Gives NULL, or what is wrong with the file, such as "it is cut off".
const char *read_elf(Arena *arena, Text file, Elf *elf);

// These give NULL when there is none.
const ElfSection *elf_section(const Elf *elf, uint64_t index);
const ElfSymbol *elf_symbol(const Elf *elf, uint64_t index);
// Looks at each section in turn.
const ElfSection *elf_section_named(const Elf *elf, const char *name);
// Empty unless the symbol lies whole inside its section.
Text elf_symbol_bytes(const Elf *elf, const ElfSymbol *symbol);

#endif
