// Lines that mean the same whatever language stands around them. Each text has no blanks around it.
#ifndef NEXTUSE_READ_PASTE_MARKS_H
#define NEXTUSE_READ_PASTE_MARKS_H

#include "support/scan.h"

// "..." and other signs that lines were left out.
bool is_omission(Text text);
// The same for a comment without its sign, or for a line that is no code: "Output is truncated."
bool tells_of_omission(Text text);
// Whether the text opens or closes a block of code in Markdown or a bug tracker.
bool is_fence(Text text);
// Whether the whole line is a comment, or a diff's remark on itself.
bool is_comment(Text text);

// The "key" of "key: value", or nothing. All of MIR's keys but one start with a small letter.
Text yaml_key(Text text);
// What follows the key's colon.
Text yaml_value(Text text);

#endif
