// The "name=value" arguments of a request.
#include "query/request.h"
#include "support/scan.h"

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

static Text argument_text(const Request *request, const char *name) {
  const char *value = argument_string(request, name);
  return text_of(value ? value : "");
}

// Gives NO_ID when there are no digits, or too many.
static uint32_t take_count(Text *text) {
  uint32_t number;
  return take_number(text, &number) ? number : NO_ID;
}

// Steps over the comma after an item of a list. False when something else follows the item.
static bool take_item_end(Text *text) {
  return eat_char(text, ',') ? text->length > 0 : text->length == 0;
}

uint32_t argument_number(Request *request, const char *name, uint32_t otherwise) {
  const char *value = argument_string(request, name);
  if (!value)
    return otherwise;
  Text rest = text_of(value);
  uint32_t number = take_count(&rest);
  if (number != NO_ID && rest.length == 0)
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
  for (Text rest = argument_text(request, name); rest.length;) {
    Id index = take_count(&rest);
    if (index >= count || !take_item_end(&rest)) {
      refuse(request, "%s must be a list of numbers less than %u", name, count);
      return (Ids){0};
    }
    PUSH(request->arena, indexes, index);
  }
  return (Ids){indexes.items, indexes.count};
}

bool argument_bank_limits(Request *request, const char *name, BankLimits *limits) {
  for (Id bank = 0; bank < BANK_NAME_COUNT; bank++)
    limits->by_name[bank] = NO_ID;
  const char *value = argument_string(request, name);
  if (!value)
    return false;
  Text rest = text_of(value);
  do {
    Id bank = find_bank_name(take_until(&rest, '='));
    eat_char(&rest, '=');
    uint32_t limit = take_count(&rest);
    if (bank == NO_ID || limit == NO_ID || !take_item_end(&rest)) {
      refuse(request, "%s must be like 'vgpr=96,sgpr=80', with the banks sgpr, vgpr, agpr or reg; not '%s'",
             name, value);
      return false;
    }
    limits->by_name[bank] = limit;
  } while (rest.length);
  return true;
}
