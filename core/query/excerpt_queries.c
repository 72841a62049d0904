// The query for what may be shared of a text.
#include "query/request.h"
#include "read/excerpt/excerpt.h"
#include "write/json/json.h"

// Each run is the number that its first line had, and how many lines it has.
static void json_runs(Json runs, IdArray origins) {
  for (uint32_t start = 0, end = 1; start < origins.count; start = end++) {
    while (end < origins.count && origins.items[end] == origins.items[end - 1] + 1)
      end++;
    json_ids(runs, NULL, (Ids){(const Id[]){origins.items[start], end - start}, 2});
  }
}

static void answer_excerpt(Request *request) {
  uint32_t count = session_input(request->session)->functions.count;
  Id only = argument_string(request, "index") ? argument_index(request, "index", count) : NO_ID;
  if (request_failed(request))
    return;
  const Excerpt *excerpt = find_excerpt(request->arena, session_text(request->session), only);
  Json answer = json_new_object(request->arena);
  if (excerpt) {
    Json object = json_object(answer, "excerpt");
    json_text(object, "text", excerpt->text);
    json_runs(json_array(object, "runs"), excerpt->origins);
    json_integer(object, "functionCount", excerpt->function_count);
    json_integer(object, "linesLeftOut", excerpt->lines_left_out);
    json_bool(object, "isRedacted", excerpt->is_redacted);
  } else {
    json_null(answer, "excerpt");
  }
  put_json(request->out, answer);
}

const Query EXCERPT_QUERIES[] = {{"excerpt", answer_excerpt, {PARAMETERS({"index", PARAMETER_NUMBER})}}, {0}};
