// The files that an input was compiled from. The host is asked for each when it is first needed.
#ifndef NEXTUSE_READ_SOURCES_SOURCES_H
#define NEXTUSE_READ_SOURCES_SOURCES_H

#include "ir/function.h"
#include "read/sources/debug_values.h"
#include "read/sources/file_records.h"
#include "read/sources/variable.h"

// `session` only tells the host whose files are wanted.
Sources *sources_new(Arena *arena, const NuSession *session, Text input);

// The path and the checksum that the compiler recorded for a location's file.
FileRecord source_file_record(Sources *sources, Text file);
// How many lines the file has; 0 when the host has not got the one that was compiled.
uint32_t source_line_count(Sources *sources, Text file);
// Without its outer blanks. Empty when the file is not at hand, or has no such line.
Text source_line_text(Sources *sources, SourceLocation location);
// What the line assigns to, by Triton's IR or else by its own text.
Variable source_variable(Sources *sources, SourceLocation location);
// Those of the whole input.
DebugValues source_debug_values(Sources *sources);

#endif
