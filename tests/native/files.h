#ifndef NEXTUSE_TESTS_FILES_H
#define NEXTUSE_TESTS_FILES_H

#include <stddef.h>

// The status of a program that could not do its job, apart from every NuStatus.
enum { EXIT_TROUBLE = 3 };

typedef struct {
  char *bytes; // With a zero byte after them. The caller frees them.
  size_t length;
} File;

// "-" is standard input. Ends the program when the file cannot be read.
File read_file(const char *path);

#endif
