// How many registers an operand of SASS stands for.
#ifndef NEXTUSE_TARGET_NVIDIA_WIDTHS_H
#define NEXTUSE_TARGET_NVIDIA_WIDTHS_H

#include "target/nvidia/roles.h"

// The width of a register outside brackets. `place` counts the operands that are no predicates, from 0.
typedef uint32_t WidthRule(const SassInstruction *instruction, const SassRegister *reg, uint32_t place);

WidthRule one_word, two_words, by_data_size, by_multiply, by_conversion, by_packing, by_counter, by_match,
    by_barrier, by_matrix_count, by_matrix_move, by_tensor_memory, by_warp_matrix, by_group_matrix,
    by_texture, by_surface;

uint32_t address_width(const SassInstruction *instruction, const SassRegister *reg);

#endif
