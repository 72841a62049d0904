// How many bytes an instruction takes, from its text. That is exact for what LLVM prints, which names each
// encoding and writes each literal in hexadecimal, and a guess for a mnemonic without its "_e32" or "_e64".
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_SIZES_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_SIZES_H

#include "read/assembly/amdgpu/code.h"

uint32_t encoded_size(const Code *code, const Statement *statement);

#endif
