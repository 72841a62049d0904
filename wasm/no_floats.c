// cJSON reads each double back as it prints it, which links in 10 KB (gzipped) of the C library. The core
// hands it all numbers as text, so the embed's module goes without.

int sscanf(const char *text, const char *format, ...);

int sscanf(const char *text, const char *format, ...) {
  (void)text;
  (void)format;
  __builtin_trap();
}
