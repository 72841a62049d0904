#include "query/request.h"

const Query FUNCTION_QUERIES[] = {{0}};
