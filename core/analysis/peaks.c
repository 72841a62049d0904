#include "analysis/peaks.h"

BankList order_banks(const Machine *machine, unsigned banks) {
  BankList all = banks_by_importance(machine), chosen = {0};
  for (uint32_t i = 0; i < all.count; i++)
    if (banks >> all.items[i] & 1)
      chosen.items[chosen.count++] = all.items[i];
  return chosen;
}

BankList shown_banks(const Flow *flow) {
  unsigned used = 0;
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    used |= (unsigned)(flow->pressure.peaks[bank].need > 0) << bank;
  BankList banks = order_banks(flow_machine(flow), used ? used : ~0U);
  banks.count = used ? banks.count : 1;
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
