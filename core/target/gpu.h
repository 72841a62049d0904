// All that the verdict asks of a GPU target. The verdict itself knows no machine: a new GPU is one more of
// these records, and a reader that hands it the function's properties.
//
// The names here are AMD's. On NVIDIA a wave is a warp, a workgroup a block, LDS shared memory, and scratch
// local memory; GpuWords has what people read.
#ifndef NEXTUSE_TARGET_GPU_H
#define NEXTUSE_TARGET_GPU_H

#include "target/figure.h"
#include "target/levers.h"
#include "target/processor.h"
#include "target/properties.h"
#include "target/register_file.h"

enum { LARGEST_WORKGROUP = 1024, MOST_LDS = 1 << 24, MOST_OWN_SETTINGS = 10 };

// All that a function's register limit and occupancy depend on, but for its own registers. 0 is "none".
typedef struct {
  const Processor *processor; // NULL when it is not known. No rule of `Gpu` is asked about such a launch.
  SourceLanguage language;
  uint32_t wave_size;
  uint32_t least_threads, most_threads; // In a workgroup.
  uint32_t least_waves, most_waves;     // That the compiler is asked for.
  uint32_t register_request;            // A register limit that the author set outright.
  uint32_t lds;                         // In bytes.
  uint32_t compiled_lds;                // The part of it that the compiler knew of.
  uint32_t own[MOST_OWN_SETTINGS];      // The target's own, under indexes of its choice.
  struct {
    Basis wave_size, workgroup, lds;
    // Read when the input shows all that the author asked for, so that none means none. Assumed when one is
    // inferred from the registers in use.
    Basis requests;
  } known;
} Launch;

typedef struct {
  uint32_t registers;
  uint32_t room;   // For all vector values. More than the above where a second file takes what overflows.
  uint32_t direct; // The part of `room` that instructions can compute in, without moves between files.
  Change cause;
} RegisterLimit;

// What the occupancy goes by.
typedef struct {
  uint32_t vector; // All the vector files in one figure, as Gpu's `count_vector` gives it.
  uint32_t scalar;
} RegisterUse;

typedef enum {
  LIMIT_VECTOR,
  LIMIT_SCALAR,
  LIMIT_LDS,
  LIMIT_WORKGROUP,
  LIMIT_REQUEST,
  LIMIT_HARDWARE,
  LIMIT_COUNT,
} WaveLimit;

typedef struct {
  uint32_t count;                // As the vendor's tools count them. 0 when the launch does not tell.
  uint32_t resident;             // Those of them that make up whole workgroups, and so really run.
  uint32_t allowed[LIMIT_COUNT]; // By each limit alone.
} Waves;

// At the hardware's own limit, nothing else counts as one.
static inline bool is_limited_by(const Waves *waves, WaveLimit limit) {
  if (waves->count == waves->allowed[LIMIT_HARDWARE])
    return limit == LIMIT_HARDWARE;
  return waves->allowed[limit] == waves->count;
}

// Sentences for the user, on what an answer rests on.
typedef ARRAY(const char *) Notes;

typedef enum { CODE_VIRTUAL, CODE_ALLOCATED, CODE_ASSEMBLY, CODE_COUNTS } CodeStage;

// Something else of which a workgroup can have only so much, such as NVIDIA's tensor memory.
typedef struct {
  const Lever *lever; // It cuts what is asked for, and gives the resource its name.
  const char *unit;   // "columns of tensor memory"
  uint32_t asked, allowed;
} OwnResource;

// What an input states about a function beside its code. Whatever a target leaves at zero is unknown.
typedef struct {
  Launch launch;      // Its processor, language and wave size are the verdict's to fill in.
  bool callable;      // It is called by other code, and not launched.
  bool lds_at_launch; // It is known to get LDS at launch, on top of the launch's `compiled_lds`.
  bool stack_grows;   // By recursion or alloca, so that `scratch` is only its least.
  // These include its callees'.
  Figure used[BANK_REG];
  Figure reserved; // The vector registers that the hardware sets aside for it, where that may be more.
  Figure scratch;  // In bytes.
  Figure spill_stores, spill_reloads; // Registers, to and from scratch. A bound of 1 says only "some".
  Figure waves;
  // The compiler's count of its own spill stores, to scratch or to other vector registers. Code that shows
  // fewer has lost lines.
  Figure own_stores;
  OwnResource own_resource;
  bool outdated; // The input's figures disagree with each other, or with its code.
  Notes notes;
} Stated;

// What one function's own code shows of its registers.
typedef struct {
  CodeStage stage;
  uint32_t pressure; // Of all the vector files at one instruction, spilled values included.
  // After allocation the highest of each file, plus one. Before it, what is live at the peak.
  uint32_t registers[BANK_REG];
  bool calls;
  bool calls_by_convention; // Some call keeps just what the convention says, whatever its callee does.
  uint32_t across_calls;    // The most vector registers that are live across one call.
  const Stated *stated;
} CodeUse;

// A function and all that it calls, in turn.
typedef struct {
  const CodeUse *own;
  const CodeUse *const *callees;
  uint32_t callee_count;
  bool incomplete; // Some call is indirect, or to a function that the input lacks.
} CallTree;

// A lever that may lower the pressure, for reasons of the target's own.
typedef struct {
  Change change;
  SourceLanguage language;
  const char *opcodes; // It is offered only for code that has one of these in a loop. For is_listed.
  const char *key;     // The property that shows its value, so that it is not offered twice.
} OwnTry;

typedef struct {
  const char *wave;      // "wave"
  const char *unit;      // "SIMD"
  const char *workgroup; // "workgroup"
  const char *lds;       // "LDS"
  const char *scratch;   // "scratch"
  const char *registers; // All the vector files together: "vector register"
  // Spills that stay in registers, on a target that has them: "VGPRs to AGPRs".
  const char *to_second_file, *to_lanes;
  // What `known.requests` is about: "waves-per-eu". The flag and the option that tell it, and its highest
  // value.
  const char *request, *request_flag, *request_option;
  uint32_t most_request;
  const char *to_get_code[SOURCE_COUNT]; // For an input of counts alone: "give its assembly: …"
} GpuWords;

// What the compiler says of its spills beside the code, by the keys of the properties. Each may be NULL.
typedef struct {
  const char *marks_spills;      // A compiler that prints this also marks each spill in the code.
  const char *stores;            // Its count of spill stores of vector registers.
  const char *lane_stores;       // And of scalar ones, to the lanes of a vector register.
  const char *kernel_convention; // No key: the calling convention of code that has no caller to save for.
} SpillSigns;

typedef struct Gpu {
  const Processor *processors;
  GpuWords words;
  SpillSigns spill_signs;
  Bank vector_bank;           // The first vector file.
  Bank scalar_bank;           // RegisterUse's `scalar`, or NO_ID.
  uint32_t assumed_workgroup; // Where none is known. With 0, the occupancy is then unknown.
  const Lever *workgroup_lever, *lds_lever;
  const OwnTry *own_tries; // It ends in one without a lever. May be NULL.

  // The properties start with those of the build, such as Triton's options: docs/api.md lists their keys.
  // The launch has its processor, if that is known, its language and its wave size.
  void (*read_stated)(Arena *arena, const Properties *properties, CodeStage stage, Stated *stated);

  RegisterLimit (*find_limit)(const Launch *launch);
  Waves (*find_waves)(const Launch *launch, RegisterUse use);
  // The most vector registers that still give so many waves.
  uint32_t (*registers_for_waves)(const Launch *launch, uint32_t waves);
  // The largest workgroup that can be launched with so many vector registers.
  uint32_t (*most_threads)(const Launch *launch, uint32_t registers);
  // Takes the least step against the cause of the limit that is worth taking, and says what it did. It has no
  // lever when there is no step to take.
  Change (*loosen)(Launch *launch, const Lever *cause);
  // As if the author asked the compiler for so many waves; 0 for none.
  Change (*ask_for_waves)(Launch *launch, uint32_t waves);

  // The rest may be NULL. They are for targets with several vector files, or whose compiled code does not
  // show all of its settings.

  // Without it, the first vector file is the only one.
  uint32_t (*count_vector)(const Launch *launch, const uint32_t registers[BANK_REG]);
  // The most of the first file that fit a wave's share of the registers, beside these of the others.
  uint32_t (*room_in_share)(const Launch *launch, uint32_t share, const uint32_t registers[BANK_REG]);
  // Lowers each file's figure to a part of the share.
  void (*divide_share)(const Launch *launch, uint32_t share, uint32_t registers[BANK_REG]);
  // For compiled code: settles `used` from the properties and the code. Without it, `used` is what
  // `read_stated` gave, or else the highest registers in the code.
  void (*count_used)(Arena *arena, const Properties *properties, const CallTree *code, Stated *stated);
  // For compiled code: adds to the launch what the author must have set, to get these figures.
  void (*infer_launch)(const Stated *stated, RegisterUse use, bool spills, Launch *launch);
  // The least that the allocator is likely to use. Without it, that is the pressure.
  RegisterUse (*expect_use)(const Launch *launch, const CallTree *code, RegisterLimit limit);
  // For allocated MIR: the registers that a later pass may still move spills into.
  uint32_t (*spare_registers)(const Launch *launch, const Stated *stated, RegisterLimit limit);
  // Adds what the user should know of a finished verdict.
  void (*add_notes)(Arena *arena, const Launch *launch, const CallTree *code, RegisterUse use, Notes *notes);
} Gpu;

static inline uint32_t count_vector(const Gpu *gpu, const Launch *launch,
                                    const uint32_t registers[BANK_REG]) {
  return gpu->count_vector ? gpu->count_vector(launch, registers) : registers[gpu->vector_bank];
}

// An allocator that spills leaves a few registers unused at most, where wide values do not fit. So code that
// stops short of a limit and spills had a lower one, or its compiler gave up.
static inline bool stops_short(RegisterLimit limit, uint32_t registers) {
  enum { MOST_LEFT_UNUSED = 7 };
  return registers + MOST_LEFT_UNUSED < limit.registers;
}

#endif
