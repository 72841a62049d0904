#include "support/symbols.h"
#include "write/text/budget.h"
#include "write/text/cells.h"
#include "write/text/fill.h"
#include "write/text/live_values.h"
#include "write/text/private_scratch.h"
#include "write/text/real_spills.h"
#include "write/text/terminal.h"
#include "write/text/verdict.h"
#include "write/words/figures.h"

enum { MOST_HOLDERS = 5, MOST_VERBOSE_ITEMS = 12, WIDEST_PASS = 40, WIDEST_CALLEE = 32 };

static void put_short_heading(Buffer *out, const Model *model, bool color) {
  const Function *function = model->flow->function;
  Text demangled = demangled_name(out->arena, function->name);
  uint32_t pass_width = function->pass.length ? 2 + MIN(text_columns(function->pass), WIDEST_PASS) : 0;
  put_style(out, color, STYLE_BOLD);
  put_clipped(out, demangled.length ? demangled : function->name, LINE_WIDTH - pass_width);
  put_style(out, color, STYLE_PLAIN);
  if (pass_width) {
    put(out, "  ");
    put_clipped(out, function->pass, WIDEST_PASS);
  }
  put_char(out, '\n');
  put_function_size(out, model);
}

static bool has_peak(const Flow *flow) {
  return flow->pressure.peaks[shown_banks(flow).items[0]].need;
}

// Whoever has MIR came for the distances. So did whoever has code of which no more can be said.
static bool shows_distances(const Findings *findings) {
  return has_peak(findings->model->flow) && (findings->model->flow->function->language == LANGUAGE_MIR ||
                                             !has_source_lines(findings->fill.groups[BY_LINE]));
}

// `detail` goes from MOST_VALUES_LISTED down to 0, at which only the first thing of one section is left.
static void put_evidence(Buffer *out, const Findings *findings, uint32_t detail, bool color) {
  const Flow *flow = findings->model->flow;
  const Callee *culprit = findings->verdict.culprit;
  // The function's own peak would then lead away from the cause.
  if (culprit && findings->verdict.spilling == OUTCOME_SPILLS && flow->function->language != LANGUAGE_MIR) {
    put(out, "\n  For what holds the registers, choose its callee with --function: ");
    put_clipped(out, culprit->name, WIDEST_CALLEE);
    put_char(out, '\n');
    return;
  }
  bool has_private = findings->private_lines.count, has_distances = shows_distances(findings);
  // Scratch is then the finding, and the registers are beside the point.
  bool leads_with_private = has_private && !has_traffic(findings->spills->totals[SPILL_TO_MEMORY]);
  uint32_t items = MIN(MAX(has_distances ? detail / 2 : detail, 1), MOST_HOLDERS);
  if (leads_with_private)
    put_private_scratch_section(out, findings, items, color);
  if (detail || !(leads_with_private || flow->function->language == LANGUAGE_MIR))
    put_holders_section(out, &findings->fill, leads_with_private ? MAX(items / 2, 1) : items, color);
  if (has_private && !leads_with_private && detail)
    put_private_scratch_section(out, findings, MAX(items / 2, 1), color);
  if (has_distances && (detail || flow->function->language == LANGUAGE_MIR))
    put_live_values_section(out, findings, shown_banks(flow).items[0], MAX(detail, 2), color);
}

static uint32_t count_lines(Text text) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < text.length; i++)
    count += text.start[i] == '\n';
  return count;
}

// The verdict is never cut, since its notes bear on it. The evidence gets the lines that are left.
static void put_screen(Buffer *out, const Findings *findings, uint32_t most_lines, bool color) {
  Buffer screen = {.arena = arena_new(out->arena)};
  put_short_heading(&screen, findings->model, color);
  put_verdict_section(&screen, &findings->verdict, false, color);
  size_t head_length = screen.length;
  for (uint32_t detail = MOST_VALUES_LISTED + 1; detail-- > 0;) {
    screen.length = head_length;
    put_evidence(&screen, findings, detail, color);
    if (count_lines(buffer_text(&screen)) <= most_lines)
      break;
  }
  // MIR keeps its distances whatever the verdict takes.
  if (count_lines(buffer_text(&screen)) > most_lines &&
      findings->model->flow->function->language != LANGUAGE_MIR)
    screen.length = head_length;
  put_text(out, buffer_text(&screen));
  arena_free(screen.arena);
}

static void put_everything(Buffer *out, const Findings *findings, bool color) {
  const Flow *flow = findings->model->flow;
  put_function_heading(out, findings->model, color);
  put_verdict_section(out, &findings->verdict, true, color);
  put_holders_section(out, &findings->fill, MOST_VERBOSE_ITEMS, color);
  put_kinds_section(out, &findings->fill, color);
  put_real_spills_section(out, findings->spills, memory_of(&findings->verdict), color);
  put_private_scratch_section(out, findings, MOST_VERBOSE_ITEMS, color);
  BankList banks = shown_banks(flow);
  for (uint32_t i = 0; i < banks.count && has_peak(flow); i++)
    put_live_values_section(out, findings, banks.items[i], MOST_VALUES_LISTED, color);
  put_cuts_section(out, &findings->verdict, &findings->occupancy, color);
}

void put_summary(Buffer *out, const Findings *findings, SummaryStyle style) {
  const Flow *flow = findings->model->flow;
  if (style.verbose)
    put_everything(out, findings, style.color);
  else
    put_screen(out, findings, style.most_lines, style.color);
  if (!has_peak(flow) && flow->function->language != LANGUAGE_COUNTS)
    put(out, "\n  It needs no registers.\n");
  if (findings->budget)
    put_budget_section(out, findings->budget, style.color);
}
