// One search of a text for the functions of one language, and what a language must offer for it.
// The language goes through the lines and claims those that are its own. What lies between two
// claims is a gap, which is skipped and accounted for here.
#ifndef NEXTUSE_READ_FIND_SEARCH_H
#define NEXTUSE_READ_FIND_SEARCH_H

#include "read/find/hints.h"
#include "read/find/input.h"
#include "read/paste/breaks.h"
#include "read/paste/wrapping.h"

// Each is tried only when those before it have found nothing, and takes in all that they do.
typedef enum { WITH_BLOCKS, WITH_BARE_INSTRUCTIONS, WITH_DISCARDED_LINES, READING_COUNT } Reading;

typedef struct Search Search;

// All texts are lines without margin and outer blanks.
typedef struct {
  void (*find)(Search *search);
  // Called when `find` has set `saw_run_on`, and only then.
  void (*restore_breaks)(Search *search, Breaks *breaks);
  const LineSyntax *lines; // NULL for a language that sees to wrapped lines itself.
  // Whether a function is the poorer for skipping this line. NULL for a language that claims all lines.
  bool (*is_instruction)(Arena *scratch, Text text);
  // Gives NULL after diagnosing an error. What `left_out` gets is in `scratch`.
  Function *(*read)(Arena *arena, Arena *scratch, const FunctionSource *source, ReadOptions options,
                    LeftOut *left_out, Diagnostics *diagnostics);
} InputLanguage;

typedef struct {
  Lines start;
  Margin margin;
} Claim;

typedef struct {
  uint32_t count;
  Position first;
} Tally;

static inline void tally(Tally *lines, Position position) {
  if (lines->count++ == 0)
    lines->first = position;
}

struct Search {
  Arena *arena, *scratch;
  const Source *source;
  const InputLanguage *language;
  Reading reading;
  Hints *hints; // Filled in when the search is over.
  Input input;

  Lines lines; // What is still to be searched.
  Lines gap;   // Starts after the last claim.
  ARRAY(Claim) claims;
  const char *first_start, *last_end; // Of all claims.
  Id open_function;                   // The last one, if nothing marked its end.
  uint32_t fragment_count;

  bool saw_run_on;  // Code whose line breaks are lost.
  bool saw_listing; // Something that only looks like code, which no bolder reading may take for it.
  Text first_prefix;
  Tally skipped, skipped_code;
  Position cut_heading; // The text stops in the heading of a function.
};

Search *search_new(Arena *arena, const Source *source, const InputLanguage *language, Reading reading);

// Whether to read what a diff removes, and what is commented out.
static inline bool reads_discarded(const Search *search) {
  return search->reading >= WITH_DISCARDED_LINES;
}

// Whether something around the code shows that a person has handled it.
static inline bool is_paste(const Search *search) {
  return search->skipped.count || search->first_prefix.length;
}

// Learns the margin from a line whose code begins at `start`, and from the lines that follow it.
Margin margin_before(const Search *search, Text line, const char *start, Lines after);
// Whether what stands before some code makes a comment of it, as tests do for FileCheck.
bool comments_out(const Search *search, Text before);

// All from `start` to the search's position is the language's. `prefix` is what stands before its code.
void claim(Search *search, Lines start, const Margin *margin, Text prefix);
// Claim its lines first. One without a name is called "fragment". An `open` one has no marked end.
void add_function(Search *search, FunctionSource function, bool open);
// Accounts for the lines after the last claim.
void finish_search(Search *search);

#endif
