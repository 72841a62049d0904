// One pass over the text, from anchor to anchor.
#include "read/find/finder.h"
#include "read/mir/statement.h"

// An anchor, and the lines around it.
typedef struct {
  Line line;
  const char *start;
  Lines here; // Starts with its line.
  Margin margin;
} Site;

static void count_skipped(Finder *finder, Place place) {
  if (finder->skipped_count++ == 0)
    finder->first_skipped = place;
}

// Counts the lines of the gap that are skipped, other than those that LLVM puts around functions.
static void close_gap(Finder *finder, Lines stop, const Margin *margin) {
  Lines lines = lines_before(finder->gap, stop);
  for (Line line; next_line(&lines, &line);) {
    Content content = line_content(margin, line.text);
    // What follows a banner, up to the next machine function, is IR.
    if (text_has(content.text, '*') && text_find(content.text, "*** IR Dump "))
      break;
    if (content.removed || read_statement(content.text).kind <= STATEMENT_COMMENT ||
        is_listed(content.text, "--- ..."))
      continue;
    count_skipped(finder, place_in_line(finder->source, &line, content.text.start));
  }
}

// All from `start` to the finder's position has been dealt with.
static void claim(Finder *finder, const Site *site, Lines start) {
  close_gap(finder, start, &site->margin);
  finder->gap = finder->lines;
  finder->last_end = finder->lines.next;
  if (!finder->first_start)
    finder->first_start = start.next;
  Text margin = trim(text_between(site->line.text.start, site->start));
  if (!finder->first_margin.length && !is_slot_index(margin))
    finder->first_margin = margin;
}

static FunctionBody new_body(const Finder *finder, const Site *site, Form form) {
  return (FunctionBody){.form = form,
                        .margin = site->margin,
                        .place = place_in_line(finder->source, &site->line, site->start),
                        .key_indent = line_content(&site->margin, site->line.text).indent,
                        .module = form == FORM_YAML ? finder->module : NULL,
                        .hints = finder->hints};
}

static void add_function(Finder *finder, const FunctionBody *body, Lines start, Text name, Text pass) {
  if (body->is_listing)
    return;
  if (!name.length)
    name = text_of(++finder->fragment_count == 1
                       ? "fragment"
                       : format_string(finder->arena, "fragment-%u", finder->fragment_count));
  FunctionBody *kept = NEW(finder->arena, FunctionBody);
  *kept = *body;
  Id order = body->module ? name_map_get(&body->module->definition_by_name, name) : NO_ID;
  uint32_t last_line = finder->lines.number - (finder->lines.origin == finder->lines.next);
  PUSH(finder->arena, finder->input->functions,
       (FunctionSource){name, pass, start.number, MAX(last_line, start.number),
                        order == NO_ID ? NO_ID : finder->earlier_definitions + order, kept});
}

static bool ends_module(Text text) {
  // An IR block may be named "name" or "body".
  bool is_key =
      is_listed(yaml_key(text), "name body") && read_statement(yaml_value(text)).kind > STATEMENT_COMMENT;
  return is_key || text_is(text, "---") || is_fence(text);
}

static void found_module(Finder *finder, const Site *site) {
  finder->earlier_definitions += finder->module ? finder->module->definitions.count : 0;
  finder->module = module_new(finder->arena);
  uint32_t indent = line_content(&site->margin, site->line.text).indent;
  Line line;
  for (Lines ahead = finder->lines; next_line(&ahead, &line); finder->lines = ahead) {
    Content content = line_content(&site->margin, line.text);
    if (content.removed)
      continue;
    if (ends_module(content.text) || (content.indent <= indent + 1 && text_is(content.text, "...")))
      break;
    module_add_line(finder->module, content.text, line.number);
  }
  claim(finder, site, site->here);
}

// Sets the place to that of the first line that is not blank.
static void place_at_start(const Finder *finder, FunctionBody *body, Lines lines) {
  Line line;
  if (next_line(&lines, &line))
    body->place = place_in_line(finder->source, &line, line_content(&body->margin, line.text).text.start);
}

static void found_body(Finder *finder, const Site *site) {
  FunctionBody body = new_body(finder, site, FORM_YAML);
  Text name = {0};
  body.keys_before = lines_leading_to(finder, &body, site->here, &name);
  place_at_start(finder, &body, body.keys_before);
  follow_code(finder, &body, &name);
  // LLVM prints an empty body for a function that it has not selected instructions for.
  if (next_significant(&body.margin, body.code).length)
    add_function(finder, &body, body.keys_before, name, (Text){0});
  else
    count_skipped(finder, body.place);
  claim(finder, site, body.keys_before);
}

// A whole dump is passed over without a look at its lines: both of its ends start with "#".
static bool skip_whole_dump(Finder *finder, FunctionBody *body) {
  Lines lines = finder->lines;
  while (true) {
    skip_to_line_with(&lines, '#');
    Lines here = lines;
    Line line;
    if (!next_line(&lines, &line) || text_find(line.text, "# Machine code for function "))
      return false;
    if (text_find(line.text, "# End machine code for function ")) {
      body->code = lines_before(finder->lines, here);
      body->closed = true;
      finder->lines = lines;
      return true;
    }
  }
}

static bool has_code(Finder *finder, const FunctionBody *body) {
  Lines lines = body->code;
  for (Line line; next_line(&lines, &line);)
    if (is_code(finder, line_content(&body->margin, line.text).text))
      return true;
  return false;
}

static void found_dump(Finder *finder, const Site *site) {
  FunctionBody body = new_body(finder, site, FORM_DUMP);
  Text name = trim_end(text_between(site->start, text_end(site->line.text)));
  eat_through(&name, "for function ");
  // A name may hold colons, and the properties hold none but that of an old "Properties:".
  const char *colon = text_find(name, ": Properties:");
  for (const char *at = text_end(name); !colon && at > name.start;)
    colon = *--at == ':' ? at : NULL;
  if (colon) {
    body.properties = trim(text_between(colon + 1, text_end(name)));
    name = text_between(name.start, colon);
  }
  if (*site->start != '#' || !skip_whole_dump(finder, &body))
    follow_code(finder, &body, &name);
  // Before instruction selection a function has no blocks.
  if (has_code(finder, &body))
    add_function(finder, &body, site->here, name, banner_pass(finder->arena, finder->previous));
  claim(finder, site, site->here);
}

static void found_fragment(Finder *finder, const Site *site) {
  FunctionBody body = new_body(finder, site, FORM_BARE);
  Text name = {0};
  Lines start = lines_leading_to(finder, &body, site->here, &name), after = finder->lines;
  start.end = after.end;
  place_at_start(finder, &body, start);
  finder->lines = start;
  follow_code(finder, &body, &name);
  if (finder->lines.next < after.next) {
    finder->lines = after;
    body.code = lines_before(start, after);
  }
  add_function(finder, &body, start, name, (Text){0});
  claim(finder, site, start);
}

// Tests have megabytes of these, so they are passed over before anything else is tried.
static bool is_plain_comment(Text line) {
  enum { LONGEST_COMMENT = 300 }; // A longer one may have swallowed the lines after it.
  if (line.length > LONGEST_COMMENT || char_at(line, 1) != ' ' || (*line.start != '#' && *line.start != ';'))
    return false;
  // Not so a dump's banner or heading, nor the output that lit quotes.
  return char_at(line, 2) != '*' && char_at(line, 2) != 'M' && char_at(line, 2) != '|';
}

// A prompt or a few words may stand before the first line alone.
static bool is_steady(const Margin *margin, Lines lines) {
  for (Line line; margin->sample.length && next_line(&lines, &line);)
    if (trim(line.text).length)
      return without_sample(margin, line.text).length != line.text.length;
  return false;
}

static void found(Finder *finder, Anchor anchor, Site *site) {
  site->start = anchor.start;
  site->margin = learn_margin(text_between(site->line.text.start, anchor.start), reads_discarded(finder));
  site->margin.steady = is_steady(&site->margin, finder->lines);
  if (anchor.kind == ANCHOR_RUN_ON) {
    finder->saw_run_on = true;
  } else if (line_content(&site->margin, site->line.text).removed) {
    return;
  } else if (anchor.kind == ANCHOR_MODULE) {
    found_module(finder, site);
  } else if (anchor.kind == ANCHOR_BODY) {
    found_body(finder, site);
  } else if (anchor.kind == ANCHOR_DUMP) {
    found_dump(finder, site);
  } else {
    found_fragment(finder, site);
  }
}

void find_functions(Finder *finder) {
  Site site = {0};
  bool fenced = false;
  finder->gap = finder->lines = source_lines(finder->source);
  for (site.here = finder->lines; next_line(&finder->lines, &site.line); site.here = finder->lines) {
    Text text = site.line.text;
    skip_blanks(&text);
    if (text.length == 0 || (is_plain_comment(text) && !reads_discarded(finder)) || text_is(text, "...") ||
        text_is(text, "---")) {
      if (finder->input->functions.count)
        skip_check_lines(&finder->lines);
      // Such lines at the start of a gap need no second look.
      if (finder->gap.next == site.here.next)
        finder->gap = finder->lines;
    } else if ((*text.start == '`' || *text.start == '~') && !text_has(text, '%')) {
      fenced ^= is_fence(text);
    } else {
      Anchor anchor =
          find_anchor(finder, site.line.text, fenced || finder->reading >= WITH_BARE_INSTRUCTIONS);
      if (anchor.kind)
        found(finder, anchor, &site);
    }
    if (text.length)
      finder->previous = text;
  }
  const Input *input = finder->input;
  close_gap(finder, finder->lines,
            input->functions.count ? &LAST(input->functions).body->margin : &site.margin);
}
