#include "target/nvidia/machine.h"

#include "target/nvidia/architectures.h"
#include "target/nvidia/figures.h"
#include "target/nvidia/register_limit.h"

// ptxas counts two registers beyond the highest that the code names.
enum { UNNAMED_REGISTERS = 2 };

static uint32_t stated_number(const Properties *properties, NvidiaFigure figure) {
  return property_number(properties, NVIDIA_FIGURE_KEYS[figure]);
}

static uint32_t first_given(uint32_t first, uint32_t second) {
  return first == NO_ID ? second : first;
}

static void read_block_and_limit(const Properties *properties, Launch *launch) {
  uint32_t exact = first_given(stated_number(properties, NVIDIA_EXACT_THREADS),
                               property_number(properties, "built.workgroup"));
  uint32_t threads = first_given(exact, stated_number(properties, NVIDIA_MOST_THREADS));
  if (threads && threads <= LARGEST_WORKGROUP) {
    launch->least_threads = exact == NO_ID ? 1 : threads;
    launch->most_threads = threads;
    launch->known.workgroup = BASIS_READ;
  }
  uint32_t limit =
      first_given(stated_number(properties, NVIDIA_LIMIT), property_number(properties, "built.maxRegisters"));
  launch->own[GROUP_LIMIT] = first_given(stated_number(properties, NVIDIA_GROUP_LIMIT), 0);
  if (limit == NO_ID || !limit || !launch->processor)
    return;
  launch->known.requests = BASIS_READ;
  explain_limit(launch, limit);
}

// Only a kernel that has no section of shared memory is sure to get none at launch.
static void read_shared(const Properties *properties, Launch *launch) {
  uint32_t shared = stated_number(properties, NVIDIA_SHARED),
           section = stated_number(properties, NVIDIA_SHARED_SECTION);
  if (shared == NO_ID && section != NO_ID)
    shared = launch->processor ? shared_in_section(launch->processor, section) : section;
  launch->lds = launch->compiled_lds = first_given(shared, 0);
  launch->known.lds = stated_number(properties, NVIDIA_NO_SHARED) == 1 ? BASIS_READ
                      : shared == NO_ID                                ? BASIS_UNKNOWN
                                                                       : BASIS_BOUND;
}

static const Lever TENSOR_MEMORY_LEVER = {
    "tensor-memory", .words = {{.to_set = "cut its tensor memory to {} columns, with smaller block sizes"}}};

// Blackwell's. A kernel takes it while it runs, so only Triton's own figure tells how much.
static OwnResource read_tensor_memory(const Properties *properties) {
  enum { COLUMNS = 512 };
  uint32_t asked = first_given(property_number(properties, "built.tensorMemory"), 0);
  return (OwnResource){&TENSOR_MEMORY_LEVER, "columns of tensor memory", asked, COLUMNS};
}

static void read_spills(Arena *arena, const Properties *properties, CodeStage stage, Stated *stated) {
  uint32_t stack =
      first_given(stated_number(properties, NVIDIA_STACK), stated_number(properties, NVIDIA_FRAME));
  uint32_t stores = stated_number(properties, NVIDIA_SPILL_STORES),
           loads = stated_number(properties, NVIDIA_SPILL_LOADS);
  Basis basis = stated_number(properties, NVIDIA_UNSEEN_CALLS) == 1 ? BASIS_BOUND : BASIS_READ;
  stated->stack_grows = stated_number(properties, NVIDIA_STACK_GROWS) == 1;
  if (stores == NO_ID && !stack && !stated->stack_grows) {
    stores = loads = 0;
    if (stage == CODE_COUNTS)
      PUSH(arena, stated->notes,
           "No recursion is assumed: these counts show an empty stack for that too. The cubin tells.");
  }
  stated->scratch = figure_of(stack, stated_number(properties, NVIDIA_STACK) == NO_ID ? basis : BASIS_READ);
  stated->spill_stores = figure_of(stores, loads == NO_ID ? BASIS_BOUND : basis);
  stated->spill_reloads = figure_of(loads, basis);
  stated->own_stores = read_figure_of(stores);
}

static void read_stated(Arena *arena, const Properties *properties, CodeStage stage, Stated *stated) {
  stated->callable = stated_number(properties, NVIDIA_KERNEL) == 0;
  stated->used[NVIDIA_GPR] = read_figure_of(stated_number(properties, NVIDIA_REGISTERS));
  read_block_and_limit(properties, &stated->launch);
  read_shared(properties, &stated->launch);
  read_spills(arena, properties, stage, stated);
  stated->own_resource = read_tensor_memory(properties);
  uint32_t shared_stores = stated_number(properties, NVIDIA_SHARED_STORES);
  if (shared_stores != NO_ID)
    PUSH(arena, stated->notes,
         format_string(arena,
                       "ptxas makes %u spill stores to shared memory (enable_smem_spilling). Its own counts "
                       "leave those out, and so do these and the pressure.",
                       shared_stores));
}

static void count_used(Arena *arena, const Properties *properties, const CallTree *code, Stated *stated) {
  (void)arena, (void)properties;
  const uint32_t *named = code->own->registers;
  if (code->own->stage == CODE_COUNTS)
    return;
  stated->used[NVIDIA_PREDICATE] = read_figure_of(named[NVIDIA_PREDICATE]);
  stated->used[NVIDIA_UNIFORM] = read_figure_of(named[NVIDIA_UNIFORM]);
  Figure *used = &stated->used[NVIDIA_GPR];
  // Under setmaxnreg the code names more than the block is launched with.
  if (!is_known(*used) && !stated->launch.own[GROUP_LIMIT])
    *used = figure_of(MIN(named[NVIDIA_GPR] + UNNAMED_REGISTERS, MOST_NVIDIA_REGISTERS), BASIS_BOUND);
  // Until it is linked, a kernel's count leaves out its callees in other sections.
  for (uint32_t i = 0; i < code->callee_count; i++)
    used->value = MAX(used->value, code->callees[i]->stated->used[NVIDIA_GPR].value);
}

static void infer_launch(const Stated *stated, RegisterUse use, bool spills, Launch *launch) {
  RegisterLimit limit = nvidia_find_limit(launch);
  if (!spills || !stops_short(limit, use.vector) || launch->own[GROUP_LIMIT])
    return;
  if (stated->launch.known.requests == BASIS_READ) {
    launch->own[GAVE_UP_UNDER] = limit.registers;
  } else {
    launch->register_request = use.vector;
    launch->own[IS_INFERRED] = true;
  }
}

static RegisterUse expect_use(const Launch *launch, const CallTree *code, RegisterLimit limit) {
  (void)launch;
  return (RegisterUse){MIN(code->own->pressure + UNNAMED_REGISTERS, limit.registers)};
}

static void add_notes(Arena *arena, const Launch *launch, const CallTree *code, RegisterUse use,
                      Notes *notes) {
  uint32_t limit = nvidia_find_limit(launch).registers;
  if (launch->own[GAVE_UP_UNDER] == limit)
    PUSH(arena, *notes,
         format_string(
             arena,
             "ptxas has given up: it uses %u of the %u registers that it may, so the number of spills says "
             "little of how far the kernel is from fitting.",
             use.vector, limit));
  if (launch->own[IS_INFERRED] && launch->known.requests != BASIS_READ && !code->own->stated->callable)
    PUSH(arena, *notes, "ptxas may also have given up below a higher limit. The cubin tells which.");
  if (launch->own[GROUP_LIMIT])
    PUSH(arena, *notes,
         format_string(arena,
                       "setmaxnreg gives each warp group a limit of its own, of up to %u registers; the "
                       "block is launched with %u.",
                       launch->own[GROUP_LIMIT], use.vector));
}

static const Gpu GPU = {
    .processors = NVIDIA_PROCESSORS,
    .words = {.wave = "warp",
              .unit = "SM",
              .workgroup = "block",
              .lds = "shared memory",
              .scratch = "local memory",
              .registers = "register",
              .request = "maxnreg",
              .request_flag = "--max-registers",
              .request_option = "maxRegisters",
              .most_request = MOST_NVIDIA_REGISTERS,
              .to_get_code =
                  {"give its cubin (nvcc -lineinfo -cubin) to the command line, with nvdisasm installed",
                   [SOURCE_TRITON] = "give Triton's cache to the command line, with nvdisasm installed"}},
    .vector_bank = NVIDIA_GPR,
    .scalar_bank = NO_ID,
    .workgroup_lever = &LAUNCH_BOUNDS_LEVER,
    .lds_lever = &SHARED_MEMORY_LEVER,
    .read_stated = read_stated,
    .find_limit = nvidia_find_limit,
    .find_waves = nvidia_find_waves,
    .registers_for_waves = nvidia_registers_for_waves,
    .most_threads = nvidia_most_threads,
    .loosen = nvidia_loosen,
    .ask_for_waves = nvidia_ask_for_waves,
    .count_used = count_used,
    .infer_launch = infer_launch,
    .expect_use = expect_use,
    .add_notes = add_notes,
};

// No triple names it, since LLVM only writes PTX for it: these registers are ptxas's, and no MIR has them.
// Uniform registers and predicates spill to general ones.
const Machine NVIDIA_MACHINE = {
    .name = "nvidia",
    .title = "NVIDIA",
    .architectures = "",
    .telltales = "",
    .barriers = "",
    .banks = {[NVIDIA_GPR] = {"gpr", "register", 3},
              [NVIDIA_PREDICATE] = {"predicate", "predicate", 1, .cheap_spills = true},
              [NVIDIA_UNIFORM] = {"uniform", "uniform register", 2, .cheap_spills = true}},
    .registers = &(const RegisterFile){0},
    .gpu = &GPU,
};
