// Asks a query again and again, and fails its first allocation, then its second, and so on. Each
// failure must reach the host and leave nothing allocated. Prints how many there were.
#include "files.h"
#include "quiet_host.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
  size_t made, failing; // Counted from 1; 0 fails none.
  long live;
} allocations;

static bool fails_now(void) {
  return ++allocations.made == allocations.failing;
}

// The linker gives these their names.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_realloc(void *block, size_t size) {
  void *moved = fails_now() ? NULL : __real_realloc(block, size);
  allocations.live += moved && !block;
  return moved;
}

void *__wrap_malloc(size_t size) {
  return __wrap_realloc(NULL, size);
}

void *__wrap_calloc(size_t count, size_t size) {
  void *block = __wrap_malloc(count * size);
  return block ? memset(block, 0, count * size) : NULL;
}

char *__wrap_strdup(const char *string) {
  char *copy = __wrap_malloc(strlen(string) + 1);
  return copy ? memcpy(copy, string, strlen(string) + 1) : NULL;
}

void __wrap_free(void *block) {
  allocations.live -= block != NULL;
  __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

typedef struct {
  jmp_buf escape;
  uint64_t hash; // Of the answer.
  NuStatus status;
  bool out_of_memory;
} Attempt;

static void on_write(void *context, const char *bytes, size_t length) {
  Attempt *attempt = context;
  for (size_t i = 0; i < length; i++)
    attempt->hash = attempt->hash * 31 + (unsigned char)bytes[i];
}

static void on_diagnostic(void *context, const NuDiagnostic *diagnostic) {
  on_write(context, diagnostic->message, strlen(diagnostic->message));
}

static void on_out_of_memory(void *context) {
  Attempt *attempt = context;
  attempt->out_of_memory = true;
  longjmp(attempt->escape, 1);
}

static void ask(Attempt *attempt, NuSession *session, const NuRequest *request) {
  if (!setjmp(attempt->escape))
    attempt->status = nu_ask(session, request);
}

static void require(bool holds, const char *fault) {
  if (holds)
    return;
  (void)fprintf(stderr, "with allocation %zu failing: %s\n", allocations.failing, fault);
  _Exit(EXIT_FAILURE);
}

static Attempt try_request(File file, const NuRequest *request, size_t failing) {
  allocations.made = 0;
  allocations.live = 0;
  allocations.failing = failing;
  Attempt attempt = {0};
  NuHost host = {&attempt, on_write, on_diagnostic, ignore_progress, stopped_clock, on_out_of_memory};
  NuSession *session = nu_open(&host, file.bytes, file.length);
  if (session) {
    ask(&attempt, session, request);
    nu_close(session);
  }
  attempt.out_of_memory |= !session;
  require(allocations.live == 0, "memory leaked");
  return attempt;
}

int main(int count, char **words) {
  if (count < 3) {
    (void)fputs("usage: nextuse-starve FILE QUERY [NAME=VALUE...]\n", stderr);
    return EXIT_TROUBLE;
  }
  File file = read_file(words[1]);
  NuRequest request = {words[2], (const char *const *)words + 3, (size_t)count - 3, NULL};
  Attempt first = try_request(file, &request, 0);
  size_t total = allocations.made;
  require(!first.out_of_memory && first.status == NU_ANSWERED, "the query has no answer");
  for (size_t failing = 1; failing <= total; failing++)
    require(try_request(file, &request, failing).out_of_memory, "the host was not told");
  require(try_request(file, &request, 0).hash == first.hash, "the answer changed");
  free(file.bytes);
  printf("%zu\n", total);
  return EXIT_SUCCESS;
}
