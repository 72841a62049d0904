// The embed's module prints no floating-point number. These keep the C library's code for them, which is
// 12 KB gzipped, from being linked in.
#include <stdarg.h>
#include <stddef.h>

int sscanf(const char *text, const char *format, ...);
int snprintf(char *out, size_t size, const char *format, ...);
int vsniprintf(char *out, size_t size, const char *format, va_list arguments);

// cJSON reads each double back as it prints it. The core hands it all numbers as text.
int sscanf(const char *text, const char *format, ...) {
  (void)text;
  (void)format;
  __builtin_trap();
}

int snprintf(char *out, size_t size, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsniprintf(out, size, format, arguments);
  va_end(arguments);
  return length;
}
