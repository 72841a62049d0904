// A record for each register that is live at each instruction, for spreadsheets and data frames.
#ifndef NEXTUSE_WRITE_TEXT_CSV_H
#define NEXTUSE_WRITE_TEXT_CSV_H

#include "distance/model.h"

void put_csv_header(Buffer *out);
// `arena` is for scratch.
void put_csv_function(Buffer *out, Arena *arena, Model *model);

#endif
