#include "target/processor.h"

#include "support/scan.h"

NamedProcessor find_processor(const Processor *list, Text name) {
  name = take_until(&name, ':');
  for (const Processor *family = list; family && family->names && name.length; family++)
    if (is_listed(name, family->names) || is_listed(name, family->older_names))
      return (NamedProcessor){family, name};
  return (NamedProcessor){NULL, name};
}

ProcessorNames processor_names(const Processor *list) {
  return (ProcessorNames){list, .rest = list ? text_of(list->names) : (Text){0}};
}

bool next_processor_name(ProcessorNames *at) {
  if (!at->rest.length && (!at->family || !at->family[1].names))
    return false;
  if (!at->rest.length)
    at->rest = text_of((++at->family)->names);
  at->name = take_until(&at->rest, ' ');
  skip_blanks(&at->rest);
  return true;
}

bool has_wave_size(const Processor *processor, uint32_t wave_size) {
  return wave_size == 32 ? processor->wave_sizes != WAVES_OF_64
                         : wave_size == 64 && processor->wave_sizes != WAVES_OF_32;
}
