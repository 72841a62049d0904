// The search of `nextuse fix`. It is about builds that the host has made, and not about the session's text.
#include "analysis/fix/ranking.h"
#include "analysis/fix/search.h"
#include "query/request.h"
#include "write/json/json.h"

static void answer_search(Request *request) {
  Builds all;
  if (!read_builds(request->arena, text_of(argument_string(request, "builds")), &all)) {
    refuse(request, "builds must list the tunables, and then at least one build");
    return;
  }
  Json answer = json_new_object(request->arena), next = json_array(answer, "next");
  Round round = next_round(request->arena, &all);
  for (Id i = 0; i < round.count; i++) {
    Json values = json_array(next, NULL);
    for (Id j = 0; j < round.items[i].count; j++)
      json_text(values, NULL, round.items[i].items[j]);
  }
  IdArray best = best_candidates(request->arena, &all);
  json_bool(answer, "needsCure", needs_cure(&all));
  json_bool(answer, "cured", best.count > 0 && is_cure(&all, &all.builds.items[best.items[0]]));
  json_ids(answer, "candidates", (Ids){best.items, best.count});
  put_json(request->out, answer);
}

#define EXAMPLE_BUILDS                                                                                       \
  "tunable num_warps warps; tunable BM size; build spills 8 9 0 0 2 256 0 0 4 64; try * 8;"                  \
  "build spills 0 4 0 0 2 256 0 0 4 32;"

const Query FIX_QUERIES[] = {
    {"search",
     answer_search,
     {PARAMETERS({"builds", PARAMETER_TEXT, .required = true, .example = EXAMPLE_BUILDS})}},
    {0},
};
