#include "read/sources/file_records.h"

#include "support/buffer.h"
#include "support/scan.h"

static Text without_dot_folder(Text path) {
  while (eat(&path, "./"))
    continue;
  return path;
}

static bool is_absolute(Text path) {
  return first_char(path) == '/' || (is_letter(first_char(path)) && char_at(path, 1) == ':');
}

static Text joined(Arena *arena, Text folder, Text name) {
  name = without_dot_folder(name);
  if (!folder.length || text_is(folder, ".") || is_absolute(name))
    return name;
  return text_of(format_string(arena, "%.*s/%.*s", TEXT_ARGS(without_dot_folder(folder)), TEXT_ARGS(name)));
}

// An assembler's string has a byte beyond ASCII as three octal digits.
static Text take_string(Arena *arena, Text *line) {
  skip_blanks(line);
  if (!eat_char(line, '"'))
    return (Text){0};
  Buffer value = {.arena = arena};
  while (line->length && !eat_char(line, '"')) {
    if (eat_char(line, '\\') && line->length >= 3 && is_digit(first_char(*line))) {
      const char *digits = take(line, 3).start;
      put_char(&value, (char)((digits[0] & 7) << 6 | (digits[1] & 7) << 3 | (digits[2] & 7)));
    } else {
      put_text(&value, take(line, line->length != 0));
    }
  }
  return buffer_text(&value);
}

// .file 1 "folder" "name" md5 0x…, where file 0 has the folder that the compiler ran in.
static void read_directives(Arena *arena, Text input, FileRecords *records) {
  Text working_folder = {0};
  for (Text rest = input; eat_through(&rest, ".file");) {
    uint32_t number;
    skip_blanks(&rest);
    if (!take_number(&rest, &number))
      continue;
    Text line = take_until(&rest, '\n');
    Text first = take_string(arena, &line), second = take_string(arena, &line);
    if (number == 0 && second.length)
      working_folder = first;
    Text name = number == 0 && second.length ? without_dot_folder(second)
                : second.length              ? joined(arena, first, second)
                                             : without_dot_folder(first);
    Text md5 = eat(&line, " md5 0x") ? take_while(&line, is_word_char) : (Text){0};
    PUSH(arena, *records, (FileRecord){name, joined(arena, working_folder, name), md5});
  }
}

static Text quoted_field(Text node, const char *start) {
  return eat_through(&node, start) ? take_until(&node, '"') : (Text){0};
}

static void read_nodes(Arena *arena, Text input, FileRecords *records) {
  for (Text rest = input; eat_through(&rest, "!DIFile(");) {
    Text node = take_until(&rest, '\n'), name = without_dot_folder(quoted_field(node, "filename: \""));
    PUSH(arena, *records,
         (FileRecord){name, joined(arena, quoted_field(node, "directory: \""), name),
                      quoted_field(node, "CSK_MD5, checksum: \"")});
  }
}

FileRecords read_file_records(Arena *arena, Text input) {
  FileRecords records = {0};
  read_directives(arena, input, &records);
  read_nodes(arena, input, &records);
  return records;
}

static bool ends_in_name(Text path, Text name) {
  if (path.length <= name.length)
    return text_equal(path, name);
  Text folder = take(&path, path.length - name.length);
  return last_char(folder) == '/' && text_equal(path, name);
}

static bool are_one_file(const FileRecord *a, const FileRecord *b) {
  return a->md5.length && b->md5.length ? text_equal(a->md5, b->md5) : text_equal(a->path, b->path);
}

// Under -save-temps the checksum is that of the preprocessed file. The source then has a second record, with
// none.
static FileRecord without_false_checksum(FileRecords records, FileRecord record) {
  for (uint32_t i = 0; i < records.count; i++)
    if (!records.items[i].md5.length && text_equal(records.items[i].path, record.path))
      record.md5 = (Text){0};
  return record;
}

FileRecord record_of_file(FileRecords records, Text name) {
  name = without_dot_folder(name);
  bool is_exact = false;
  for (uint32_t i = 0; i < records.count && !is_exact; i++)
    is_exact = text_equal(records.items[i].name, name);
  const FileRecord *found = NULL;
  for (uint32_t i = 0; i < records.count; i++) {
    const FileRecord *record = &records.items[i];
    if (is_exact ? !text_equal(record->name, name) : !ends_in_name(record->path, name))
      continue;
    if (found && !are_one_file(found, record))
      return (FileRecord){.name = name};
    if (!found || record->md5.length)
      found = record;
  }
  return found ? without_false_checksum(records, *found) : (FileRecord){name, name};
}
