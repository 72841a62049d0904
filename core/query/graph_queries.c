#include "query/request.h"

const Query GRAPH_QUERIES[] = {{0}};
