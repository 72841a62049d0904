#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void fail(const char *path) {
  perror(path);
  exit(EXIT_TROUBLE);
}

File read_file(const char *path) {
  FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  if (!stream)
    fail(path);
  File file = {0};
  for (size_t capacity = 1 << 16; !file.bytes || !feof(stream); capacity *= 2) {
    char *grown = realloc(file.bytes, capacity);
    if (!grown)
      fail(path);
    file.bytes = grown;
    file.length += fread(file.bytes + file.length, 1, capacity - file.length, stream);
    if (ferror(stream))
      fail(path);
  }
  (void)fclose(stream);
  // With no room to spare, a sanitizer sees a read past the end.
  char *fitted = realloc(file.bytes, file.length + 1);
  if (!fitted)
    fail(path);
  fitted[file.length] = '\0';
  return (File){fitted, file.length};
}
