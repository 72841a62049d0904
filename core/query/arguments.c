// The "name=value" arguments of a request.
#include "query/request.h"

void refuse(Request *request, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = format_string_from(request->arena, format, arguments);
  va_end(arguments);
  diagnose(request->diagnostics, NU_ERROR, (Place){0}, "%s", message);
  request->refused = true;
}

const char *argument_string(const Request *request, const char *name) {
  size_t length = strlen(name);
  for (size_t i = request->asked->argument_count; i-- > 0;) {
    const char *argument = request->asked->arguments[i];
    if (strncmp(argument, name, length) == 0 && argument[length] == '=')
      return argument + length + 1;
  }
  return NULL;
}

bool argument_flag(const Request *request, const char *name) {
  const char *value = argument_string(request, name);
  return value && (strcmp(value, "1") == 0 || strcmp(value, "true") == 0);
}

// Takes the digits at `*at`. Gives NO_ID when there are none, or too many.
static uint32_t take_number(const char **at) {
  const char *start = *at;
  uint64_t number = 0;
  for (; **at >= '0' && **at <= '9'; ++*at)
    number = MIN(number * 10 + (uint64_t)(**at - '0'), NO_ID);
  return *at == start ? NO_ID : (uint32_t)number;
}

// Steps over the comma after an item of a list. False when something else follows the item.
static bool take_item_end(const char **at) {
  if (**at != ',')
    return **at == '\0';
  return *++*at != '\0';
}

uint32_t argument_number(Request *request, const char *name, uint32_t otherwise) {
  const char *value = argument_string(request, name), *at = value;
  if (!value)
    return otherwise;
  uint32_t number = take_number(&at);
  if (number != NO_ID && *at == '\0')
    return number;
  refuse(request, "%s must be a whole number, not '%s'", name, value);
  return otherwise;
}

Id argument_index(Request *request, const char *name, uint32_t count) {
  Id index = argument_number(request, name, NO_ID);
  if (index >= count && !request->refused)
    refuse(request, "%s must be given, and be less than %u", name, count);
  return index;
}

Ids argument_indexes(Request *request, const char *name, uint32_t count) {
  IdArray indexes = {0};
  for (const char *at = argument_string(request, name); at && *at;) {
    Id index = take_number(&at);
    if (index >= count || !take_item_end(&at)) {
      refuse(request, "%s must be a list of numbers less than %u", name, count);
      return (Ids){0};
    }
    PUSH(request->arena, indexes, index);
  }
  return (Ids){indexes.items, indexes.count};
}

// Takes "vgpr=". Gives BANK_COUNT when no bank is named at `*at`.
static Bank take_bank(const char **at) {
  for (Bank bank = 0; bank < BANK_COUNT; bank++) {
    size_t length = strlen(bank_name(bank));
    if (strncmp(*at, bank_name(bank), length) == 0 && (*at)[length] == '=') {
      *at += length + 1;
      return bank;
    }
  }
  return BANK_COUNT;
}

bool argument_bank_limits(Request *request, const char *name, uint32_t limits[BANK_COUNT]) {
  for (Bank bank = 0; bank < BANK_COUNT; bank++)
    limits[bank] = NO_ID;
  const char *value = argument_string(request, name), *at = value;
  if (!value)
    return false;
  do {
    Bank bank = take_bank(&at);
    uint32_t limit = take_number(&at);
    if (bank == BANK_COUNT || limit == NO_ID || !take_item_end(&at)) {
      refuse(request, "%s must be like 'vgpr=96,sgpr=80', with the banks sgpr, vgpr, agpr or reg; not '%s'",
             name, value);
      return false;
    }
    limits[bank] = limit;
  } while (*at);
  return true;
}
