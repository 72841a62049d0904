// Where the compiler found its sources. A location has only a file's name; the input has its folder and its
// checksum elsewhere, in assembly's `.file` or in a DIFile.
#ifndef NEXTUSE_READ_SOURCES_FILE_RECORDS_H
#define NEXTUSE_READ_SOURCES_FILE_RECORDS_H

#include "support/array.h"
#include "support/text.h"

typedef struct {
  Text name; // As a location would spell it.
  Text path; // With the folder that the compiler ran in, where that is told.
  Text md5;  // In hexadecimal; empty when there is none.
} FileRecord;

typedef ARRAY(FileRecord) FileRecords;

FileRecords read_file_records(Arena *arena, Text input);

// A name that has no record is its own path. The path is empty when the name fits several files.
FileRecord record_of_file(FileRecords records, Text name);

#endif
