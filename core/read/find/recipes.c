#include "read/find/recipes.h"

#include "support/buffer.h"
#include "support/scan.h"
#include "target/machines.h"

// In a command, {triple}, {cpu} and {mattr} stand for values. A word whose value is unknown and not
// needed is left out, and so is one that starts with "?" when the machine is no GPU.
#define LLC "llc -mtriple={triple} -mcpu={cpu} -mattr={mattr} "
#define CLANG "clang --target={triple} ?-mcpu={cpu} ?-nogpulib -O2 -S -mllvm -stop-before=machine-scheduler "

static const char STOP_EARLY[] = "have the compiler stop early and write MIR";
static const char BEFORE_ALLOCATION[] = "have the compiler stop before it allocates registers and write MIR, "
                                        "with your own options for the target added";

static const Suggestion SUGGESTIONS[] = {
    [FROM_IR] = {"make MIR from the IR with llc", LLC "-stop-after=finalize-isel kernel.ll -o kernel.mir"},
    [FROM_SCALABLE_IR] = {"make MIR from the IR with llc",
                          LLC "-stop-after=finalize-isel kernel.ll -o kernel.mir"},
    [FROM_TRITON_IR] =
        {"give the .amdgcn file beside it, which is what runs. llc makes MIR from this IR, but it is "
         "another compiler than Triton's, and often spills differently",
         LLC "-stop-after=machine-scheduler kernel.llir -o kernel.mir"},
    [FROM_REPORT] = {"give the MIR that it is about, or make that again",
                     LLC "-stop-before=machine-scheduler kernel.ll -o kernel.mir"},
    [FROM_BUILD] = {STOP_EARLY, CLANG "kernel.c -o kernel.mir"},
    [FROM_CPU_IR] = {"make MIR from the IR that it was compiled from",
                     LLC "-stop-before=greedy kernel.ll -o kernel.mir"},
    [FROM_CPU_CODE] = {BEFORE_ALLOCATION, "clang -O2 -S -mllvm -stop-before=greedy kernel.c -o kernel.mir"},
    [FROM_CPU_C] = {BEFORE_ALLOCATION, "clang -O2 -S -mllvm -stop-before=greedy kernel.c -o kernel.mir"},
    [FROM_CPU_CXX] = {BEFORE_ALLOCATION, "clang -O2 -S -mllvm -stop-before=greedy kernel.cpp -o kernel.mir"},
    [FROM_CPU_RUST] = {BEFORE_ALLOCATION, "rustc -O --crate-type=lib --emit=asm -C codegen-units=1 -C "
                                          "llvm-args=-stop-before=greedy kernel.rs -o kernel.mir"},
    [FROM_OPENCL] = {STOP_EARLY, CLANG "kernel.cl -o kernel.mir"},
    [FROM_HIP] =
        {"compile it to assembly, and give that",
         "hipcc --offload-arch={cpu} --cuda-device-only -O3 -gline-tables-only -S kernel.hip -o kernel.s"},
    [FROM_CUDA] = {"compile it to a cubin, and give that",
                   "nvcc -arch={cpu} -O3 -lineinfo -cubin kernel.cu -o kernel.cubin"},
    [FROM_PTX] = {"compile it to a cubin, and give that",
                  "ptxas -arch={cpu} -lineinfo kernel.ptx -o kernel.cubin"},
    [FROM_C] = {STOP_EARLY, CLANG "kernel.c -o kernel.mir"},
    [FROM_CXX] = {STOP_EARLY, CLANG "kernel.cpp -o kernel.mir"},
    [FROM_TRITON] = {"run your program, and give the kernel's .amdgcn or .cubin file from Triton's cache, or "
                     "the whole folder",
                     "TRITON_CACHE_DIR=cache python <PROGRAM>.py && nextuse cache"},
    [FROM_CODE_OBJECT] =
        {"the command line reads it as it is. Anywhere else, give its disassembly with its notes",
         "(llvm-objdump -d -l kernel.hsaco && llvm-readelf --notes kernel.hsaco) > kernel.s"},
    [FROM_BUNDLE] = {"take a code object out of it, or have the command line do so", "nextuse <FILE>"},
    [FROM_KERNEL_PACK] = {"give the library or the code objects that it was packed from"},
    [FROM_PROFILE] = {"give the CSV file of a kernel trace or of counters, as rocprof wrote it",
                      "rocprofv3 --kernel-trace --output-format csv -- <PROGRAM>"},
    [FROM_OTHER_COMPILER] = {"only what LLVM and NVIDIA's compiler write is read"},
    [FROM_UNKNOWN] = {"give MIR, a GPU kernel's assembly, or the compiler's remarks on its registers"},
};

static void put_word(Buffer *out, Text word, const Hints *hints) {
  Text before = take_until(&word, '{');
  Text value = text_is(word, "{triple}") ? hints->triple : text_is(word, "{cpu}") ? hints->cpu : hints->mattr;
  if (word.length && !value.length)
    return;
  put(out, out->length ? " " : "");
  put_text(out, before);
  put_text(out, word.length ? value : word);
}

// Hints hold nothing that a shell would act on, so the command needs no quoting.
Suggestion suggest(Arena *arena, Recipe recipe, Hints hints) {
  if (!SUGGESTIONS[recipe].command)
    return SUGGESTIONS[recipe];
  bool is_gpu_source = recipe == FROM_OPENCL || recipe == FROM_HIP;
  if (!hints.triple.length && (is_gpu_source || text_starts_with(hints.cpu, "gfx")))
    hints.triple = text_of("amdgcn-amd-amdhsa");
  bool is_gpu = recipe == FROM_HIP || has_waves(machine_of_triple(hints.triple));
  if ((recipe == FROM_CUDA || recipe == FROM_PTX) && !hints.cpu.length)
    hints.cpu = text_of("<ARCH>");
  if (is_gpu && !hints.cpu.length)
    hints.cpu = text_of("<CPU>");
  if (recipe == FROM_SCALABLE_IR && !hints.mattr.length)
    hints.mattr = text_of("<FEATURES>");
  if (recipe == FROM_SCALABLE_IR && !hints.triple.length)
    hints.triple = text_of("<TRIPLE>");

  Buffer command = {.arena = arena}, advice = {.arena = arena};
  for (Text words = text_of(SUGGESTIONS[recipe].command); words.length; skip_blanks(&words)) {
    Text word = take_while(&words, is_not_blank);
    if (!eat_char(&word, '?') || is_gpu)
      put_word(&command, word, &hints);
  }
  put(&advice, SUGGESTIONS[recipe].advice);
  static const char GAPS[][2][40] = {{"<TRIPLE>", "target, such as riscv64"},
                                     {"<CPU>", "GPU's name, such as gfx942"},
                                     {"<ARCH>", "GPU's architecture, such as sm_90"},
                                     {"<FEATURES>", "vector extension, such as +v or +sve"}};
  for (size_t i = 0; i < COUNT_OF(GAPS); i++)
    if (text_find(buffer_text(&command), GAPS[i][0]))
      put_format(&advice, ". For %s, put your %s", GAPS[i][0], GAPS[i][1]);
  return (Suggestion){buffer_string(&advice), buffer_string(&command)};
}
