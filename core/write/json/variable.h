#ifndef NEXTUSE_WRITE_JSON_VARIABLE_H
#define NEXTUSE_WRITE_JSON_VARIABLE_H

#include "read/sources/variable.h"
#include "write/json/json.h"

// Adds `variable`, which is null for one without a name.
void json_variable(Json parent, Variable variable);

#endif
