#include "target/amdgpu/registers.h"

#include "support/scan.h"

enum { HIGH_HALF = 1, LOW_HALF = 2, BOTH_HALVES = 3, WIDEST_BITS = MOST_LANES * 16, MOST_IN_BANK = 4096 };

static bool eat_any_case(Text *text, const char *lower_case) {
  uint32_t length = 0;
  for (; lower_case[length]; length++) {
    char c = char_at(*text, length);
    if ((is_upper(c) ? c | ' ' : c) != lower_case[length])
      return false;
  }
  take(text, length);
  return true;
}

static Lanes eat_half(Text *text) {
  if (eat_any_case(text, "lo16"))
    return LOW_HALF;
  return eat_any_case(text, "hi16") ? HIGH_HALF : 0;
}

static bool is_class_width(uint32_t bits) {
  return bits == 1 || (bits && bits % 16 == 0 && bits <= WIDEST_BITS);
}

RegisterClass amdgpu_class(Text name) {
  static const struct {
    char stem[9];
    Bank bank;
  } STEMS[] = {{"vgpr", AMDGPU_VGPR}, {"vreg", AMDGPU_VGPR}, {"sreg", AMDGPU_SGPR}, {"sgpr", AMDGPU_SGPR},
               {"av", AMDGPU_VGPR},   {"agpr", AMDGPU_AGPR}, {"areg", AMDGPU_AGPR}, {"vs", AMDGPU_VGPR},
               {"ttmp", AMDGPU_SGPR}, {"vcc", AMDGPU_SGPR}};
  eat_any_case(&name, "gfx_");
  eat_any_case(&name, "ccr_");
  for (size_t i = 0; i < COUNT_OF(STEMS); i++) {
    Text rest = name;
    uint32_t bits = 16;
    if (!eat_any_case(&rest, STEMS[i].stem))
      continue;
    if (rest.length == 0)
      return (RegisterClass){STEMS[i].bank, 0};
    // The first width counts: what follows it, as in "vreg_64_with_sub0_in_vgpr_32", narrows the choice.
    if (!eat_char(&rest, '_') || !(eat_half(&rest) || take_number(&rest, &bits)) || !is_class_width(bits))
      continue;
    bits = bits == 1 ? 32 : bits;
    return (RegisterClass){STEMS[i].bank,
                           bits,
                           first_lanes(bits / 16),
                           LANES_ARE_HALVES,
                           .shares_register = bits == 16 && strcmp(STEMS[i].stem, "vgpr") == 0,
                           .takes_either_bank = strcmp(STEMS[i].stem, "av") == 0};
  }
  return (RegisterClass){BANK_REG, 0};
}

// Reads "STEM3_STEM4_STEM5" or "STEM3_lo16".
static PhysicalRange read_range(Text name, const char *stem) {
  PhysicalRange range = {.lanes = BOTH_HALVES};
  uint32_t number;
  do {
    if (eat_any_case(&name, stem) && take_number(&name, &number)) {
      if (range.count == 0)
        range.first = number;
      if (number >= MOST_IN_BANK || number != range.first + range.count++)
        return (PhysicalRange){0};
    } else if (range.count != 1 || !(range.lanes = eat_half(&name)) || name.length) {
      return (PhysicalRange){0};
    }
  } while (eat_char(&name, '_'));
  return name.length ? (PhysicalRange){0} : range;
}

Lanes amdgpu_subregister(Text name) {
  Text rest = name;
  Lanes half = eat_half(&rest);
  if (half)
    return rest.length ? 0 : half;
  PhysicalRange range = read_range(name, "sub");
  if (range.count == 0 || range.first + range.count > MOST_LANES / 2)
    return 0;
  return (range.count == 1 ? range.lanes : first_lanes(2 * range.count)) << 2 * range.first;
}

PhysicalRange amdgpu_physical(Text name) {
  static const char *const STEMS[] = {[AMDGPU_SGPR] = "sgpr", [AMDGPU_VGPR] = "vgpr", [AMDGPU_AGPR] = "agpr"};
  for (Bank bank = 0; bank < COUNT_OF(STEMS); bank++) {
    PhysicalRange range = read_range(name, STEMS[bank]);
    range.bank = bank;
    range.bits = 32;
    range.stem = STEMS[bank];
    if (range.count)
      return range;
  }
  return (PhysicalRange){.bank = BANK_REG};
}

uint32_t amdgpu_type_bits(Text type) {
  static const uint8_t POINTER_BITS[] = {64, 64, 32, 32, 64, 32, 32, 160, 128, 192}; // By address space.
  uint32_t count = 1, bits;
  if (eat_char(&type, '<') && !(take_number(&type, &count) && eat(&type, " x ")))
    return 0;
  bool pointer = text_is(take_while(&type, is_lower), "p");
  if (!take_number(&type, &bits))
    return 0;
  if (pointer)
    bits = bits < COUNT_OF(POINTER_BITS) ? POINTER_BITS[bits] : 64;
  return (uint32_t)MIN((uint64_t)count * bits, INT32_MAX);
}
