// Asks the core queries, for sanitizers, debuggers and profilers. It exits with the last NuStatus.
#include "files.h"
#include "quiet_host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

static const char USAGE[] = "usage: nextuse-native [--other FILE] FILE QUERY [NAME=VALUE...] [+ QUERY...]\n";

static void on_write(void *context, const char *bytes, size_t length) {
  (void)context;
  if (fwrite(bytes, 1, length, stdout) != length)
    _Exit(EXIT_TROUBLE);
}

static void on_diagnostic(void *context, const NuDiagnostic *diagnostic) {
  (void)context;
  static const char *const names[] = {"note", "warning", "error"};
  (void)fprintf(stderr, "%u:%u: %s: %s\n", diagnostic->line, diagnostic->column, names[diagnostic->severity],
                diagnostic->message);
  if (diagnostic->command)
    (void)fprintf(stderr, "  %s\n", diagnostic->command);
}

static double on_seconds(void *context, NuClock clock) {
  (void)context;
  if (clock == NU_CLOCK_WALL) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
  }
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  struct timeval spent = clock == NU_CLOCK_USER ? usage.ru_utime : usage.ru_stime;
  return (double)spent.tv_sec + (double)spent.tv_usec / 1e6;
}

static void on_out_of_memory(void *context) {
  (void)context;
  (void)fputs("out of memory\n", stderr);
  _Exit(EXIT_TROUBLE);
}

static const NuHost HOST = {NULL, on_write, on_diagnostic, ignore_progress, on_seconds, on_out_of_memory};

static NuSession *open_file(File file) {
  NuSession *session = nu_open(&HOST, file.bytes, file.length);
  if (!session)
    on_out_of_memory(NULL);
  return session;
}

// A "+" starts another query of the same session. A zero byte in both streams then ends each
// answer but the last, and its status comes before that on standard error.
static NuStatus ask_all(NuSession *session, NuSession *other, const char *const *words, size_t count) {
  for (size_t first = 0, end = 1;; first = end + 1, end = first + 1) {
    while (end < count && strcmp(words[end], "+") != 0)
      end++;
    NuStatus status = nu_ask(session, &(NuRequest){words[first], words + first + 1, end - first - 1, other});
    if (end + 1 >= count)
      return status;
    (void)fputc('\0', stdout);
    (void)fprintf(stderr, "status %d%c", (int)status, '\0');
  }
}

int main(int count, char **words) {
  bool has_other = count > 1 && strcmp(words[1], "--other") == 0;
  int first = has_other ? 3 : 1;
  if (count < first + 2) {
    (void)fputs(USAGE, stderr);
    return EXIT_TROUBLE;
  }
  File file = read_file(words[first]), other_file = has_other ? read_file(words[2]) : (File){0};
  NuSession *session = open_file(file), *other = has_other ? open_file(other_file) : NULL;
  NuStatus status =
      ask_all(session, other, (const char *const *)words + first + 1, (size_t)(count - first - 1));
  nu_close(session);
  if (other)
    nu_close(other);
  free(file.bytes);
  free(other_file.bytes);
  return fflush(stdout) == 0 ? (int)status : EXIT_TROUBLE;
}
