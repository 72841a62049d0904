#include "read/paste/wrapped.h"

#include "read/paste/marks.h"
#include "read/paste/pieces.h"

enum {
  // A wrapped passage shows it near its top or near its first code, so a huge clean one is not gone through.
  SAMPLE_BYTES = 1 << 15,
  // A short line that is incomplete is a slip, unless there are many, or no longer ones.
  PROOFS_FOR_NARROW = 3,
  // Prose after a comment looks like the rest of that comment, so one such line proves nothing.
  PROOFS_IN_COMMENTS = 2,
  BREAKS_TO_CUT_WORDS = 3,
};

static Gatherer new_gatherer(Arena *arena, const Passage *passage) {
  return (Gatherer){arena, {arena_new(arena), &passage->margin, passage->shape}, .joined = {.arena = arena}};
}

static Position start_of_pieces(const Gatherer *gatherer, const Source *source) {
  const Line *line = &gatherer->pieces.items[0].line;
  Text text = line_content(gatherer->wrapping.margin, line->text).text;
  return position_in_line(source, line, text.length ? text.start : line->text.start);
}

// Learns how the runs were wrapped. Gives the first line that proves it, or line 0.
static Position prove_wrapping(Gatherer *gatherer, const Lines *runs, uint32_t count) {
  Wrapping *wrapping = &gatherer->wrapping;
  *wrapping = (Wrapping){wrapping->scratch, wrapping->margin, wrapping->shape};
  measure_wrapping(wrapping, runs, count);
  Position first = {0};
  uint32_t proofs = 0, comments = 0, unsure = 0, short_breaks = 0, hanging = 0;
  for (uint32_t i = 0; i < count; i++)
    for (Lines lines = runs[i]; gather_pieces(gatherer, &lines);) {
      if (!gatherer->whole)
        continue;
      if (!first.line)
        first = start_of_pieces(gatherer, lines.source);
      comments += gatherer->only_words;
      proofs += !gatherer->only_words;
      unsure += gatherer->pieces.items[1].unsure;
      hanging += is_indented(wrapping->margin, gatherer->pieces.items[1].line.text) &&
                 !is_comment(trim(gatherer->pieces.items[1].text));
      short_breaks += gatherer->lost_a_blank;
    }
  wrapping->hangs = hanging > 1 && 2 * hanging > proofs + comments;
  wrapping->drops_blanks = short_breaks != 0;
  wrapping->cuts_words = !short_breaks && unsure >= BREAKS_TO_CUT_WORDS;
  wrapping->proved = wrapping->widths[WITH_TAB_STOPS] < LEAST_MENDED_WIDTH && !wrapping->narrow
                         ? proofs >= PROOFS_FOR_NARROW
                         : proofs || comments >= PROOFS_IN_COMMENTS;
  if (!wrapping->proved && is_shredded(wrapping, runs[0])) {
    wrapping->proved = wrapping->narrow = true;
    return (Position){runs[0].number, 1};
  }
  return wrapping->proved ? first : (Position){0};
}

Position find_wrapped_line(Arena *scratch, const Passage *passage) {
  Gatherer gatherer = new_gatherer(scratch, passage);
  return prove_wrapping(&gatherer, &passage->lines, 1);
}

// The lines that start within the sample, and before `end`.
static Lines sample_of(Lines lines, const char *end) {
  Text rest = text_between(lines.next, end);
  take(&rest, MIN(rest.length, SAMPLE_BYTES));
  take_until(&rest, '\n');
  lines.end = rest.length ? rest.start + 1 : end;
  return lines;
}

static bool seems_wrapped(Gatherer *gatherer, const Passage *passage) {
  Lines runs[] = {sample_of(passage->lines, passage->lines.end),
                  sample_of(passage->code, passage->lines.end)};
  bool overlap = runs[1].next <= runs[0].end;
  if (overlap)
    runs[0].end = MAX(runs[0].end, runs[1].end);
  return prove_wrapping(gatherer, runs, overlap ? 1 : 2).line;
}

typedef struct {
  Arena *arena;
  const Source *from;
  Source *to;
  Buffer text;
  const char *copied; // All before it is in `text`.
} Rewriter;

static uint32_t offset_of(const Rewriter *rewriter, const char *at) {
  return (uint32_t)(at - rewriter->from->text.start);
}

// `next` is the start of the line after the last piece.
static void write_joined(Rewriter *rewriter, const Gatherer *gatherer, const char *next) {
  put_text(&rewriter->text, text_between(rewriter->copied, gatherer->pieces.items[0].text.start));
  uint32_t start = buffer_text(&rewriter->text).length;
  put_text(&rewriter->text, buffer_text(&gatherer->joined));
  for (uint32_t i = 0; i < gatherer->pieces.count; i++) {
    const Piece *piece = &gatherer->pieces.items[i];
    PUSH(rewriter->arena, rewriter->to->moves,
         (Move){start + piece->offset, offset_of(rewriter, piece->text.start),
                offset_of(rewriter, piece->line.origin), piece->line.number});
  }
  // A text that ends without a line break still does, since that can show a cut.
  for (uint32_t i = 0; i < gatherer->pieces.count && next[-1] == '\n'; i++)
    put_char(&rewriter->text, '\n');
  if (next[-1] == '\n')
    PUSH(rewriter->arena, rewriter->to->moves,
         (Move){buffer_text(&rewriter->text).length, offset_of(rewriter, next)});
  rewriter->copied = next;
}

static void rewrite_passage(Rewriter *rewriter, Gatherer *gatherer, Lines lines, Position first) {
  WrappedPassage wrapped = {lines.number, .width = gatherer->wrapping.widths[gatherer->wrapping.measure],
                            .first_joined = first};
  wrapped.narrow = gatherer->wrapping.narrow || wrapped.width < LEAST_MENDED_WIDTH;
  while (gather_pieces(gatherer, &lines)) {
    if (gatherer->doubtful)
      PUSH(rewriter->arena, rewriter->to->doubts, gatherer->pieces.items[0].line.number);
    if (gatherer->pieces.count > 1)
      write_joined(rewriter, gatherer, lines.next);
  }
  wrapped.last_line = lines.number;
  PUSH(rewriter->arena, rewriter->to->wrapped, wrapped);
}

Source *join_wrapped_lines(Arena *arena, const Source *source, const Passage *passages, uint32_t count) {
  Source *joined = NEW(arena, Source);
  *joined = *source;
  Rewriter rewriter = {arena, source, joined, {.arena = arena}, source->text.start};
  Arena *scratch = arena_new(arena);
  for (uint32_t index = 0; index < count; index++) {
    const Passage *passage = &passages[index];
    Gatherer gatherer = new_gatherer(scratch, passage);
    Position first =
        seems_wrapped(&gatherer, passage) ? prove_wrapping(&gatherer, &passage->lines, 1) : (Position){0};
    if (first.line)
      rewrite_passage(&rewriter, &gatherer, passage->lines, first);
    arena_clear(scratch);
  }
  arena_free(scratch);
  if (!joined->wrapped.count)
    return NULL;
  put_text(&rewriter.text, text_between(rewriter.copied, text_end(source->text)));
  joined->unbroken = buffer_string(&rewriter.text);
  joined->text = buffer_text(&rewriter.text);
  return joined;
}
