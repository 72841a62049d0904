// The figures on one line of -Rpass-analysis=kernel-resource-usage, whatever stands around them.
#ifndef NEXTUSE_READ_COUNTS_REMARK_H
#define NEXTUSE_READ_COUNTS_REMARK_H

#include "support/scan.h"

typedef enum {
  LABEL_NAME,
  LABEL_SGPRS,
  LABEL_VGPRS,
  LABEL_AGPRS,
  // Only these show that a list with no word of remarks is the compiler's.
  LABEL_SCRATCH,
  LABEL_DYNAMIC_STACK,
  LABEL_OCCUPANCY,
  LABEL_SGPR_SPILLS,
  LABEL_VGPR_SPILLS,
  LABEL_LDS,
  LABEL_COUNT,
} Label;

typedef struct {
  Label label;
  Text key, value; // As written.
  Text location;   // "kernel.hip:12:1", or empty.
} Remark;

// Moves past the next remark of the line, which has several when its breaks were lost.
bool take_remark(Text *line, Remark *remark);
// -fsave-optimization-record has a label on one line and its value on the next.
bool read_recorded_remark(Text line, Text next, Remark *remark);

#endif
