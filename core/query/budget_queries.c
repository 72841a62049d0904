#include "query/request.h"

const Query BUDGET_QUERIES[] = {{0}};
