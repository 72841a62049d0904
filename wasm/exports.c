// The core's interface in a form that JavaScript can call: only numbers cross. core.js is the other side.
#include "nextuse.h"

#define EXPORT(name) __attribute__((used, export_name(name)))

enum { MOST_ARGUMENTS = 64 };

void host_write(const char *bytes, size_t length);
void host_diagnose(NuSeverity severity, uint32_t line, uint32_t column, const char *message,
                   const char *command);
void host_progress(double done);
double host_seconds(NuClock clock);
void host_out_of_memory(void);
size_t host_demangle(const char *symbol, char *out, size_t room);
size_t host_read_file(const NuSession *session, NuFileKind kind, const char *path, const char *md5, char *out,
                      size_t room);

static void on_write(void *context, const char *bytes, size_t length) {
  (void)context;
  host_write(bytes, length);
}

static void on_diagnostic(void *context, const NuDiagnostic *diagnostic) {
  (void)context;
  host_diagnose(diagnostic->severity, diagnostic->line, diagnostic->column, diagnostic->message,
                diagnostic->command);
}

static void on_progress(void *context, double done) {
  (void)context;
  host_progress(done);
}

static double on_seconds(void *context, NuClock clock) {
  (void)context;
  return host_seconds(clock);
}

static void on_out_of_memory(void *context) {
  (void)context;
  host_out_of_memory();
}

static size_t on_demangle(void *context, const char *symbol, char *out, size_t room) {
  (void)context;
  return host_demangle(symbol, out, room);
}

static size_t on_read_file(void *context, const NuSession *session, const NuFile *file, char *out,
                           size_t room) {
  (void)context;
  return host_read_file(session, file->kind, file->path, file->md5, out, room);
}

static const NuHost HOST = {NULL,       on_write,         on_diagnostic, on_progress,
                            on_seconds, on_out_of_memory, on_demangle,   on_read_file};

EXPORT("open") NuSession *open_session(const char *text, size_t length) {
  return nu_open(&HOST, text, length);
}

static const char *next_word(const char *word) {
  return word + __builtin_strlen(word) + 1;
}

// `words` is the query and then its arguments, each ending in a zero byte, and then an empty word.
EXPORT("ask") NuStatus ask(NuSession *session, const char *words, NuSession *other) {
  const char *arguments[MOST_ARGUMENTS];
  size_t count = 0;
  for (const char *word = next_word(words); *word; word = next_word(word)) {
    if (count == MOST_ARGUMENTS) {
      host_diagnose(NU_ERROR, 0, 0, "there are too many options", NULL);
      return NU_BAD_REQUEST;
    }
    arguments[count++] = word;
  }
  return nu_ask(session, &(NuRequest){words, arguments, count, other});
}

// Emscripten has functions for the stack pointer too, but their names change between versions.
__asm__(".globaltype __stack_pointer, i32");

EXPORT("stackPointer") void *stack_pointer(void) {
  void *pointer;
  __asm__ volatile("global.get __stack_pointer\nlocal.set %0" : "=r"(pointer));
  return pointer;
}

EXPORT("setStackPointer") void set_stack_pointer(void *pointer) {
  __asm__ volatile("local.get %0\nglobal.set __stack_pointer" : : "r"(pointer));
}
