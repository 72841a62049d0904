// The source files that ".file" directives number, and the places in them that ".loc" names.
#ifndef NEXTUSE_READ_ASSEMBLY_SOURCE_FILES_H
#define NEXTUSE_READ_ASSEMBLY_SOURCE_FILES_H

#include "ir/function.h"
#include "support/map.h"

// `(SourceFiles){.by_number = {.arena = arena}}` has none.
typedef struct {
  NumberMap by_number; // Into `names`.
  ARRAY(Text) names;
} SourceFiles;

// The operands are `1 "name"` or `1 "folder" "name" md5 …`.
void add_source_file(SourceFiles *files, Text operands);
// The operands are `FILE LINE COLUMN …`. A file that was never named is called "file 1", in `arena`.
SourceLocation location_of_loc(Arena *arena, const SourceFiles *files, Text operands);

#endif
