#include "target/nvidia/widths.h"

#include "support/array.h"
#include "support/scan.h"

// The first modifier that is in the list, or the empty text. `rest` moves past it.
static Text take_modifier(Text *rest, const char *list) {
  for (take_until(rest, '.'); eat_char(rest, '.');) {
    Text modifier = take_until(rest, '.');
    if (is_listed(modifier, list))
      return modifier;
  }
  return (Text){0};
}

static Text modifier_of(const SassInstruction *instruction, const char *list) {
  Text rest = instruction->opcode;
  return take_modifier(&rest, list);
}

static bool has(const SassInstruction *instruction, const char *list) {
  return modifier_of(instruction, list).length;
}

static bool is(const SassInstruction *instruction, const char *stem) {
  return text_starts_with(instruction->opcode, stem);
}

// The first number in a word, such as 16 for "x16".
static uint32_t number_in(Text word, uint32_t otherwise) {
  take_while(&word, is_letter);
  uint32_t number;
  return take_number(&word, &number) ? number : otherwise;
}

static uint32_t dimensions(Text shape) {
  return MIN(number_in(shape, 1), 5);
}

uint32_t one_word(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)instruction, (void)reg, (void)place;
  return 1;
}

uint32_t two_words(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)instruction, (void)reg, (void)place;
  return 2;
}

// An access of 256 bits has two operands of four registers.
uint32_t by_data_size(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)reg, (void)place;
  if (has(instruction, "64 U64 S64 F64 F32x2 F16x4 BF16x4"))
    return 2;
  return has(instruction, "128 256 F32x4 F16x8 BF16x8") ? 4 : 1;
}

// The addend has 64 bits also where only the product's upper half is kept.
uint32_t by_multiply(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)reg;
  return 1 + (place == 0 ? has(instruction, "WIDE") : place == 3 && has(instruction, "WIDE HI"));
}

// F2F names the result's type and then the source's. Between integers and floats a type's letter tells whose
// it is, and one that is left out has 32 bits.
uint32_t by_conversion(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)reg;
  Text stem = instruction->opcode, rest = stem;
  eat_char(&stem, 'U');
  if (text_starts_with(stem, "F2F")) {
    Text result = take_modifier(&rest, "F16 BF16 F32 F64"), source = take_modifier(&rest, "F16 BF16 F32 F64");
    return 1 + text_is(place && source.length ? source : result, "F64");
  }
  bool is_integer = char_at(stem, place ? 0 : 2) == 'I';
  return 1 + has(instruction, is_integer ? "S64 U64" : "F64");
}

uint32_t by_packing(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)instruction;
  return 1 + (place == 0 || text_starts_with(reg->suffix, ".F32x2"));
}

uint32_t by_counter(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)reg, (void)place;
  return has(instruction, "32") ? 1 : 2;
}

uint32_t by_match(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  return place ? by_data_size(instruction, reg, place) : 1;
}

// The state of a barrier in shared memory has 64 bits.
uint32_t by_barrier(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  return reg->written ? 2 : by_data_size(instruction, reg, place);
}

uint32_t by_matrix_count(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)reg, (void)place;
  return number_in(modifier_of(instruction, "2 4"), 1) * (has(instruction, "MT1616") ? 2 : 1);
}

uint32_t by_matrix_move(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)reg;
  return 1 + (place == 0 && has(instruction, "U4TO8"));
}

uint32_t by_tensor_memory(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)reg, (void)place;
  uint32_t each = has(instruction, "16dp256bit") ? 4 : has(instruction, "16dp128bit") ? 2 : 1;
  return each * MIN(number_in(modifier_of(instruction, "x*"), 1), 128);
}

typedef struct {
  uint32_t m, n, k;
} Shape;

// "64x128x16", or run together as "16816", where m is 16 or 8 and n is 8.
static Shape matrix_shape(const SassInstruction *instruction) {
  enum { LARGEST = 1024 };
  Text word = modifier_of(instruction, "8* 16* 64*");
  Shape shape = {16, 8, 0};
  if (text_has(word, 'x')) {
    take_number(&word, &shape.m);
    eat_char(&word, 'x');
    take_number(&word, &shape.n);
    eat_char(&word, 'x');
  } else if (!eat(&word, "168") && eat(&word, "88")) {
    shape.m = 8;
  }
  take_number(&word, &shape.k);
  return (Shape){MIN(shape.m, LARGEST), MIN(shape.n, LARGEST), MIN(shape.k, LARGEST)};
}

static uint32_t factor_bits(const SassInstruction *instruction) {
  switch (first_char(instruction->opcode)) {
  case 'B':
    return 1;
  case 'O':
    return 4;
  case 'I':
    return has(instruction, "S4 U4") ? 4 : 8;
  case 'H':
    return has(instruction, "TF32") ? 32 : 16;
  case 'D':
    return 64;
  default:
    return 8;
  }
}

static uint32_t sum_bits(const SassInstruction *instruction) {
  return is(instruction, "D") ? 64 : text_is(modifier_of(instruction, "F16 F32"), "F16") ? 16 : 32;
}

// D = A × B + C, each spread evenly over the threads. A sparse A has half of its elements.
static uint32_t matrix_width(const SassInstruction *instruction, uint32_t place, uint32_t threads) {
  Shape shape = matrix_shape(instruction);
  uint32_t bits = place == 1   ? shape.m * shape.k * factor_bits(instruction) >> has(instruction, "SP")
                  : place == 2 ? shape.n * shape.k * factor_bits(instruction)
                  : place <= 3 ? shape.m * shape.n * sum_bits(instruction)
                               : 0;
  return MAX(bits / threads / 32, 1);
}

// Volta's products come in steps, each on pairs of registers.
uint32_t by_warp_matrix(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  (void)reg;
  return has(instruction, "STEP*") ? 2 : matrix_width(instruction, place, 32);
}

// B is always in shared memory. When A is too, one descriptor stands for both.
uint32_t by_group_matrix(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  bool lacks_a = place && text_starts_with(instruction->operands[1], "gdesc");
  return reg->file == SASS_R ? matrix_width(instruction, place + lacks_a, 128) : 1;
}

// The operands are: the later results, the first two results, the coordinates, and what else is asked for,
// such as a level of detail. With ".SCR", up to four sources are shared evenly between the last two instead.
uint32_t by_texture(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  if (reg->file == SASS_UR)
    return 2;
  uint32_t at = 0;
  while (at + 1 < instruction->operand_count &&
         !is_listed(instruction->operands[at], "1D 2D 3D CUBE ARRAY_*"))
    at++;
  Text shape = instruction->operands[at],
       mask = at + 1 < instruction->operand_count ? instruction->operands[at + 1] : text_of("0xf");
  if (place < 2) {
    char digit = last_char(mask);
    uint32_t results = (uint32_t)__builtin_popcount((is_digit(digit) ? digit : digit + 9) & 0xf);
    return results >= (place ? 2 : 4) ? 2 : 1;
  }
  bool is_array = eat(&shape, "ARRAY_");
  uint32_t axes = text_is(shape, "CUBE") ? 3 : dimensions(shape), coordinates = axes + is_array;
  uint32_t others = is(instruction, "TXD")
                        ? 2 * axes
                        : (uint32_t)has(instruction, "LL LB") + has(instruction, "B") +
                              has(instruction, "DC") + has(instruction, "AOFFI") + has(instruction, "MS");
  if (has(instruction, "SCR") && coordinates + others <= 4)
    return MAX((coordinates + others + (place == 2)) / 2, 1);
  return MAX(MIN(place == 2 ? coordinates : others, 4), 1);
}

// What follows the data is the surface's handle.
uint32_t by_surface(const SassInstruction *instruction, const SassRegister *reg, uint32_t place) {
  return place < 2U + is(instruction, "SUATOM") ? by_data_size(instruction, reg, place) : 1;
}

// A bulk copy's first operand is a run of uniform registers: the address in shared memory, for a load the
// barrier's, and the coordinates.
static uint32_t bulk_width(const SassInstruction *instruction, const SassRegister *reg) {
  if (is(instruction, "UBLK"))
    return reg->operand == 1 && text_find(instruction->opcode, ".G.S") ? 1 : 2;
  Text shape = modifier_of(instruction, "1D 2D 3D 4D 5D");
  if (reg->operand || !shape.length)
    return 2;
  return dimensions(shape) + (is(instruction, "UTMALDG") ? 2 : is(instruction, "UTMAPF") ? 0 : 1);
}

static bool names_pair(const SassInstruction *instruction, uint32_t operand) {
  return text_find(instruction->operands[operand], ".64");
}

uint32_t address_width(const SassInstruction *instruction, const SassRegister *reg) {
  if (text_is(reg->space, "gdesc"))
    return is(instruction, "UTC") ? 2 : 4;
  if (text_starts_with(reg->suffix, ".64") || is_listed(reg->space, "desc cx"))
    return 2;
  if (reg->space.length || text_starts_with(reg->suffix, ".U32"))
    return 1;
  if (is(instruction, "UTMA") || is(instruction, "UBLK"))
    return bulk_width(instruction, reg);
  if (is(instruction, "SU"))
    return dimensions(modifier_of(instruction, "1D* 2D* 3D")) + has(instruction, "1D_ARRAY 2D_ARRAY");
  // ".E" is for an address of 64 bits, which before sm_80 has no mark of its own. LDGSTS has two addresses.
  bool is_global = has(instruction, "E") && !(is(instruction, "LDGSTS") && reg->operand == 0);
  return 1 + (is_global || (reg->file == SASS_UR && names_pair(instruction, reg->operand)));
}
