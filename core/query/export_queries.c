#include "query/request.h"

const Query EXPORT_QUERIES[] = {{0}};
