// What a single line is, as far as the search needs to know. Each text is without its margin.
#ifndef NEXTUSE_READ_MIR_FIND_LINES_H
#define NEXTUSE_READ_MIR_FIND_LINES_H

#include "read/mir/instruction.h"
#include "read/paste/wrapping.h"

// Whether the text is a line of a function's code, as opposed to prose.
bool is_code(InstructionSyntax *syntax, Text text);
bool is_mir_instruction(Arena *scratch, Text text);
extern const LineSyntax MIR_LINES;

// LLVM's reports quote instructions, in an order that is not the program's.
bool starts_report(Text text);
// Of a scheduler's log, only this part is code.
bool starts_final_schedule(Text text);

// The next line that is not blank, a comment or removed; empty when there is none.
Text next_significant(const Margin *margin, Lines lines);

#endif
