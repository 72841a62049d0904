// Which queries there are.
#include "query/request.h"
#include "write/json/json.h"

static void json_parameter(Json item, const Parameter *parameter) {
  static const char *const kinds[] = {
      [PARAMETER_FLAG] = "flag",     [PARAMETER_NUMBER] = "number", [PARAMETER_NUMBERS] = "numbers",
      [PARAMETER_CHOICE] = "choice", [PARAMETER_LIMITS] = "limits", [PARAMETER_TEXT] = "text"};
  json_string(item, "name", parameter->name);
  json_string(item, "kind", kinds[parameter->kind]);
  json_bool(item, "required", parameter->required);
  json_integer(item, "least", parameter->least);
  json_id(item, "most", parameter->most ? parameter->most : NO_ID);
  json_string(item, "choices", parameter->choices);
  json_string(item, "example", parameter->example);
}

// The table itself, for a host that wants to ask every query.
static void answer_queries(Request *request) {
  Json answer = json_new_object(request->arena), list = json_array(answer, "queries");
  const Query *query;
  for (size_t i = 0; (query = query_at(i)); i++) {
    Json item = json_object(list, NULL);
    json_string(item, "name", query->name);
    Json parameters = json_array(item, "parameters");
    for (size_t j = 0; parameter_at(query, j); j++)
      json_parameter(json_object(parameters, NULL), parameter_at(query, j));
  }
  put_json(request->out, answer);
}

static const Query OWN_QUERIES[] = {{"queries", answer_queries}, {0}};

static const Query *const TABLES[] = {
    FUNCTION_QUERIES, GRAPH_QUERIES,   VERDICT_QUERIES, FILL_QUERIES,       SPILL_QUERIES,
    FORMAT_QUERIES,   EXPORT_QUERIES,  BUDGET_QUERIES,  COMPARISON_QUERIES, BINARY_QUERIES,
    FIX_QUERIES,      EXCERPT_QUERIES, OWN_QUERIES,
};

const Query *query_at(size_t index) {
  for (size_t i = 0; i < COUNT_OF(TABLES); i++)
    for (const Query *query = TABLES[i]; query->name; query++)
      if (index-- == 0)
        return query;
  return NULL;
}

const Query *find_query(const char *name) {
  const Query *query;
  for (size_t index = 0; (query = query_at(index)); index++)
    if (strcmp(query->name, name) == 0)
      break;
  return query;
}
