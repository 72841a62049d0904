// Queries about what fills the registers, by kind of value and by source line.
#include "analysis/peaks.h"
#include "query/request.h"
#include "write/json/fill.h"

enum { DEFAULT_COLUMNS = 256, MOST_COLUMNS = 4096 };

// What a query about the fill starts from. `charges` is NULL when the request has failed.
typedef struct {
  Charges *charges;
  const Flow *flow;
  Bank bank; // The leading one, when none is named.
  Id row;    // NO_ID when none is given.
} Subject;

static Subject request_subject(Request *request) {
  LoadedFunction *loaded = request_function(request);
  if (!loaded)
    return (Subject){0};
  const Flow *flow = loaded->flow;
  Subject subject = {NULL, flow, argument_bank(request, flow_machine(flow)), NO_ID};
  if (subject.bank == NO_ID)
    subject.bank = leading_bank(flow);
  if (argument_string(request, "row"))
    subject.row = argument_index(request, "row", flow->rows.list.count);
  if (!request_failed(request))
    subject.charges = loaded_charges(loaded);
  return subject;
}

static void answer_fill(Request *request) {
  Subject subject = request_subject(request);
  if (!subject.charges)
    return;
  Id row = subject.row == NO_ID ? full_peak(subject.charges->full, subject.bank).row : subject.row;
  Fill fill = find_fill(request->arena, subject.charges, row, subject.bank);
  Json object = json_new_object(request->arena);
  json_fill(object, &fill, true);
  put_json(request->out, object);
}

static void answer_bands(Request *request) {
  Subject subject = request_subject(request);
  if (!subject.charges)
    return;
  const char *by = argument_string(request, "by");
  Bands bands = find_bands(request->arena, subject.charges, subject.bank,
                           by && strcmp(by, "line") == 0 ? BY_LINE : BY_KIND,
                           argument_number(request, "columns", DEFAULT_COLUMNS));
  Json object = json_new_object(request->arena);
  json_bands(object, flow_machine(subject.flow), &bands);
  put_json(request->out, object);
}

static void answer_source_costs(Request *request) {
  Subject subject = request_subject(request);
  if (!subject.charges)
    return;
  LineCosts costs = find_line_costs(request->arena, subject.charges, subject.bank);
  Json object = json_new_object(request->arena);
  json_line_costs(object, &costs);
  put_json(request->out, object);
}

static void answer_sources(Request *request) {
  Subject subject = request_subject(request);
  if (!subject.charges)
    return;
  Fillers fillers = find_register_fillers(request->arena, subject.charges, subject.row);
  Json object = json_new_object(request->arena);
  json_sources(object, subject.flow, subject.row,
               group_fillers(request->arena, subject.charges, fillers, BY_LINE,
                             argument_string(request, "bank") ? subject.bank : NO_ID));
  put_json(request->out, object);
}

static void answer_private_scratch(Request *request) {
  Subject subject = request_subject(request);
  if (!subject.charges)
    return;
  Json object = json_new_object(request->arena);
  json_private_lines(json_array(object, "lines"), subject.charges,
                     find_private_lines(request->arena, subject.charges));
  put_json(request->out, object);
}

static const Parameter BANK_PARAMETERS[] = {{"bank", PARAMETER_TEXT}, {0}};

static const Parameter BAND_PARAMETERS[] = {
    {"by", PARAMETER_CHOICE, .choices = "kind line", .example = "line"},
    {"columns", PARAMETER_NUMBER, .least = 1, .most = MOST_COLUMNS, .example = "16"},
    {0}};

static const Parameter SOURCES_PARAMETERS[] = {{"row", PARAMETER_NUMBER, .required = true, .example = "1"},
                                               {0}};

const Query FILL_QUERIES[] = {
    {"fill", answer_fill, {FUNCTION_PARAMETERS, BANK_PARAMETERS, PARAMETERS({"row", PARAMETER_NUMBER})}},
    {"bands", answer_bands, {FUNCTION_PARAMETERS, BANK_PARAMETERS, BAND_PARAMETERS}},
    {"source-costs", answer_source_costs, {FUNCTION_PARAMETERS, BANK_PARAMETERS}},
    {"private-scratch", answer_private_scratch, {FUNCTION_PARAMETERS}},
    {"sources", answer_sources, {FUNCTION_PARAMETERS, BANK_PARAMETERS, SOURCES_PARAMETERS}},
    {0},
};
