#include "target/machine.h"

const char *bank_name(const Machine *machine, Bank bank) {
  return bank == BANK_REG ? "reg" : machine->banks[bank].name;
}

const char *bank_title(const Machine *machine, Bank bank) {
  return bank == BANK_REG ? "register" : machine->banks[bank].title;
}

Bank find_bank(const Machine *machine, Text name) {
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    if (bank_name(machine, bank) && text_is(name, bank_name(machine, bank)))
      return bank;
  return NO_ID;
}

bool is_native_bank(const Machine *machine, Bank bank) {
  return bank == BANK_REG ? !machine->registers : machine->banks[bank].name != NULL;
}

BankList banks_by_importance(const Machine *machine) {
  BankList list = {0};
  for (Bank bank = 0; bank < BANK_REG; bank++) {
    if (!machine->banks[bank].name)
      continue;
    uint32_t at = list.count++;
    for (; at && machine->banks[list.items[at - 1]].importance < machine->banks[bank].importance; at--)
      list.items[at] = list.items[at - 1];
    list.items[at] = bank;
  }
  list.items[list.count++] = BANK_REG;
  return list;
}
