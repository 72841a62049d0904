#include "query/request.h"

const Query COMPARISON_QUERIES[] = {{0}};
