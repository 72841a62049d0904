#include "query/request.h"

const Query FORMAT_QUERIES[] = {{0}};
