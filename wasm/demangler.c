// libc++abi's demangler, as a module of its own. api/demangler.js says why, and is the other side.
#include <stddef.h>

#define EXPORT(name) __attribute__((used, export_name(name)))

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the C++ ABI gives it this name.
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

// The caller frees it. NULL for a symbol that it does not understand.
EXPORT("demangle") char *demangle(const char *symbol) {
  return __cxa_demangle(symbol, NULL, NULL, NULL);
}
