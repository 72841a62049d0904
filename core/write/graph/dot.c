#include "write/graph/dot.h"

#include "write/graph/card.h"

enum { TITLE_COLUMNS = 100 };

// Graphviz limits the length of a string, so each line of a label is one.
#define NEXT_LINE "\\l\"\n      + \""

typedef struct {
  Buffer *out;
  const Flow *flow;
  Ranking ranking;
  Id index;
  uint32_t max_lines;
  Groups blocks_by_loop; // Those outside all loops are the last group.
} DotWriter;

static void put_hidden(Buffer *out, uint32_t count) {
  if (count)
    put_format(out, NEXT_LINE "      … %u more", count);
}

static void put_node(DotWriter *writer, Id block) {
  Buffer *out = writer->out;
  const Flow *flow = writer->flow;
  Card card = block_card(flow, block, writer->max_lines);
  Bank bank = leading_bank(flow);
  put_format(out, "    f%u_b%u [fillcolor=\"#ff%02x%02x\", penwidth=%d, label=\"", writer->index, block,
             255 - (unsigned)(60 * card.heat), 255 - (unsigned)(120 * card.heat), card.has_peak ? 3 : 1);
  put_card_name(out, &flow->function->blocks.items[block], SYNTAX_DOT);
  put(out, "   ");
  put_card_needs(out, flow, card.peaks.need);
  put_hidden(out, card.hidden_above);
  for (Id row = card.first_row; row < card.end_row; row++) {
    put_format(out, NEXT_LINE "%s%3u  ", row == flow->pressure.peaks[bank].row ? "▲" : " ",
               flow->pressure.of_row[row].need[bank]);
    Buffer furthest = {.arena = writer->ranking.arena};
    put_card_furthest(&furthest, &writer->ranking, row, SYNTAX_DOT);
    uint32_t spare = put_card_instruction(out, flow, row, buffer_text(&furthest), SYNTAX_DOT);
    put_format(out, "%*s%s", furthest.length ? (int)spare + 2 : 0, "", buffer_string(&furthest));
  }
  put_hidden(out, card.hidden_below);
  put(out, "\\l\"];\n");
}

static void put_nodes(DotWriter *writer, Id loop) {
  Ids blocks = group_members(writer->blocks_by_loop, loop);
  for (uint32_t i = 0; i < blocks.count; i++)
    put_node(writer, blocks.items[i]);
}

static void put_loops(DotWriter *writer) {
  const Loops *loops = &writer->flow->loops;
  for (Id loop = 0; loop < loops->list.count; loop++) {
    uint32_t depth = loops->list.items[loop].depth;
    put_format(writer->out,
               "  subgraph cluster_f%u_loop%u {\n    label=\"loop, depth %u\"; color=\"#3b76c4\";\n",
               writer->index, loop, depth);
    put_nodes(writer, loop);
    uint32_t next_depth = loop + 1 < loops->list.count ? loops->list.items[loop + 1].depth : 1;
    for (; depth >= next_depth; depth--)
      put(writer->out, "  }\n");
  }
}

void put_dot_start(Buffer *out) {
  put(out, "digraph nextuse {\n"
           "  graph [fontname=monospace, labeljust=l, style=rounded, color=gray, newrank=true];\n"
           "  node [shape=box, style=filled, fontname=monospace, fontsize=10];\n");
}

void put_dot_function(Buffer *out, Arena *arena, Model *model, Id index, uint32_t max_lines) {
  const Flow *flow = model->flow;
  uint32_t block_count = flow->function->blocks.count, loop_count = flow->loops.list.count;
  Id *loop_of = new_ids(arena, block_count);
  for (Id block = 0; block < block_count; block++)
    loop_of[block] = MIN(flow->loops.of_block[block], loop_count);
  DotWriter writer = {out,   flow,      ranking_new(arena, model),
                      index, max_lines, group_by(arena, loop_of, block_count, loop_count + 1)};

  put_format(out, "  subgraph cluster_f%u {\n    label=\"", index);
  put_function_title(out, flow->function, SYNTAX_DOT, TITLE_COLUMNS);
  put_format(out, "\\l%s model; ", model_name(model->kind));
  put_peaks(out, flow);
  put(out, "\\l\";\n");
  put_nodes(&writer, loop_count);
  put_loops(&writer);
  for (Id block = 0; block < block_count; block++) {
    Ids successors = flow->function->blocks.items[block].successors;
    for (uint32_t i = 0; i < successors.count; i++)
      put_format(out, "    f%u_b%u -> f%u_b%u%s;\n", index, block, index, successors.items[i],
                 is_back_edge(&flow->order, block, successors.items[i]) ? " [style=dashed]" : "");
  }
  put(out, "  }\n");
}

void put_dot_end(Buffer *out) {
  put(out, "}\n");
}
