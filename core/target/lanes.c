#include "target/lanes.h"

enum { HIGH_HALF = 1, BOTH_HALVES = 3 };

static void put_halves(Buffer *out, Lanes lanes, Lanes whole_register) {
  bool first = true, in_run = false;
  for (uint32_t dword = 0; dword < MOST_LANES / 2; dword++) {
    unsigned halves = (unsigned)(lanes >> dword * 2) & BOTH_HALVES;
    bool continues_run = in_run && halves == BOTH_HALVES;
    in_run = halves == BOTH_HALVES;
    if (!halves)
      continue;
    if (!first)
      put_char(out, continues_run ? '_' : '+');
    first = false;
    if (halves == BOTH_HALVES || whole_register > BOTH_HALVES) {
      put(out, "sub");
      put_integer(out, dword);
      put(out, halves == BOTH_HALVES ? "" : "_");
    }
    if (halves != BOTH_HALVES)
      put(out, halves == HIGH_HALF ? "hi16" : "lo16");
  }
}

// For the lanes from `first` up to `end`.
static void put_run(Buffer *out, LaneKind kind, uint32_t first, uint32_t end, bool is_top) {
  if (kind == LANES_ARE_MEMBERS)
    put_format(out, end == first + 1 ? "member%u" : "member%u-%u", first, end - 1);
  else
    put_format(out, is_top ? "bits%u-" : "bits%u-%u", 8 * first, 8 * end - 1);
}

void put_lanes(Buffer *out, LaneKind kind, Lanes lanes, Lanes whole_register) {
  if (kind == LANES_ARE_HALVES) {
    put_halves(out, lanes, whole_register);
    return;
  }
  while (lanes) {
    uint32_t first = (uint32_t)__builtin_ctzll(lanes), end = first;
    while (end < MOST_LANES && lanes >> end & 1)
      end++;
    put_run(out, kind, first, end, !(whole_register & ~first_lanes(end)));
    lanes &= ~first_lanes(end);
    put(out, lanes ? "+" : "");
  }
}
