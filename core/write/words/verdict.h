// A verdict in two or three sentences, which the summary, the JSON and the page all show.
#ifndef NEXTUSE_WRITE_WORDS_VERDICT_H
#define NEXTUSE_WRITE_WORDS_VERDICT_H

#include "analysis/verdict/record.h"

typedef enum { CLAIM_OUTCOME, CLAIM_FAULT, CLAIM_WAVES, CLAIM_ADVICE, CLAIM_KIND_COUNT } ClaimKind;
typedef enum {
  EVIDENCE_NONE,
  EVIDENCE_PEAK,
  EVIDENCE_SPILLS,
  EVIDENCE_LOOP,
  EVIDENCE_CALL,
  EVIDENCE_SETTINGS
} Evidence;

typedef struct {
  ClaimKind kind;
  const char *text; // It may hold names from the user's text.
  Evidence evidence;
  Id row; // Or NO_ID.
} Claim;

typedef struct {
  Claim items[CLAIM_KIND_COUNT];
  uint32_t count;
} Claims;

Claims make_claims(Arena *arena, const Verdict *verdict);
// The claims, one after the other.
const char *verdict_message(Arena *arena, const Verdict *verdict);
// "Spills in a loop", "Fits".
const char *verdict_headline(const Verdict *verdict);

#endif
