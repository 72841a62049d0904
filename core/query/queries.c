// Which queries there are. With NEXTUSE_VIEWS_ONLY it is only those that an embed asks, and the
// linker then drops the exports, budgets and comparisons.
#include "query/request.h"

static const Query *const TABLES[] = {
    FUNCTION_QUERIES, GRAPH_QUERIES,
#ifndef NEXTUSE_VIEWS_ONLY
    FORMAT_QUERIES,   EXPORT_QUERIES, BUDGET_QUERIES, COMPARISON_QUERIES,
#endif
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
