// What the descriptions of CPUs are made of. Their registers have regular names, so each is a few
// rules. Capitals, as in old dumps, make no difference.
#ifndef NEXTUSE_TARGET_CPU_RULES_H
#define NEXTUSE_TARGET_CPU_RULES_H

#include "support/scan.h"
#include "target/machine.h"

// All CPUs number their banks alike, so that code for one can be compared with code for another.
enum { CPU_GPR, CPU_FPR, CPU_VECTOR, CPU_PREDICATE };
#define GPR_BANK [CPU_GPR] = {"gpr", "general register", 3}
#define FPR_BANK [CPU_FPR] = {"fpr", "floating-point register", 2}
#define VECTOR_BANK [CPU_VECTOR] = {"vector", "vector register", 4}
#define PREDICATE_BANK [CPU_PREDICATE] = {"predicate", "predicate register", 1}

// The registers from `first` to `last`.
#define REGISTERS(first, last) ((RegisterSet)(((uint64_t)2 << (last)) - ((uint64_t)1 << (first))))
#define REGISTER(number) REGISTERS(number, number)

typedef struct {
  char letters[128]; // A longer name is cut. Its start says all that matters.
} NameSpace;

Text lower_case(Text name, NameSpace *space);

// The first rule that fits counts. A list of them ends in one without names.
typedef struct {
  const char *names; // For is_listed.
  Bank bank;
  uint32_t members, member_bits; // No bits for a bank of GlobalISel.
  uint32_t lanes;                // Of a single register that has parts.
  RegisterSet implied;
} ClassRule;

RegisterClass class_by_rules(const ClassRule *rules, Text name);

// A list of them ends in one without a pattern.
typedef struct {
  // A name with "#" for a number below `count`, or several names that stand for 0, 1 and so on.
  const char *pattern;
  uint32_t count;
  Bank bank;
  uint32_t bits;
  uint32_t lanes;
  uint32_t first;   // The machine's register that the number 0 stands for.
  uint32_t members; // Of a group.
  uint32_t scale;   // How many registers further each number is, if that is not 1.
  const char *stem; // Names the members of a group, or of a tuple of such registers.
} NameRule;

// A tuple is the names of its members, joined by "_".
PhysicalRange physical_by_rules(const NameRule *rules, Text name);

// What a subregister is when nothing says more: a part of all the lanes.
Subregister some_part_of(const RegisterClass *of);
// Whether the last word on this feature turns it on.
bool has_feature(const Subtarget *subtarget, const char *name);
// Those of the features "+reserve-x9" and the like, for the stem "reserve-x".
RegisterSet reserved_by_features(const Subtarget *subtarget, const char *stem);
// These give the register itself if the function uses it so, and otherwise none.
RegisterSet as_frame_pointer(const Subtarget *subtarget, RegisterSet reg);
RegisterSet as_base_pointer(const Subtarget *subtarget, RegisterSet reg);

#endif
