#include "read/binary/amdgpu_target.h"

#include "support/buffer.h"

enum { OS_PAL = 65, OS_MESA = 66 };
enum { ABI_OF_VERSION_4 = 2 };

// By the low byte of the header's flags. tests/kernels/binaries.test.js holds them against Clang.
// clang-format off
static const char *const PROCESSORS[] = {
    [0x20] = "600", "601", "700", "701", "702", "703", "704", NULL,
    [0x28] = "801", "802", "803", "810", "900", "902", "904", "906",
    [0x30] = "908", "909", "90c", "1010", "1011", "1012", "1030", "1031",
    [0x38] = "1032", "1033", "602", "705", "805", "1035", "1034", "90a",
    [0x40] = "940", "1100", "1013", "1150", "1103", "1036", "1101", "1102",
    [0x48] = "1200", "1250", "1151", "941", "942", NULL, "1201", "950",
    [0x50] = NULL, "9-generic", "10-1-generic", "10-3-generic", "11-generic", "1152", NULL, NULL,
    [0x58] = "1153", "12-generic", "1251", NULL, NULL, NULL, NULL, "9-4-generic",
};
// clang-format on

// Its two bits say "unsupported", "any", "off" or "on".
static void put_feature(Buffer *target, const char *name, uint32_t bits) {
  if (bits & 2)
    put_format(target, ":%s%c", name, bits & 1 ? '+' : '-');
}

Text amdgpu_target_in_header(Arena *arena, const Elf *elf) {
  uint32_t number = elf->flags & 0xff;
  const char *processor = number < COUNT_OF(PROCESSORS) ? PROCESSORS[number] : NULL;
  const char *system = elf->os_abi == OS_PAL ? "amdpal" : elf->os_abi == OS_MESA ? "mesa3d" : "amdhsa";
  Buffer target = {.arena = arena};
  put_format(&target, "amdgcn-amd-%s--gfx%s", system, processor ? processor : "-unknown");
  if (elf->abi_version >= ABI_OF_VERSION_4) {
    put_feature(&target, "sramecc", elf->flags >> 10);
    put_feature(&target, "xnack", elf->flags >> 8);
  }
  return buffer_text(&target);
}
