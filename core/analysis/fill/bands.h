// What fills the registers all along a function, for a stacked chart.
#ifndef NEXTUSE_ANALYSIS_FILL_BANDS_H
#define NEXTUSE_ANALYSIS_FILL_BANDS_H

#include "analysis/fill/fill.h"

enum { MOST_LINE_BANDS = 6 };

typedef struct {
  Id key; // As a FillGroup's; by line, NO_ID is all that has no band of its own.
  SourceLocation source;
  uint32_t *sizes; // For each of the rows.
} Band;

typedef struct {
  Grouping grouping;
  unsigned banks;
  IdArray rows;      // The highest of each of some equal runs of rows.
  ARRAY(Band) bands; // Every kind that occurs, or the lines that are largest at the peak and then the rest.
} Bands;

// At each of the rows the bands add up to demand_in. A very large function gets fewer columns than asked for.
Bands find_bands(Arena *arena, Charges *charges, Bank bank, Grouping grouping, uint32_t columns);

#endif
