#include "target/lanes.h"

enum { HIGH_HALF = 1, BOTH_HALVES = 3 };

void put_lanes(Buffer *out, Lanes lanes, Lanes whole_register) {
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
