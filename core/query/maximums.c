#include "query/maximums.h"

#include "query/verdicts.h"

// Why its registers may be more than is known; NULL when they are not.
static const char *find_doubt(const Verdict *verdict, Bank bank) {
  if (bank == NO_ID || !verdict->flow->pressure.has_bank[bank])
    return "it has no such register file";
  if (verdict->flow->function->lost_lines || (verdict->file_count && !is_whole(&verdict->own)))
    return "it is a fragment, or lines of it were lost";
  if (verdict->doubt == DOUBT_UNCLASSED)
    return "some of its registers have no class yet";
  bool is_counted = bank != BANK_REG && is_read(verdict->stated->used[bank]);
  if (verdict_stage(verdict) == CODE_COUNTS && !is_counted)
    return "the input has no code, and does not count them";
  return verdict->callees.incomplete && !is_counted ? "it calls code that is not in the input" : NULL;
}

// On a GPU, compiled code goes by the compiler's count. Anything else goes by its peak, or a callee's.
static void check_maximum(const Walk *walk, const Verdict *verdict, const char *name, uint32_t most) {
  const Flow *flow = verdict->flow;
  const Function *function = flow->function;
  Diagnostics *diagnostics = walk->request->diagnostics;
  Bank bank = find_bank(function->machine, text_of(name));
  bool is_used = bank < BANK_REG && is_known(verdict->stated->used[bank]);
  Peak peak = bank == NO_ID ? (Peak){0} : flow->pressure.peaks[bank];
  Position position = peak.need > most ? flow_row_instruction(flow, peak.row)->position : function->position;
  for (uint32_t i = 0; bank < BANK_REG && i < verdict->callees.list.count; i++)
    peak.need = MAX(peak.need, verdict->callees.list.items[i].footprint->use.registers[bank]);
  const char *doubt = find_doubt(verdict, bank);
  if (is_used && verdict->stated->used[bank].value > most)
    diagnose(diagnostics, NU_ERROR, position, "'%.*s' uses %u %ss, above the maximum of %u",
             TEXT_ARGS(function->name), verdict->stated->used[bank].value,
             bank_title(function->machine, bank), most);
  else if (!is_used && peak.need > most)
    diagnose(diagnostics, NU_ERROR, position, "the %s peak of '%.*s' is %u, above the maximum of %u",
             bank_title(function->machine, bank), TEXT_ARGS(function->name), peak.need, most);
  else if (doubt)
    diagnose(diagnostics, NU_ERROR, position, "'%.*s' cannot be checked for %s: %s",
             TEXT_ARGS(function->name), name, doubt);
}

void check_maximums(const Walk *walk) {
  Verdict verdict = {0};
  for (Id name = 0; name < BANK_NAME_COUNT; name++) {
    if (walk->most.by_name[name] == NO_ID)
      continue;
    if (!verdict.flow) {
      WhatIf what_if = request_what_if(walk->request);
      verdict = find_verdict(walk->loaded->arena, walk->loaded, session_call_graph(walk->request->session),
                             &what_if);
    }
    check_maximum(walk, verdict.compiled ? verdict.compiled : &verdict, BANK_NAMES[name],
                  walk->most.by_name[name]);
  }
  if (verdict.outcome == OUTCOME_CANNOT_LAUNCH ||
      (verdict.compiled && verdict.compiled->outcome == OUTCOME_CANNOT_LAUNCH))
    diagnose(walk->request->diagnostics, NU_ERROR, verdict.flow->function->position,
             "'%.*s' cannot be launched, and so passes no maximum", TEXT_ARGS(verdict.flow->function->name));
}
