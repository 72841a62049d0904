// The verdict, for a terminal. Each section starts with an empty line.
#ifndef NEXTUSE_WRITE_TEXT_VERDICT_H
#define NEXTUSE_WRITE_TEXT_VERDICT_H

#include "analysis/verdict/occupancy.h"

// What was compiled leads, and a what-if is a forecast after it.
void put_verdict_section(Buffer *out, const Verdict *verdict, bool verbose, bool color);
// Where the function is over the registers that it is advised to keep to.
void put_cuts_section(Buffer *out, const Verdict *verdict, const Occupancy *occupancy, bool color);

#endif
