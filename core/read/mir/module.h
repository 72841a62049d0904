// The little that is needed from the IR section of a .mir file: the order of its functions, their
// attributes, the triple, and the metadata behind source locations.
#ifndef NEXTUSE_READ_MIR_MODULE_H
#define NEXTUSE_READ_MIR_MODULE_H

#include "ir/function.h"
#include "support/map.h"

typedef struct Module {
  Arena *arena;
  Text triple;
  ARRAY(Text) definitions, numbered; // Lines; `numbered` has attribute groups and metadata.
  NameMap definition_by_name;
  NumberMap numbered_by_key;
} Module;

Module *module_new(Arena *arena);
// The line has no blanks around it.
void module_add_line(Module *module, Text line);

// The line that defines the function and that of its attribute group; empty where there is none.
typedef struct {
  Text own, group;
} Attributes;

// In these the module may be NULL.
Attributes function_attributes(const Module *module, Text name);
// The node that "!12" refers to, or the text itself when it is no reference.
Text metadata_node(const Module *module, Text reference);
// What follows the name of a node's field, such as "line: "; for a string, just its contents.
Text node_field(Text node, const char *field);
// Its line may be 0. `location` is what follows "debug-location": "!12" or "!DILocation(line: 3, ...)".
SourceLocation resolve_location(const Module *module, Text location);
// From the comment that a dump puts after an instruction: "kernel.cl:8:3".
SourceLocation location_in_comment(Text comment);

#endif
