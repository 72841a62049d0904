// Queries about the spills that the compiler made.
#include "analysis/peaks.h"
#include "query/request.h"
#include "write/json/real_spills.h"

// NO_ID after refusing the request.
static Bank request_bank(Request *request, const Flow *flow) {
  const char *name = argument_string(request, "bank");
  Bank bank = name ? find_bank(flow_machine(flow), text_of(name)) : leading_bank(flow);
  if (bank == NO_ID)
    refuse(request, "this function has no register file '%s'", name);
  return bank == NO_ID ? NO_ID : waiting_bank(flow_machine(flow), bank);
}

static void answer_real_spills(Request *request) {
  LoadedFunction *loaded = request_function(request);
  Bank bank = loaded ? request_bank(request, loaded->flow) : NO_ID;
  if (bank == NO_ID)
    return;
  JsonStream stream = json_stream(request->out);
  stream_object(&stream, NULL);
  stream_real_spills(&stream, loaded_charges(loaded));
  stream_full_pressure(&stream, loaded_full_pressure(loaded), bank);
  stream_close(&stream);
}

static void answer_demand(Request *request) {
  LoadedFunction *loaded = request_function(request);
  Bank bank = loaded ? request_bank(request, loaded->flow) : NO_ID;
  Id row = bank == NO_ID ? NO_ID : argument_index(request, "row", loaded->flow->rows.list.count);
  if (row == NO_ID || request_failed(request))
    return;
  Json object = json_new_object(request->arena);
  json_live_values(object, loaded_charges(loaded), row, bank);
  put_json(request->out, object);
}

static const Parameter BANK_PARAMETERS[] = {{"bank", PARAMETER_TEXT}, {0}};

const Query SPILL_QUERIES[] = {
    {"real-spills", answer_real_spills, {FUNCTION_PARAMETERS, BANK_PARAMETERS}},
    {"demand",
     answer_demand,
     {FUNCTION_PARAMETERS, BANK_PARAMETERS, PARAMETERS({"row", PARAMETER_NUMBER, .required = true})}},
    {0},
};
