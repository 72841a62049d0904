#include "write/json/outline.h"

#include "analysis/extents.h"
#include "analysis/peaks.h"
#include "write/json/facts.h"
#include "write/json/stream.h"

void json_function_size(Json parent, const Flow *flow) {
  json_integer(parent, "blockCount", flow->function->blocks.count);
  json_integer(parent, "rowCount", flow->rows.list.count);
  json_peaks(parent, flow);
  json_bank_list(parent, "shownBanks", flow_machine(flow), shown_banks(flow));
}

static void json_head(Json head, const LoadedFunction *loaded, const Model *model) {
  const Function *function = loaded->function;
  json_function_name(head, function->name);
  json_text_or_null(head, "pass", function->pass);
  json_bool(head, "ssa", is_ssa(function));
  json_text_or_null(head, "target", function->target);
  json_text_or_null(head, "cpu", function->cpu);
  json_string(head, "model", model_name(model->kind));
  if (loaded->not_for_llvm.reason) {
    Json violation = json_object(head, "notForLlvm");
    json_integer(violation, "line", loaded->not_for_llvm.position.line);
    json_string(violation, "reason", loaded->not_for_llvm.reason);
  } else {
    json_null(head, "notForLlvm");
  }
  Json banks = json_array(head, "banks");
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (loaded->flow->pressure.has_bank[bank])
      json_string(banks, NULL, bank_name(function->machine, bank));
  json_function_size(head, loaded->flow);
}

static void json_block(Json item, const Flow *flow, Id id) {
  const Block *block = &flow->function->blocks.items[id];
  Id first = flow->rows.block_starts[id], end = flow->rows.block_starts[id + 1];
  json_block_name(item, "name", flow->function, id);
  json_text(item, "label", block->label);
  json_integer(item, "line", block->position.line);
  json_integer(item, "firstRow", first);
  json_integer(item, "rowCount", end - first);
  json_ids(item, "successors", block->successors);
  json_id(item, "dominator", flow->dominators.immediate[id]);
  json_id(item, "loop", flow->loops.of_block[id]);
  json_integer(item, "loopDepth", block_loop_depth(&flow->loops, id));
  json_bool(item, "reachable", is_reachable(&flow->order, id));
  BlockPeaks peaks = block_peaks(flow, id);
  json_by_bank(item, "need", flow, peaks.need);
}

static void json_loop(Json item, const Loop *loop) {
  json_integer(item, "header", loop->header);
  json_id(item, "parent", loop->parent);
  json_integer(item, "depth", loop->depth);
}

static void json_register(Json item, const Flow *flow, const Register *reg, Extent extent) {
  json_text(item, "name", reg->name);
  json_text_or_null(item, "class", reg->class_name);
  json_string(item, "bank", bank_name(flow_machine(flow), reg->bank));
  json_id(item, "bits", reg->bits ? reg->bits : NO_ID);
  json_id(item, "firstRow", extent.first);
  json_id(item, "lastRow", extent.last);
}

void put_outline(Buffer *out, const LoadedFunction *loaded, const Model *model,
                 const Diagnostics *diagnostics) {
  const Flow *flow = loaded->flow;
  JsonStream stream = json_stream(out);
  Json head = stream_object(&stream, NULL);
  json_head(head, loaded, model);
  json_diagnostics(head, diagnostics);
  stream_array(&stream, "blocks");
  for (Id block = 0; block < flow->function->blocks.count; block++)
    json_block(json_object(stream_next(&stream), NULL), flow, block);
  stream_close(&stream);
  stream_array(&stream, "loops");
  for (Id loop = 0; loop < flow->loops.list.count; loop++)
    json_loop(json_object(stream_next(&stream), NULL), &flow->loops.list.items[loop]);
  stream_close(&stream);
  stream_array(&stream, "registers");
  const Extent *extents = find_extents(out->arena, flow);
  for (Id reg = 0; reg < flow->function->registers.count; reg++)
    json_register(json_object(stream_next(&stream), NULL), flow, &flow->function->registers.items[reg],
                  extents[reg]);
  stream_close(&stream);
  stream_close(&stream);
}

static void stream_counts_by_bank(JsonStream *stream, const Flow *flow, bool need) {
  stream_object(stream, need ? "need" : "pressure");
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    if (!flow->pressure.has_bank[bank])
      continue;
    stream_array(stream, bank_name(flow_machine(flow), bank));
    for (Id row = 0; row < flow->rows.list.count; row++) {
      const RowPressure *counts = &flow->pressure.of_row[row];
      json_integer(stream_next(stream), NULL, need ? counts->need[bank] : counts->pressure[bank]);
    }
    stream_close(stream);
  }
  stream_close(stream);
}

void put_profile(Buffer *out, const Flow *flow) {
  JsonStream stream = json_stream(out);
  stream_object(&stream, NULL);
  stream_array(&stream, "lines");
  for (Id row = 0; row < flow->rows.list.count; row++)
    json_integer(stream_next(&stream), NULL, flow_row_instruction(flow, row)->position.line);
  stream_close(&stream);
  stream_counts_by_bank(&stream, flow, false);
  stream_counts_by_bank(&stream, flow, true);
  stream_close(&stream);
}
