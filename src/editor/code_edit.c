#include "editor/code_edit.h"

#include <string.h>

#include "base/integers.h"
#include "base/text.h"
#include "editor/lines.h"

static const char BLANKS[] = " \t", OPENERS[] = "([{", CLOSERS[] = ")]}";

static int indent_length(const char *line) {
  return (int)strspn(line, BLANKS);
}

// From the first line that a brace has moved in.
const char *code_indent_unit(const char *text) {
  for (const char *brace = text; (brace = strstr(brace, "{\n")); brace++) {
    const char *inner = brace + 2, *outer = text + lines_around(text, (int)(brace - text)).start;
    int step = indent_length(inner) - indent_length(outer);
    if (step > 0) return *inner == '\t' ? "\t" : step == 4 ? "    " : "  ";
  }
  return "  ";
}

// Past the comment or the quotation that starts at `at`, or else past one byte.
static int piece_end(const char *text, int at) {
  const char *start = text + at;
  if (start[0] == '/' && start[1] == '/') return at + (int)strcspn(start, "\n");
  if (start[0] == '/' && start[1] == '*') {
    const char *end = strstr(start + 2, "*/");
    return end ? (int)(end + 2 - text) : at + (int)strlen(start);
  }
  if (*start != '"' && *start != '\'') return at + 1;
  const char *end = start + 1;
  while (*end && *end != '\n' && *end != *start) end += *end == '\\' && end[1] ? 2 : 1;
  return (int)(end - text) + (*end == *start);
}

int code_piece_start(const char *text, int position) {
  for (int at = 0, end;; at = end) {
    at += (int)strcspn(text + at, "/\"'");
    if (at >= position) return position;
    end = piece_end(text, at);
    if (end > position) return at;
  }
}

bool code_is_in_block_comment(const char *text, int position) {
  int start = code_piece_start(text, position);
  return start < position && text_starts_with(text + start, "/*");
}

// The innermost `opener` that is still open at `position`, or -1.
static int open_bracket(const char *text, int position, char opener, char closer) {
  Arena *arena = arena_new();
  IntArray open = {0};
  const char stops[] = {opener, closer, '/', '"', '\'', '\0'};
  for (int at = 0; (at += (int)strcspn(text + at, stops)) < position; at = piece_end(text, at)) {
    if (text[at] == opener) ARRAY_PUSH(arena, open, at);
    if (text[at] == closer && open.count) open.count--;
  }
  int found = open.count ? ARRAY_LAST(open) : -1;
  arena_free(arena);
  return found;
}

int code_matching_bracket(const char *text, int position) {
  char bracket = text[position];
  const char *opener = strchr(OPENERS, bracket), *closer = strchr(CLOSERS, bracket);
  if (!bracket || !(opener || closer) || code_piece_start(text, position) != position) return -1;
  if (closer) return open_bracket(text, position, OPENERS[closer - CLOSERS], bracket);
  for (int at = position, depth = 0; text[at]; at = piece_end(text, at)) {
    depth += (text[at] == bracket) - (text[at] == CLOSERS[opener - OPENERS]);
    if (depth == 0) return at;
  }
  return -1;
}

static bool replace_and_free(TextEdit *edit, TextRange range, Text *text) {
  bool fitted = text_edit_replace(edit, range, text_string(text));
  arena_free(text->arena);
  return fitted;
}

// Of the line on which the statement that holds `position` has no parenthesis open.
static const char *statement_line(const char *text, int position) {
  int start = lines_around(text, position).start, open = open_bracket(text, start, '(', ')');
  bool closed_since = open >= 0 && open != open_bracket(text, position, '(', ')');
  return text + (closed_since ? lines_around(text, open).start : start);
}

bool code_type(TextEdit *edit, const char *typed) {
  const char *text = text_edit_text(edit);
  TextRange range = text_edit_range(edit);
  int start = lines_around(text, range.start).start;
  bool leads = text_equal(typed, "}") && start + indent_length(text + start) >= range.start;
  int opener = leads ? open_bracket(text, range.start, '{', '}') : -1;
  if (opener < 0) return text_edit_insert(edit, typed);
  const char *above = statement_line(text, opener);
  Text brace = {.arena = arena_new()};
  text_printf(&brace, "%.*s}", indent_length(above), above);
  return replace_and_free(edit, (TextRange){start, range.end}, &brace);
}

bool code_paste(TextEdit *edit, const char *pasted) {
  Text text = {.arena = arena_new()};
  for (const char *at = pasted; *at; at++) {
    if (text_starts_with(at, "\u00A0")) {
      text_append(&text, " ");
      at++;
    } else if (at[0] != '\r' || at[1] != '\n') {
      text_append_bytes(&text, *at == '\r' ? "\n" : at, 1);
    }
  }
  return replace_and_free(edit, text_edit_range(edit), &text);
}

bool code_break_line(TextEdit *edit) {
  const char *text = text_edit_text(edit);
  TextRange range = text_edit_range(edit);
  int start = lines_around(text, range.start).start;
  const char *line = statement_line(text, range.start);
  int indent = int_min(indent_length(line), (int)(text + range.start - line));
  // No blanks are left at the end of the line, or put before what goes down.
  if (range.start > start) range.end += indent_length(text + range.end);
  while (range.start > start && strchr(BLANKS, text[range.start - 1])) range.start--;
  bool opens = range.start > start && text[range.start - 1] == '{';
  Text added = {.arena = arena_new()};
  text_printf(&added, "\n%.*s%s", indent, line, opens ? code_indent_unit(text) : "");
  int caret = range.start + added.length;
  if (opens && text[range.end] == '}') text_printf(&added, "\n%.*s", indent, line);
  if (!replace_and_free(edit, range, &added)) return false;
  text_edit_move(edit, caret, false);
  return true;
}

// A line of which only the start is selected is not among them.
static TextRange selected_lines(const TextEdit *edit) {
  const char *text = text_edit_text(edit);
  TextRange range = text_edit_range(edit);
  range.end -= range.end > range.start && text[range.end - 1] == '\n';
  return (TextRange){lines_around(text, range.start).start, lines_around(text, range.end).end};
}

static int next_line(const char *text, int at) {
  return at + (int)strcspn(text + at, "\n") + 1;
}

static bool is_blank(const char *line) {
  return strchr("\n", line[indent_length(line)]);
}

// A selection grows to the whole lines, and a caret stays by its word.
static bool replace_lines(TextEdit *edit, TextRange lines, Text *text) {
  int length = text->length, growth = length - (lines.end - lines.start), caret = edit->caret;
  bool had_selection = edit->caret != edit->anchor;
  if (!growth) {
    arena_free(text->arena);
    return true;
  }
  if (!replace_and_free(edit, lines, text)) return false;
  if (had_selection)
    text_edit_select(edit, (TextRange){lines.start, lines.start + length});
  else
    text_edit_move(edit, int_max(lines.start, caret + growth), false);
  return true;
}

bool code_indent(TextEdit *edit, int direction) {
  const char *text = text_edit_text(edit), *unit = code_indent_unit(text);
  int width = *unit == '\t' ? TAB_COLUMNS : (int)strlen(unit);
  if (direction > 0 && edit->caret == edit->anchor)
    return text_edit_insert(
        edit, unit + (*unit == '\t' ? 0 : lines_column_at(text, edit->caret) % width));
  TextRange lines = selected_lines(edit);
  Text moved = {.arena = arena_new()};
  for (int at = lines.start; at <= lines.end; at = next_line(text, at)) {
    const char *line = text + at;
    if (direction < 0) line += *line == '\t' ? 1 : int_min(width, (int)strspn(line, " "));
    text_printf(&moved, "%s%s%.*s", at > lines.start ? "\n" : "",
                direction > 0 && !is_blank(line) ? unit : "", (int)strcspn(line, "\n"), line);
  }
  return replace_lines(edit, lines, &moved);
}

bool code_toggle_comment(TextEdit *edit) {
  const char *text = text_edit_text(edit);
  TextRange lines = selected_lines(edit);
  bool are_comments = true;
  int margin = TEXT_EDIT_MAX_BYTES;
  for (int at = lines.start; at <= lines.end; at = next_line(text, at)) {
    if (is_blank(text + at)) continue;
    margin = int_min(margin, indent_length(text + at));
    are_comments &= text_starts_with(text + at + indent_length(text + at), "//");
  }
  Text changed = {.arena = arena_new()};
  for (int at = lines.start; at <= lines.end; at = next_line(text, at)) {
    const char *line = text + at;
    int kept = is_blank(line) ? 0 : are_comments ? indent_length(line) : margin;
    const char *rest = line + kept;
    if (are_comments && !is_blank(line)) rest += text_starts_with(rest, "// ") ? 3 : 2;
    text_printf(&changed, "%s%.*s%s%.*s", at > lines.start ? "\n" : "", kept, line,
                are_comments || is_blank(line) ? "" : "// ", (int)strcspn(rest, "\n"), rest);
  }
  return replace_lines(edit, lines, &changed);
}

int code_erase_target(const TextEdit *edit) {
  const char *text = text_edit_text(edit);
  int start = lines_around(text, edit->caret).start, column = edit->caret - start;
  if (column == 0 || (int)strspn(text + start, " ") < column)
    return text_edit_neighbour(edit, -1, false);
  return edit->caret - 1 - (column - 1) % (int)strlen(code_indent_unit(text));
}

int code_home(const TextEdit *edit) {
  const char *text = text_edit_text(edit);
  int start = lines_around(text, edit->caret).start, word = start + indent_length(text + start);
  return edit->caret == word ? start : word;
}

int code_find(const char *text, const char *sought, int from, int direction) {
  const char *first = *sought ? text_search(text, sought) : NULL;
  if (!first) return -1;
  if (direction > 0) {
    const char *next = text_search(text + from, sought);
    return (int)((next ? next : first) - text);
  }
  const char *last = first;
  bool goes_round = first - text >= from;
  for (const char *at = first; at && (goes_round || at - text < from);
       at = text_search(at + strlen(sought), sought))
    last = at;
  return (int)(last - text);
}

int code_count_found(const char *text, const char *sought, int position) {
  int count = 0;
  for (const char *at = text; *sought && (at = text_search(at, sought)) && at - text < position;
       at += strlen(sought))
    count++;
  return count;
}
