#include "analysis/peaks.h"

BankList order_banks(const Machine *machine, unsigned banks) {
  BankList all = banks_by_importance(machine), chosen = {0};
  for (uint32_t i = 0; i < all.count; i++)
    if (banks >> all.items[i] & 1)
      chosen.items[chosen.count++] = all.items[i];
  return chosen;
}

// The share of a CPU's bank that its peak takes; 0 on other machines.
static double fullness(const Flow *flow, Bank bank) {
  uint32_t count = bank == BANK_REG ? 0 : set_size(allocatable_set(&flow->function->supply, bank));
  return count ? (double)flow->pressure.peaks[bank].need / count : 0;
}

BankList shown_banks(const Flow *flow) {
  unsigned used = 0;
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    used |= (unsigned)is_shown_bank(&flow->pressure, bank) << bank;
  BankList banks = order_banks(flow_machine(flow), used ? used : ~0U);
  banks.count = used ? banks.count : 1;
  for (uint32_t i = 1; i < banks.count; i++)
    for (uint32_t at = i; at && fullness(flow, banks.items[at]) > fullness(flow, banks.items[at - 1]); at--) {
      Bank fuller = banks.items[at];
      banks.items[at] = banks.items[at - 1];
      banks.items[at - 1] = fuller;
    }
  return banks;
}

BlockPeaks block_peaks(const Flow *flow, Id block) {
  BlockPeaks peaks = {0};
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    peaks.row[bank] = flow->rows.block_starts[block];
    for (Id row = peaks.row[bank]; row < flow->rows.block_starts[block + 1]; row++)
      if (flow->pressure.of_row[row].need[bank] > peaks.need[bank]) {
        peaks.need[bank] = flow->pressure.of_row[row].need[bank];
        peaks.row[bank] = row;
      }
  }
  return peaks;
}
