// The public interface of the core: open a text, ask questions about it, close it.
// The core does no I/O and keeps no globals; all that it needs from outside is in NuHost.
#ifndef NEXTUSE_H
#define NEXTUSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { NU_NOTE, NU_WARNING, NU_ERROR } NuSeverity;

typedef struct {
  NuSeverity severity;
  uint32_t line;   // From 1, in the text as given; 0 when it is about no line.
  uint32_t column; // From 1, in bytes; 0 when it is about no line.
  const char *message;
  const char *command;  // A shell command that the user can copy, or NULL.
  const char *function; // The name of the one that it is about, or NULL.
} NuDiagnostic;

typedef enum { NU_CLOCK_WALL, NU_CLOCK_USER, NU_CLOCK_SYSTEM } NuClock;

typedef struct NuSession NuSession;

typedef enum { NU_SOURCE, NU_TRITON_IR } NuFileKind;

// A file that a session's text was compiled from. Only a source has a path and a checksum.
typedef struct {
  NuFileKind kind;
  const char *path; // As the compiler recorded it.
  const char *md5;  // In hexadecimal; empty when none is recorded. The host gives no text that differs.
} NuFile;

// Any callback may leave the call for good, by longjmp or by an exception of the host. Nothing
// leaks, since a session owns all of its memory, but nu_close is then the only valid call on it.
typedef struct {
  void *context;
  // Takes the next piece of an answer. No UTF-8 sequence is split between two pieces.
  void (*write)(void *context, const char *bytes, size_t length);
  void (*diagnose)(void *context, const NuDiagnostic *diagnostic);
  // Called now and then during long work, with the part of it that is done, from 0 to 1.
  void (*progress)(void *context, double done);
  double (*seconds)(void *context, NuClock clock);
  // Must not return. This is why no allocation in the core needs a check.
  void (*out_of_memory)(void *context);
  // Writes a C++ symbol as the source spells it, and gives its length; or 0 when it cannot, or there is too
  // little room. May be NULL.
  size_t (*demangle)(void *context, const char *symbol, char *out, size_t room);
  // Gives the file's length, or 0 when it has not got it, and writes it if there is room. May be NULL.
  size_t (*read_file)(void *context, const NuSession *session, const NuFile *file, char *out, size_t room);
} NuHost;

typedef struct {
  const char *query;            // A name from the tables in core/query.
  const char *const *arguments; // Each is "name=value".
  size_t argument_count;
  NuSession *other; // The second text of a comparison, or NULL.
} NuRequest;

typedef enum {
  NU_ANSWERED,
  NU_BAD_INPUT,   // An error was diagnosed. What the rest of the text gave has been written.
  NU_BAD_REQUEST, // An unknown query, or an argument out of range; diagnosed too.
} NuStatus;

// The text is UTF-8 with a zero byte after it. It and the host must outlive the session.
// Nothing is read until the first request. Gives NULL when there is no memory.
NuSession *nu_open(const NuHost *host, const char *text, size_t length);
NuStatus nu_ask(NuSession *session, const NuRequest *asked);
void nu_close(NuSession *session);

#endif
