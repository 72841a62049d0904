// The spills inside an s_clause. From gfx10 on its members often have no comment of their own: LLVM 22 puts
// one on the s_clause, which covers only the reloads if there are stores too, and older ones put none.
#ifndef NEXTUSE_READ_ASSEMBLY_AMDGPU_CLAUSES_H
#define NEXTUSE_READ_ASSEMBLY_AMDGPU_CLAUSES_H

#include "read/assembly/amdgpu/code.h"

// INSTRUCTION_SPILL or INSTRUCTION_RELOAD for a comment such as "16-byte Folded Spill"; else 0.
uint32_t commented_spill(Text comment, uint32_t *bytes);
void mark_spills_in_clauses(Code *code);

// The words of scratch that instructions of any of these kinds touch.
NumberMap find_scratch_words(const Code *code, uint32_t kinds);
bool touches_words(const NumberMap *words, Storage storage);

#endif
