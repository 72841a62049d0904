// A record for each register that is live at each instruction, for spreadsheets and data frames.
#ifndef NEXTUSE_WRITE_TEXT_CSV_H
#define NEXTUSE_WRITE_TEXT_CSV_H

#include "distance/model.h"

// The columns of a CPU's banks and of NVIDIA's come last, so that the others are in the same places without
// them. This gives where among BANK_NAMES the machine's columns end.
Id csv_bank_end(const Machine *machine);
void put_csv_header(Buffer *out, Id bank_end);
// `arena` is for scratch.
void put_csv_function(Buffer *out, Arena *arena, Model *model, Id bank_end);

#endif
