// A record for each register that is live at each instruction, for spreadsheets and data frames.
#ifndef NEXTUSE_WRITE_TEXT_CSV_H
#define NEXTUSE_WRITE_TEXT_CSV_H

#include "distance/model.h"

// The columns of a CPU's banks come last, so that the others are in the same places without them.
void put_csv_header(Buffer *out, bool cpu_banks);
// `arena` is for scratch.
void put_csv_function(Buffer *out, Arena *arena, Model *model, bool cpu_banks);

#endif
