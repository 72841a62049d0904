// The report. wasm/api/types/report.js has its shape.
#ifndef NEXTUSE_WRITE_JSON_REPORT_H
#define NEXTUSE_WRITE_JSON_REPORT_H

#include "analysis/findings.h"
#include "write/json/stream.h"

// Every answer about a whole text is `{version, functions, diagnostics}`. This leaves `functions` open.
JsonStream start_report(Buffer *out);
void end_report(JsonStream *stream, const Diagnostics *diagnostics);

void stream_report_function(JsonStream *stream, const Findings *findings);

#endif
