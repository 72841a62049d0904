#include "read/mir/find/regions.h"

#include "read/mir/find/anchors.h"
#include "read/mir/find/extent.h"
#include "read/mir/find/lines.h"
#include "read/mir/statement.h"
#include "read/paste/marks.h"

// An anchor, and the lines around it.
typedef struct {
  Line line;
  const char *start;
  Lines here; // Starts with its line.
  Margin margin;
} Site;

// All from `start` to where the search stands has been dealt with.
static void claim_site(Finder *finder, const Site *site, Lines start) {
  claim(finder->search, start, &site->margin, text_between(site->line.text.start, site->start));
}

static Region new_region(const Finder *finder, const Site *site, Form form) {
  return (Region){.form = form,
                  .margin = site->margin,
                  .position = position_in_line(finder->search->source, &site->line, site->start),
                  .key_indent = line_content(&site->margin, site->line.text).indent,
                  .module = form == FORM_YAML ? finder->module : NULL};
}

static void add_region(Finder *finder, const Region *region, Lines start, Text name, Text pass) {
  if (region->is_listing)
    return;
  Search *search = finder->search;
  Region *kept = NEW(search->arena, Region);
  *kept = *region;
  Id order = region->module ? name_map_get(&region->module->definition_by_name, name) : NO_ID;
  uint32_t last_line = search->lines.number - (search->lines.origin == search->lines.next);
  add_function(search,
               (FunctionSource){name, pass, start.number, MAX(last_line, start.number),
                                order == NO_ID ? NO_ID : finder->earlier_definitions + order,
                                .cut = region->form == FORM_DUMP && !region->closed, .body = kept},
               !region->closed);
}

static bool ends_module(Text text) {
  // An IR block may be named "name" or "body".
  bool is_key =
      is_listed(yaml_key(text), "name body") && read_statement(yaml_value(text)).kind > STATEMENT_COMMENT;
  return is_key || text_is(text, "---") || is_fence(text);
}

static void found_module(Finder *finder, const Site *site) {
  finder->earlier_definitions += finder->module ? finder->module->definitions.count : 0;
  finder->module = module_new(finder->search->arena);
  uint32_t indent = line_content(&site->margin, site->line.text).indent;
  uint32_t first_indent = NO_ID;
  Position last = {0}; // Of the lines that something is read from.
  Line line;
  for (Lines ahead = finder->search->lines; next_line(&ahead, &line); finder->search->lines = ahead) {
    Content content = line_content(&site->margin, line.text);
    if (content.removed)
      continue;
    if (ends_module(content.text) || (content.indent <= indent + 1 && text_is(content.text, "...")))
      break;
    // YAML lets nothing but a comment stand to the left of the section's first line.
    if (content.text.length && content.indent <= indent + 1 && content.indent + 1 < first_indent &&
        last.line + 1 == line.number && !text_starts_with(content.text, "# ") &&
        !finder->module->wrapped.line)
      finder->module->wrapped = last;
    if (content.text.length && first_indent == NO_ID)
      first_indent = content.indent;
    if (is_listed(content.text, "define* attributes* target* !* @*"))
      last = (Position){line.number, 1};
    module_add_line(finder->module, content.text, line.number);
  }
  claim_site(finder, site, site->here);
}

// Sets the place to that of the first line that is not blank.
static void position_at_start(const Finder *finder, Region *region, Lines lines) {
  Line line;
  if (next_line(&lines, &line))
    region->position =
        position_in_line(finder->search->source, &line, line_content(&region->margin, line.text).text.start);
}

static void found_body(Finder *finder, const Site *site) {
  Region region = new_region(finder, site, FORM_YAML);
  Text name = {0};
  region.keys_before = lines_leading_to(finder, &region, site->here, &name);
  position_at_start(finder, &region, region.keys_before);
  follow_code(finder, &region, &name);
  claim_site(finder, site, region.keys_before);
  // LLVM prints an empty body for a function that it has not selected instructions for.
  if (next_significant(&region.margin, region.code).length || region.second_body.line)
    add_region(finder, &region, region.keys_before, name, (Text){0});
  else
    tally(&finder->search->skipped, region.position);
}

// A whole dump is passed over without a look at its lines: both of its ends start with "#".
static bool skip_whole_dump(Finder *finder, Region *region) {
  Lines lines = finder->search->lines;
  while (true) {
    skip_to_line_with(&lines, '#');
    Lines here = lines;
    Line line;
    if (!next_line(&lines, &line) || text_find(line.text, "# Machine code for function "))
      return false;
    if (text_find(line.text, "# End machine code for function ")) {
      region->code = lines_before(finder->search->lines, here);
      region->closed = true;
      finder->search->lines = lines;
      return true;
    }
  }
}

static bool has_code(Finder *finder, const Region *region) {
  Lines lines = region->code;
  for (Line line; next_line(&lines, &line);)
    if (is_code(&finder->syntax, line_content(&region->margin, line.text).text))
      return true;
  return false;
}

static void found_dump(Finder *finder, const Site *site) {
  Region region = new_region(finder, site, FORM_DUMP);
  Text name = trim_end(text_between(site->start, text_end(site->line.text)));
  eat_through(&name, "for function ");
  // A name may hold colons, and the properties hold none but that of an old "Properties:".
  const char *colon = text_find(name, ": Properties:");
  for (const char *at = text_end(name); !colon && at > name.start;)
    colon = *--at == ':' ? at : NULL;
  if (colon) {
    region.properties = trim(text_between(colon + 1, text_end(name)));
    name = text_between(name.start, colon);
  }
  if (*site->start != '#' || !skip_whole_dump(finder, &region))
    follow_code(finder, &region, &name);
  claim_site(finder, site, site->here);
  // Before instruction selection a function has no blocks.
  if (has_code(finder, &region))
    add_region(finder, &region, site->here, name, banner_pass(finder->search->arena, finder->previous));
  else if (!region.closed)
    finder->search->cut_heading = region.position;
}

static void found_fragment(Finder *finder, const Site *site) {
  Region region = new_region(finder, site, FORM_BARE);
  Text name = {0};
  Lines start = lines_leading_to(finder, &region, site->here, &name), after = finder->search->lines;
  start.end = after.end;
  position_at_start(finder, &region, start);
  finder->search->lines = start;
  follow_code(finder, &region, &name);
  if (finder->search->lines.next < after.next) {
    finder->search->lines = after;
    region.code = lines_before(start, after);
  }
  claim_site(finder, site, start);
  add_region(finder, &region, start, name, (Text){0});
}

// Tests have megabytes of these, so they are passed over before anything else is tried.
static bool is_plain_comment(Text line) {
  enum { LONGEST_COMMENT = 300 }; // A longer one may have swallowed the lines after it.
  if (line.length > LONGEST_COMMENT || char_at(line, 1) != ' ' || (*line.start != '#' && *line.start != ';'))
    return false;
  // Not so a dump's banner or heading, nor the output that lit quotes.
  return char_at(line, 2) != '*' && char_at(line, 2) != 'M' && char_at(line, 2) != '|';
}

static void found(Finder *finder, Anchor anchor, Site *site) {
  site->start = anchor.start;
  site->margin = margin_before(finder->search, site->line.text, anchor.start, finder->search->lines);
  if (anchor.kind == ANCHOR_RUN_ON) {
    finder->search->saw_run_on = true;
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

static void search_line(Finder *finder, Site *site, Text text, bool fenced) {
  bool is_scheduled = starts_final_schedule(text);
  finder->in_report = !is_scheduled && (finder->in_report || starts_report(text));
  bool seeks_instruction =
      !finder->in_report && (fenced || finder->search->reading >= WITH_BARE_INSTRUCTIONS);
  Anchor anchor = find_anchor(finder, site->line.text, seeks_instruction);
  if (anchor.kind)
    found(finder, anchor, site);
  else if (*text.start == '#' && text_starts_with(text, "# Machine code") && !text_has(text, ':'))
    finder->search->cut_heading = position_in_line(finder->search->source, &site->line, text.start);
}

void find_regions(Search *search) {
  Finder finder = new_finder(search);
  Site site = {0};
  bool fenced = false;
  for (site.here = search->lines; next_line(&search->lines, &site.line); site.here = search->lines) {
    Text text = site.line.text;
    skip_blanks(&text);
    if (text.length == 0 || (is_plain_comment(text) && !reads_discarded(search)) || text_is(text, "...") ||
        text_is(text, "---")) {
      if (search->input.functions.count)
        skip_check_lines(&search->lines);
      // Such lines at the start of a gap need no second look.
      if (search->gap.next == site.here.next)
        search->gap = search->lines;
    } else if ((*text.start == '`' || *text.start == '~') && !text_has(text, '%')) {
      fenced ^= is_fence(text);
      finder.in_report = false;
    } else {
      search_line(&finder, &site, text, fenced);
    }
    // Under -print-changed=diff, a dump's old heading stands between its banner and its new one.
    if (text.length && (*text.start != '-' || !text_find(finder.previous, "*** IR Dump ")))
      finder.previous = text;
  }
}
