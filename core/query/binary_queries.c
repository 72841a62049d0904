// The query for a session that was opened on the bytes of one code object.
#include "query/request.h"
#include "read/binary/amdgpu.h"
#include "read/binary/cubin.h"
#include "support/symbols.h"
#include "write/json/json.h"

static const struct {
  uint16_t machine;
  const char *vendor;
  CodeObjectReader *read;
} READERS[] = {
    {ELF_MACHINE_AMDGPU, "amd", read_amdgpu_object},
    {ELF_MACHINE_CUDA, "nvidia", read_cubin},
};

static void json_code_object(Json answer, const CodeObject *object, const char *asked) {
  json_text(answer, "target", object->target);
  json_bool(answer, "isIndivisible", object->is_indivisible);
  Json functions = json_array(answer, "functions");
  for (Id i = 0; i < object->functions.count; i++) {
    const ObjectFunction *function = &object->functions.items[i];
    Json item = json_object(functions, NULL);
    json_text(item, "name", function->name);
    json_id(item, "symbol", function->symbol);
    json_bool(item, "isKernel", function->is_kernel);
    json_bool(item, "needsCode", function->needs_code);
    json_bool(item, "isAsked", asked && is_function_given(answer.arena, function->name, asked));
  }
  json_text(answer, "figures", buffer_text(&object->figures));
}

// Gives NULL, or what is wrong.
static const char *describe_code_object(Request *request, Json answer) {
  Elf elf;
  const char *fault = read_elf(request->arena, session_text(request->session), &elf);
  for (size_t i = 0; !fault && i < COUNT_OF(READERS); i++) {
    if (READERS[i].machine != elf.machine)
      continue;
    CodeObject object = {.figures = {.arena = request->arena}};
    fault = READERS[i].read(request->arena, &elf, &object);
    json_string(answer, "vendor", READERS[i].vendor);
    if (!fault)
      json_code_object(answer, &object, argument_string(request, "function"));
    return fault;
  }
  return fault ? fault : "it is for no GPU that we know";
}

// A fault is part of the answer, since only the host knows where in its file the code object lies.
static void answer_code_object(Request *request) {
  Json answer = json_new_object(request->arena);
  json_string(answer, "fault", describe_code_object(request, answer));
  put_json(request->out, answer);
}

const Query BINARY_QUERIES[] = {
    {"code-object", answer_code_object, {PARAMETERS({"function", PARAMETER_TEXT})}},
    {0},
};
