// The little that is needed from the IR section of a .mir file: the order of its functions, their
// attributes, the triple, and the metadata behind source locations.
#ifndef NEXTUSE_READ_MIR_MODULE_H
#define NEXTUSE_READ_MIR_MODULE_H

#include "ir/function.h"
#include "support/map.h"

// A line of the IR section, or the part of it that matters. All zeros is none.
typedef struct {
  Text text;
  uint32_t number;
} ModuleLine;

typedef struct Module {
  Arena *arena;
  ModuleLine triple, source_filename; // Their values.
  ModuleLine idents, compile_units;   // The lists "!llvm.ident" and "!llvm.dbg.cu".
  ModuleLine external_lds;            // A variable in LDS whose size is given at launch.
  Position wrapped; // The first line whose rest stands on the next; line 0 when there is none.
  ARRAY(ModuleLine) definitions;
  ARRAY(ModuleLine) numbered; // Attribute groups and metadata.
  NameMap definition_by_name;
  NumberMap numbered_by_key;
} Module;

Module *module_new(Arena *arena);
// The line has no blanks around it.
void module_add_line(Module *module, Text line, uint32_t number);

// The value of the string whose opening quote stands just before the text.
Text ir_string(Arena *arena, Text text);

// The line that defines the function and that of its attribute group.
typedef struct {
  ModuleLine own, group;
} Attributes;

// In these the module may be NULL.
Attributes function_attributes(const Module *module, Text name);
// What the "!12" or "#3" that the text starts with is defined as.
ModuleLine numbered_line(const Module *module, Text reference);
// The node that "!12" refers to, or the text itself when it is no reference.
Text metadata_node(const Module *module, Text reference);
// What follows the name of a node's field, such as "line: "; for a string, just its contents.
Text node_field(Text node, const char *field);
// Its line may be 0. `location` is what follows "debug-location": "!12" or "!DILocation(line: 3, ...)".
SourceLocation resolve_location(const Module *module, Text location);

#endif
