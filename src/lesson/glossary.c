// Each "## " heading lists a term's names between commas, and the paragraph under it is the
// meaning. Forms after a semicolon are found in texts, but are not worth listing.
#include "lesson/glossary.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/resource.h"
#include "base/text.h"
#include "lesson/markdown.h"

static const char PATH[] = "lessons/glossary.md";
static const char BEFORE_NOUNS[] =
    "a the its of each every one same more less little no first second";

static bool is_in_word(char c) {
  return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

static int lower(char c) {
  return tolower((unsigned char)c);
}

static bool follows_determiner(const char *text, int at) {
  char word[8];
  int end = at - 1, start = end;
  if (at < 2 || text[end] != ' ') return false;
  while (start > 0 && is_in_word(text[start - 1])) start--;
  if (end == start || end - start >= (int)sizeof word) return false;
  for (int i = start; i < end; i++) word[i - start] = (char)lower(text[i]);
  word[end - start] = '\0';
  return text_is_among(word, BEFORE_NOUNS);
}

// 0 unless `text` starts with the form or its plural, as whole words.
static int matched_length(const char *text, const char *form) {
  int length = 0;
  for (; form[length]; length++)
    if (lower(text[length]) != lower(form[length])) return 0;
  if (text[length] == 's')
    length++;
  else if (strchr("hs", form[length - 1]) && text_starts_with(text + length, "es"))
    length += 2;
  return is_in_word(text[length]) ? 0 : length;
}

const Term *glossary_term_at(const Glossary *glossary, const char *text, int at, Font font,
                             int *length) {
  const Term *found = NULL;
  *length = 0;
  if (!is_in_word(text[at]) || (at > 0 && is_in_word(text[at - 1]))) return NULL;
  bool is_noun = font == FONT_BOLD || follows_determiner(text, at);
  for (const Term *term = glossary->items; term < glossary->items + glossary->count; term++)
    for (int i = 0; i < term->forms.count; i++) {
      const TermForm *form = &term->forms.items[i];
      int matched = matched_length(text + at, form->text);
      if (matched <= *length || (form->font == FONT_MONO) != (font == FONT_MONO) ||
          (form->font == FONT_ITALIC && !is_noun))
        continue;
      found = term;
      *length = matched;
    }
  return found;
}

static Term term_of(Arena *arena, const MarkdownBlock *heading) {
  Term term = {.meaning = markdown_plain(arena, heading + 1)};
  for (int i = 0; i < heading->spans.count; i++) {
    const MarkdownSpan *span = &heading->spans.items[i];
    for (const char *at = span->text; *(at += strspn(at, ",; ")); at += strcspn(at, ",;"))
      ARRAY_PUSH(arena, term.forms,
                 (TermForm){arena_strndup(arena, at, strcspn(at, ",;")), span->font});
  }
  const char *names = markdown_plain(arena, heading);
  size_t first = strcspn(names, ",;"), listed = strcspn(names, ";");
  term.name = arena_strndup(arena, names, first);
  term.also = listed > first ? arena_strndup(arena, names + first + 2, listed - first - 2) : "";
  return term;
}

static int compare_names(const void *a, const void *b) {
  const char *left = ((const Term *)a)->name, *right = ((const Term *)b)->name;
  left += strspn(left, "_");
  right += strspn(right, "_");
  while (*left && lower(*left) == lower(*right)) left++, right++;
  return lower(*left) - lower(*right);
}

static void note_bold_terms(Glossary *glossary, const Lesson *lesson, int page) {
  const Prose *prose = &lesson->pages.items[page].text;
  for (const ProseBlock *block = prose->items; block && block < prose->items + prose->count;
       block++)
    for (int i = 0; i < block->spans.count; i++) {
      const ProseSpan *span = &block->spans.items[i];
      int length;
      const Term *found = span->text && span->font == FONT_BOLD
                              ? glossary_term_at(glossary, span->text, 0, FONT_BOLD, &length)
                              : NULL;
      if (!found || found->lesson) continue;
      Term *term = &glossary->items[found - glossary->items];
      term->lesson = lesson;
      term->page = page;
    }
}

bool glossary_read(Arena *arena, const Course *course, Glossary *glossary, Error *error) {
  const Resource *file = resource_find(PATH);
  MarkdownBlocks blocks = {0};
  *glossary = (Glossary){0};
  if (!markdown_read(arena, file->bytes, file->size, &blocks, error))
    return error_prefix(error, "%s:%d", PATH, error->line);
  for (int i = 0; i + 1 < blocks.count; i++)
    if (blocks.items[i].kind == MARKDOWN_HEADING && blocks.items[i].level == 2)
      ARRAY_PUSH(arena, *glossary, term_of(arena, &blocks.items[i]));
  if (glossary->count) qsort(glossary->items, (size_t)glossary->count, sizeof(Term), compare_names);
  for (int i = 0; i < course->count; i++)
    for (int page = 0; page < course->items[i]->pages.count; page++)
      note_bold_terms(glossary, course->items[i], page);
  return true;
}
