// The "name=value" arguments of a request.
#include "query/request.h"
#include "support/buffer.h"
#include "support/scan.h"

void refuse(Request *request, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = format_string_from(request->arena, format, arguments);
  va_end(arguments);
  diagnose(request->diagnostics, NU_ERROR, (Position){0}, "%s", message);
  request->refused = true;
}

const char *argument_string(const Request *request, const char *name) {
  if (!find_parameter(request->query, name))
    return NULL;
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
  return value && is_listed(text_of(value), "1 true");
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

static void check_number(Request *request, const Parameter *parameter, const char *value) {
  Text rest = text_of(value);
  uint32_t number = take_count(&rest);
  if (number == NO_ID || rest.length)
    refuse(request, "%s must be a whole number, not '%s'", parameter->name, value);
  else if (parameter->most && (number < parameter->least || number > parameter->most))
    refuse(request, "%s must be from %u to %u", parameter->name, parameter->least, parameter->most);
  else if (number < parameter->least)
    refuse(request, "%s must be at least %u", parameter->name, parameter->least);
}

// "3,1,4", or with `named`, "a=3,b=1".
static bool is_number_list(Text text, bool named) {
  do {
    if (named && !(take_until(&text, '=').length && eat_char(&text, '=')))
      return false;
    if (take_count(&text) == NO_ID || !take_item_end(&text))
      return false;
  } while (text.length);
  return true;
}

static void refuse_choice(Request *request, const Parameter *parameter, const char *value) {
  Buffer choices = {.arena = request->arena};
  for (Text rest = text_of(parameter->choices); rest.length;) {
    put_text(&choices, take_until(&rest, ' '));
    if (eat_char(&rest, ' '))
      put(&choices, text_has(rest, ' ') ? ", " : " or ");
  }
  refuse(request, "there is no %s '%s'; choose %s", parameter->name, value, buffer_string(&choices));
}

static void check_value(Request *request, const Parameter *parameter, const char *value) {
  const char *name = parameter->name;
  Text text = text_of(value);
  if (parameter->kind == PARAMETER_NUMBER)
    check_number(request, parameter, value);
  else if (parameter->kind == PARAMETER_CHOICE && !is_listed(text, parameter->choices))
    refuse_choice(request, parameter, value);
  else if (parameter->kind == PARAMETER_NUMBERS && text.length && !is_number_list(text, false))
    refuse(request, "%s must be a list of numbers, not '%s'", name, value);
  else if (parameter->kind == PARAMETER_LIMITS && !is_number_list(text, true))
    refuse(request, "%s must be like 'vgpr=96,sgpr=80', not '%s'", name, value);
  else if (parameter->kind == PARAMETER_FLAG && !is_listed(text, "0 1 false true"))
    diagnose(request->diagnostics, NU_WARNING, (Position){0},
             "ignored the option '%s', which must be true or false, not '%s'", name, value);
}

static void warn_of_unknown(Request *request, const char *name) {
  Buffer known = {.arena = request->arena};
  const Parameter *parameter;
  for (size_t i = 0; (parameter = parameter_at(request->query, i)); i++)
    put_format(&known, "%s%s", i ? ", " : "; it takes ", parameter->name);
  diagnose(request->diagnostics, NU_WARNING, (Position){0},
           "ignored the option '%s', which '%s' does not have%s", name, request->query->name,
           buffer_string(&known));
}

bool check_arguments(Request *request) {
  for (size_t i = 0; i < request->asked->argument_count; i++) {
    Text argument = text_of(request->asked->arguments[i]);
    const char *name = text_to_string(request->arena, take_until(&argument, '='));
    if (!argument.length || !find_parameter(request->query, name))
      warn_of_unknown(request, name);
  }
  const Parameter *parameter;
  for (size_t i = 0; (parameter = parameter_at(request->query, i)); i++) {
    const char *value = argument_string(request, parameter->name);
    if (value)
      check_value(request, parameter, value);
    else if (parameter->required)
      refuse(request, "%s must be given", parameter->name);
  }
  return !request->refused;
}

uint32_t argument_number(const Request *request, const char *name, uint32_t otherwise) {
  Text value = argument_text(request, name);
  return value.length ? take_count(&value) : otherwise;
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

static const char *bank_choices(Arena *arena) {
  Buffer names = {.arena = arena};
  for (Id i = 0; i < BANK_NAME_COUNT; i++)
    put_format(&names, "%s%s", i == 0 ? "" : i + 1 < BANK_NAME_COUNT ? ", " : " or ", BANK_NAMES[i]);
  return buffer_string(&names);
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
      refuse(request, "%s must be like 'vgpr=96,sgpr=80', with the register files %s; not '%s'", name,
             bank_choices(request->arena), value);
      return false;
    }
    limits->by_name[bank] = limit;
  } while (rest.length);
  return true;
}

Bank argument_bank(Request *request, const Machine *machine) {
  Text name = argument_text(request, "bank");
  if (argument_string(request, "bank") && find_bank_name(name) == NO_ID)
    refuse(request, "there is no register file '%.*s'", TEXT_ARGS(name));
  return find_bank(machine, name);
}
