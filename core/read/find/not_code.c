#include "read/find/not_code.h"

#include "read/counts/nvidia/figures.h"
#include "read/find/recipes.h"

// What a text is shows near its start.
enum { MOST_BYTES_SEARCHED = 1 << 20 };

typedef struct {
  const char *signs; // Any of these, with "|" between them. A "^" stands for the start of a line.
  const char *what;
  Recipe recipe;
} Kind;

static const char IR[] = "LLVM IR, not Machine IR", LOG[] = "a build or test log with no machine code in it";

// The first that fits is taken, so a kind comes before those that it may quote.
static const char CPU_ASSEMBLY[] = "assembly for a CPU, of which only MIR is read",
                  CPU_DISASSEMBLY[] = "a disassembly for a CPU, of which only MIR is read";

static const Kind KINDS[] = {
    {"SHADER STATS|Subgroups per SIMD|^Spilled VGPRs:|^shader: MESA_SHADER|shader-db|ACO shader stage",
     "the output of Mesa's shader compiler", FROM_OTHER_COMPILER},
    {" compiled SIMD|regs and spilled around|^//.kernel |^//.spill size|^//.platform |M0) ",
     "the output of Intel's GPU compiler", FROM_OTHER_COMPILER},
    {"air64-apple|applegpu| device_load | device_store | get_sr | stack_store | stack_load ",
     "code for Apple's GPUs", FROM_OTHER_COMPILER},
    {"VGPR_Count|Arch_VGPR|arch_vgpr|Kernel_Name|KernelName",
     "a profiler's table, but no row of it has a kernel's figures between commas", FROM_PROFILE},
    {"^.elftype|^.headerflags|^code for sm_|^Fatbin elf code", "NVIDIA's disassembly with no function in it",
     FROM_CUDA},
    {"^.target sm_|^.visible .entry|^.reg .|^ld.param.|^ld.global.|^st.global.",
     "PTX, which has no registers to count until ptxas allocates them", FROM_PTX},
    {"SGPR  VGPR|^Live-in:", "LLVM's register pressure listing (amdgpu-print-rp), not MIR", FROM_REPORT},
    {"*** Register pressure info|Max pressure is |^Live registers with ",
     "LLVM's register pressure report, which quotes only some instructions", FROM_REPORT},
    {"* MI Scheduling *|^# preds left|^RegionInstrs:",
     "a log of the machine scheduler with no final schedule in it", FROM_REPORT},
    {"^body:|# Machine code for function ",
     "a machine function with no blocks, as before instruction selection", FROM_IR},
    {"^; ModuleID = 'LLVMDialectModule'|^source_filename = \"LLVMDialectModule\"",
     "Triton's LLVM IR, not machine code", FROM_TRITON_IR},
    {"^target triple|^target datalayout|^; ModuleID|^; RUN:|^entry:", IR, FROM_IR},
    {"-Rpass-analysis=kernel-resource-usage|VGPRs Spill:|remark: Function Name:|^--- !Analysis",
     "a list of remarks with no figures of a kernel in it", FROM_HIP},
    {"Cannot select:|^SelectionDAG has |selection DAG:|: ch = |,ch = |= EntryToken|: i32 = |: i64 = |: f32 "
     "= ",
     "a SelectionDAG dump, from before there is MIR", FROM_IR},
    {":%[0-9]+]]", "FileCheck's patterns for MIR, not the MIR itself", FROM_IR},
    {"^tt.func|^func.func|^llvm.func|^gpu.func|^module attributes|^#blocked", "MLIR, not machine code",
     FROM_TRITON},
    {"^define |^declare |= getelementptr |= load |^br label "
     "|^br i1 |= phi |^ret void|^ret i|^ret float|^store |= icmp |= fmul |= fadd |= add i|= add nsw |= call "
     "|= tail call ",
     IR, FROM_IR},
    {"^.amdgcn_target|^.amdhsa_|file format elf64-amdgpu", "AMDGPU assembly with no kernel in it", FROM_HIP},
    {"Disassembly of section|Dump of assembler code|file format elf", CPU_DISASSEMBLY, FROM_CPU_CODE},
    {"^.text|^.globl|^.section|^.LBB|^.p2align|word ptr [|^retq|%bb.0:", CPU_ASSEMBLY, FROM_CPU_CODE},
    {"@triton.jit|^import triton", "Triton source code", FROM_TRITON},
    {"^ninja: |^make: |^make[|^FAILED:|^FAIL: |^Failed Tests|] Building |^CMake |: error: |: warning: |^LLVM "
     "ERROR|^Stack dump:",
     LOG, FROM_BUILD},
    {"<cuda_|<cuda.h>|cudaMalloc|cudaStream_t|__syncwarp|_sync(0x|nvcuda::", "CUDA source code", FROM_CUDA},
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

static bool is_address_char(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f') || c == 'x' || c == ':';
}

// Eats what a disassembler or a debugger puts before an instruction: "0x4f20 <+8>: 48 89 e5".
static bool eat_address(Text *line) {
  const char *start = line->start;
  for (Text rest = *line;; *line = rest) {
    Text word = take_while(&rest, is_not_blank), digits = word;
    skip_blanks(&rest);
    take_while(&digits, is_address_char);
    bool is_number = word.length && !digits.length && !is_listed(word, "add adc fadd dec");
    if (!is_number && first_char(word) != '<' && !text_is(word, "=>"))
      return line->start != start;
  }
}

// A few lines have no directive to go by.
static Kind find_cpu_instruction(Text text, const char **at) {
  enum { LONGEST_OPERAND = 16 };
  for (; text.length; eat_char(&text, '\n')) {
    Text line = trim(take_until(&text, '\n'));
    bool has_address = eat_address(&line);
    Text mnemonic = take_while(&line, is_not_blank), operand = trim(take_until(&line, ','));
    if (line.length && operand.length <= LONGEST_OPERAND && !text_has(operand, ' ') && operand.length &&
        is_listed(
            mnemonic,
            "mov mov* lea* add addi* addl addq sub subq xor* cmp cmpl cmpq ld sd lw sw flw fsw ldr* str "
            "strb ldp stp fmul* fadd* fmla fmadd* vmov* vadd* vmul* vfm* vle* vse*")) {
      *at = mnemonic.start;
      return (Kind){"", has_address ? CPU_DISASSEMBLY : CPU_ASSEMBLY, FROM_CPU_CODE};
    }
  }
  return (Kind){"", NULL, FROM_UNKNOWN};
}

static Kind identify_binary(Text text) {
  if (text_starts_with(text, "KPAK"))
    return (Kind){"", "a ROCm kernel pack (.kpack), which is not read", FROM_KERNEL_PACK};
  if (text_starts_with(text, "MTLB"))
    return (Kind){"", "a Metal library, for Apple's GPUs", FROM_OTHER_COMPILER};
  if (text_starts_with(text, "BC") && !is_word_char(char_at(text, 2)))
    return (Kind){"", "LLVM bitcode, not Machine IR", FROM_IR};
  if (text_starts_with(text, "\177ELF"))
    return (Kind){"", "a binary ELF file, such as a code object", FROM_CODE_OBJECT};
  if (is_listed(text, "__CLANG_OFFLOAD_BUNDLE__* CCOB*"))
    return (Kind){"", "a binary bundle of code objects", FROM_BUNDLE};
  return (Kind){"", "binary data, or UTF-16 without a byte-order mark, and only text is read", FROM_UNKNOWN};
}

static Kind identify(Arena *arena, Text text, const char **at) {
  if (text_starts_with(text, "!<arch>"))
    return (Kind){"", "an archive of object files (ar)", FROM_BUNDLE};
  if (text_has(text, '\0'))
    return identify_binary(text);
  for (size_t i = 0; i < COUNT_OF(KINDS); i++)
    if ((*at = find_sign(arena, text, KINDS[i].signs)))
      return KINDS[i];
  return find_cpu_instruction(text, at);
}

// Assembly names its source and its compiler, and symbols show the language.
static Recipe recipe_for_cpu_code(Arena *arena, Text text) {
  if (find_sign(arena, text, "rustc version|-cgu.|.rs\"|.rs:|_ZN4core|core::"))
    return FROM_CPU_RUST;
  if (find_sign(arena, text, ".ll\""))
    return FROM_CPU_IR;
  if (find_sign(arena, text, ".cpp\"|.cc\"|.cxx\"|.cpp:|.cc:|^_Z|<_Z"))
    return FROM_CPU_CXX;
  return find_sign(arena, text, ".c\"|.c:|clang version|GCC: ") ? FROM_CPU_C : FROM_CPU_CODE;
}

void diagnose_not_code(Arena *arena, const Source *source, Diagnostics *diagnostics) {
  Text text = {source->text.start, MIN(source->text.length, MOST_BYTES_SEARCHED)};
  const char *at = NULL;
  Kind kind = identify(arena, text, &at);
  Hints hints = {0};
  gather_hints(&hints, text);
  if (!hints.triple.length && find_sign(arena, text, "VGPR|vgpr|amdgcn|amdgpu_|AMDGPU"))
    hints.triple = text_of("amdgcn-amd-amdhsa");
  if (kind.recipe == FROM_IR && text_find(text, "<vscale x ") && !text_find(text, "\"target-features\""))
    kind.recipe = FROM_SCALABLE_IR;
  if (kind.recipe == FROM_CPU_CODE)
    kind.recipe = recipe_for_cpu_code(arena, text);
  if (kind.recipe == FROM_PTX || kind.recipe == FROM_CUDA) {
    Text rest = text;
    eat_through(&rest, ".target ");
    hints.cpu = take_architecture(&rest);
  }

  Suggestion suggestion = suggest(diagnostics->arena, kind.recipe, hints);
  const char *what =
      kind.what ? format_string(arena, "this is %s", kind.what)
      : strspn(text.start, " \t\r\n") == source->text.length
          ? "the input is empty"
          : "there is no function, block or instruction of MIR, AMDGPU assembly or SASS in the input";
  diagnose(diagnostics, NU_ERROR, at ? position_in_source(source, at) : (Position){0}, "%s; %s", what,
           suggestion.advice)
      ->command = suggestion.command;
}
