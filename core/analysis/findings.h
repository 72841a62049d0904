// What the analyses found about one function, for the formats that show all of it.
#ifndef NEXTUSE_ANALYSIS_FINDINGS_H
#define NEXTUSE_ANALYSIS_FINDINGS_H

#include "analysis/fill/private_accesses.h"
#include "analysis/plan/budget.h"
#include "analysis/verdict/occupancy.h"

typedef struct {
  Model *model;
  const RealSpills *spills;
  Fill fill; // At the peak of the leading register file.
  PrivateLines private_lines;
  Verdict verdict;
  Occupancy occupancy;
  const Budget *budget; // NULL when none was given.
} Findings;

#endif
