// Says what a text is when it is not MIR, and how to get MIR from there.
#include "read/find/finder.h"
#include "target/machines.h"

// What a text is shows near its start.
enum { MOST_BYTES_SEARCHED = 1 << 20 };

typedef enum {
  FROM_IR,
  FROM_LISTING,
  FROM_OPENCL,
  FROM_HIP,
  FROM_C,
  FROM_CXX,
  FROM_TRITON,
  FROM_BUILD
} Recipe;

typedef struct {
  const char *signs; // Any of these, with "|" between them. A "^" stands for the start of a line.
  const char *what;
  Recipe recipe;
} Kind;

static const char IR[] = "LLVM IR, not Machine IR", LOG[] = "a build or test log with no machine code in it";

// The first that fits is taken, so a kind comes before those that it may quote.
static const Kind KINDS[] = {
    {"^target triple|^target datalayout|^; ModuleID|^; RUN:|^entry:", IR, FROM_IR},
    {"-Rpass-analysis=kernel-resource-usage|VGPRs Spill:|remark: Function Name:|^--- !Analysis",
     "a list of resource-usage remarks, which give totals but no code", FROM_HIP},
    {"Cannot select:|^SelectionDAG has |selection DAG:|: ch = |,ch = |= EntryToken|: i32 = |: i64 = |: f32 "
     "= ",
     "a SelectionDAG dump, from before there is MIR", FROM_IR},
    {":%[0-9]+]]", "FileCheck's patterns for MIR, not the MIR itself", FROM_IR},
    {"^tt.func|^func.func|^llvm.func|^gpu.func|^module attributes|^#blocked", "MLIR, not Machine IR",
     FROM_TRITON},
    {"^define |^declare |= getelementptr |= load |^br label "
     "|^br i1 |= phi |^ret void|^ret i|^ret float|^store |= icmp |= fmul |= fadd |= add i|= add nsw |= call "
     "|= tail call ",
     IR, FROM_IR},
    {"^.text|^.globl|^.section|^.amdgcn_target|^.amdhsa_|^.LBB|^.p2align|^.target sm_|^s_endpgm|^s_waitcnt|"
     "^s_load_|^s_mov_b|^v_mov_b32|^v_add_|_f32 v|_e32 v|^global_load_|^global_store_|"
     "Disassembly of section|word ptr [|^movq|^movl|^retq|^pushq|^ldr|^addi|%bb.0:",
     "assembly, in which the registers are already allocated", FROM_BUILD},
    {"@triton.jit|^import triton", "Triton source code", FROM_TRITON},
    {"^ninja: |^make: |^make[|^FAILED:|^FAIL: |^Failed Tests|] Building |^CMake |: error: |: warning: |^LLVM "
     "ERROR|^Stack dump:",
     LOG, FROM_BUILD},
    {"__global__|__device__|hip_runtime|threadIdx", "HIP or CUDA source code", FROM_HIP},
    {"__kernel|kernel void|get_global_id|__global |global const |global int|global float",
     "OpenCL source code", FROM_OPENCL},
    {"^template|^namespace |std::|^class ", "C++ source code", FROM_CXX},
    {"^#include|^#define|^typedef |^void |^int |^static |^float |^double |^unsigned |^return |^for (",
     "C source code", FROM_C},
    {"error: |warning: ", LOG, FROM_BUILD},
};

static bool starts_line(Text text, const char *at) {
  while (at > text.start && (is_blank(at[-1]) || at[-1] == '>' || at[-1] == '+'))
    at--;
  return at == text.start || at[-1] == '\n';
}

// The earliest of the signs in the text, or NULL.
static const char *find_sign(Arena *arena, Text text, const char *signs) {
  const char *first = NULL;
  for (Text list = text_of(signs); list.length; eat_char(&list, '|')) {
    bool anchored = eat_char(&list, '^');
    const char *sign = text_to_string(arena, take_until(&list, '|')), *at;
    Text rest = text;
    while ((at = text_find(rest, sign)) && anchored && !starts_line(text, at))
      rest = text_between(at + 1, text_end(text));
    if (at && (!first || at < first))
      first = at;
  }
  return first;
}

static void put_option(Buffer *out, const char *option, Text value) {
  if (value.length)
    put_format(out, " %s%.*s", option, TEXT_ARGS(value));
}

static void put_clang_command(Buffer *out, Hints hints, Recipe recipe) {
  put(out, "clang");
  put_option(out, "--target=", hints.triple);
  if (machine_of_triple(hints.triple)->has_waves) {
    put_option(out, "-mcpu=", hints.cpu);
    put(out, " -nogpulib");
  }
  put(out, " -O2 -S -mllvm -stop-before=machine-scheduler kernel.");
  put(out, recipe == FROM_OPENCL ? "cl" : recipe == FROM_CXX ? "cpp" : "c");
}

// Hints hold nothing that a shell would act on, so the command needs no quoting.
static const char *command_for(Arena *arena, Recipe recipe, Hints hints) {
  Buffer out = {.arena = arena};
  bool is_gpu_source = recipe == FROM_OPENCL || recipe == FROM_HIP;
  if (!hints.triple.length && (is_gpu_source || text_starts_with(hints.cpu, "gfx")))
    hints.triple = text_of("amdgcn-amd-amdhsa");
  if (!hints.cpu.length && is_gpu_source)
    hints.cpu = text_of("gfx942");
  if (recipe == FROM_HIP) {
    put(&out, "hipcc");
    put_option(&out, "--offload-arch=", hints.cpu);
    put(&out, " --cuda-device-only -O3 -S -mllvm -stop-before=machine-scheduler kernel.hip");
  } else if (recipe == FROM_OPENCL || recipe == FROM_C || recipe == FROM_CXX) {
    put_clang_command(&out, hints, recipe);
  } else {
    put(&out, "llc");
    put_option(&out, "-mtriple=", hints.triple);
    put_option(&out, "-mcpu=", hints.cpu);
    put(&out, recipe == FROM_LISTING ? " -stop-before=machine-scheduler" : " -stop-after=finalize-isel");
    put(&out, recipe == FROM_TRITON ? " kernel.llir" : " kernel.ll");
  }
  put(&out, " -o kernel.mir");
  return buffer_string(&out);
}

static const char *advice_for(Recipe recipe) {
  switch (recipe) {
  case FROM_TRITON:
    return "take the kernel's .llir file from Triton's cache, and make MIR from it";
  case FROM_BUILD:
    return "compile the source with -S -emit-llvm, and make MIR from that IR";
  case FROM_LISTING:
    return "give the .mir file that it was made from, or make that again";
  case FROM_IR:
    return "make MIR from the IR with llc";
  default:
    return "have the compiler stop early and write MIR";
  }
}

static Kind identify(const Finder *finder, Text text, const char **at) {
  if (finder->saw_pressure_listing) {
    *at = find_sign(finder->arena, text, "Live-in:|SGPR ");
    return (Kind){"", "LLVM's register pressure listing (amdgpu-print-rp), not MIR", FROM_LISTING};
  }
  if (text_starts_with(text, "BC") && !is_word_char(char_at(text, 2)) && text_has(text, '\0'))
    return (Kind){"", "LLVM bitcode, not Machine IR", FROM_IR};
  if (text_has(text, '\0'))
    return (Kind){"", "binary data, or UTF-16 without a byte-order mark, and MIR is plain text", FROM_IR};
  if ((*at = find_sign(finder->arena, text, "^body:|# Machine code for function ")))
    return (Kind){"", "a machine function with no blocks, as before instruction selection", FROM_IR};
  for (size_t i = 0; i < COUNT_OF(KINDS); i++)
    if ((*at = find_sign(finder->arena, text, KINDS[i].signs)))
      return KINDS[i];
  return (Kind){"", NULL, FROM_IR};
}

void diagnose_not_mir(const Finder *finder, Diagnostics *diagnostics) {
  Text text = {finder->source->text.start, MIN(finder->source->text.length, MOST_BYTES_SEARCHED)};
  const char *at = NULL;
  Kind kind = identify(finder, text, &at);
  Hints hints = {0};
  gather_hints(&hints, text);
  if (!hints.triple.length &&
      (finder->saw_pressure_listing ||
       find_sign(finder->arena, text,
                 "s_endpgm|_e32 v|_f32 v|v_mov_b32|s_load_|s_waitcnt|amdgcn|amdgpu_|AMDGPU")))
    hints.triple = text_of("amdgcn-amd-amdhsa");

  bool empty = strspn(text.start, " \t\r\n") == finder->source->text.length;
  Place place = at ? place_in_source(finder->source, at) : (Place){0};
  NuDiagnostic *error =
      kind.what ? diagnose(diagnostics, NU_ERROR, place, "this is %s; %s", kind.what, advice_for(kind.recipe))
                : diagnose(diagnostics, NU_ERROR, place, "%s; to get Machine IR (MIR), run llc on LLVM IR",
                           empty ? "the input is empty"
                                 : "there is no function, block or instruction of MIR in this text");
  error->command = command_for(diagnostics->arena, kind.recipe, hints);
}
