// What the IR section of a .mir file states about one of its functions.
#ifndef NEXTUSE_READ_MIR_MODULE_PROPERTIES_H
#define NEXTUSE_READ_MIR_MODULE_PROPERTIES_H

#include "ir/builder.h"
#include "read/mir/module.h"

void add_module_properties(FunctionBuilder *builder, const Module *module);

#endif
