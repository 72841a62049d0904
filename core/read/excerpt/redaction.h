// Takes out of a text what a compiler records of its user and no analysis reads. Every line keeps its number.
#ifndef NEXTUSE_READ_EXCERPT_REDACTION_H
#define NEXTUSE_READ_EXCERPT_REDACTION_H

#include "support/text.h"

// Cuts each absolute path to the name of its file, and removes embedded source and recorded command lines.
// The result has a zero byte after it.
Text redact(Arena *arena, Text text);

#endif
