// The objects of a function's stack frame, which become its slots.
#ifndef NEXTUSE_READ_MIR_FRAME_H
#define NEXTUSE_READ_MIR_FRAME_H

#include "read/mir/reader.h"

Id declare_stack_object(Reader *reader, bool fixed, uint32_t number, Slot slot);
// The slot of "%stack.3.name" or "%fixed-stack.0". It is added if nothing has declared it.
Id find_stack_object(Reader *reader, Text reference);
// The frame has an object whose size is known only as the program runs.
void note_variable_size(Reader *reader, Position position);
// Passes over a line that is no item of a dump's "Frame Objects:".
void read_frame_object(Reader *reader, Text line);

#endif
