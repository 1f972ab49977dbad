// From Markdown's blocks to a lesson: "#" is its title, each "##" a page, and each "###" under
// "## Review" a card.
#include "lesson/lesson.h"

#include <string.h>

#include "base/resource.h"
#include "base/text.h"
#include "lesson/binding.h"
#include "lesson/choices.h"
#include "lesson/own_program.h"
#include "lesson/prose_reader.h"

typedef struct {
  Arena *arena;
  Lesson *lesson;
  Error *error;
  const MarkdownBlock *first, *end;  // What is under the current heading.
} Section;

static bool refuse(const Section *section, int line, const char *cause) {
  error_set(section->error, ERROR_INPUT, "%s", cause);
  return words_blame(section->error, line);
}

static bool is_fenced(const MarkdownBlock *block, const char *language) {
  return block->kind == MARKDOWN_CODE && text_equal(block->language, language);
}

static bool read_words(const Section *section, const MarkdownBlock *block, Words *words) {
  return words_read(section->arena, markdown_plain(section->arena, block), block->line, IN_PAGES,
                    words, section->error);
}

// Where a block's values go. `page` is NULL outside a page.
typedef struct {
  const Section *section;
  Page *page;
} ValueOwner;

static bool read_value(const Section *section, Page *page, const MarkdownSpan *span) {
  if (!page)
    return refuse(section, span->line, "only a page has values; write \\{ for a plain brace");
  Words words;
  PageValue value;
  if (!words_read(section->arena, span->text, span->line, IN_PAGES, &words, section->error))
    return false;
  if (!binding_is_value(&words))
    return refuse(section, span->line,
                  arena_printf(section->arena,
                               "{%.60s} is not a value, such as {work} or {work of blelloch -n 8}; "
                               "write \\{ for a plain brace",
                               span->text));
  if (!binding_read_value(section->arena, page, words, &value, section->error)) return false;
  // The author's choices are right or wrong of the text's run, whatever the figure shows.
  value.in_question = page->question.kind && page->question.kind != QUESTION_CHOOSE;
  ARRAY_PUSH(section->arena, page->values, value);
  return true;
}

static int add_value(void *data, const MarkdownSpan *span) {
  const ValueOwner *owner = data;
  return read_value(owner->section, owner->page, span) ? owner->page->values.count - 1 : -1;
}

static bool add_prose(const Section *section, Page *page, Prose *prose,
                      const MarkdownBlock *block) {
  static const char *const FENCES[] = {"figure", "question"};
  Arena *arena = section->arena;
  bool listing = block->kind == MARKDOWN_CODE;
  if (is_fenced(block, "figure") || is_fenced(block, "question"))
    return refuse(section, block->line - 1,
                  "figures and questions belong on a page, after \"## \"");
  const char *meant = listing && strlen(block->language) > 4
                          ? text_suggest(block->language, FENCES, COUNT_OF(FENCES))
                          : NULL;
  if (meant || (listing && text_starts_with(block->language, "figure ")))
    return refuse(section, block->line - 1,
                  arena_printf(arena, "write ```%s alone on this line", meant ? meant : "figure"));
  Lesson *lesson = section->lesson;
  ProseReader reader = {.arena = arena,
                        .add_value = add_value,
                        .owner = &(ValueOwner){section, page},
                        .attachments = &lesson->attachments,
                        .notices = &lesson->notices,
                        .path = lesson->path};
  return prose_read(&reader, block, prose);
}

static bool read_figure(const Section *section, Page *page) {
  Lesson *lesson = section->lesson;
  for (const MarkdownBlock *block = section->first; block < section->end; block++) {
    Words words;
    if (!is_fenced(block, "figure")) continue;
    if (page->exhibit.kind)
      return refuse(section, block->line - 1, "a page has one figure; start another with \"## \"");
    if (!read_words(section, block, &words) ||
        !exhibit_read(section->arena, words, &page->exhibit, section->error) ||
        !exhibit_attach(&page->exhibit, &lesson->attachments, section->error))
      return false;
    if (own_program_state(&page->exhibit) == PROGRAM_CHANGED)
      ARRAY_PUSH(section->arena, lesson->notices,
                 arena_printf(section->arena,
                              "%s:%d: %s has changed, and the figure is of its earlier run; add "
                              "--compile to run it again",
                              lesson->path, words.line, own_program_name(&page->exhibit)));
  }
  if (page->exhibit.kind) return true;
  page->exhibit =
      lesson->pages.count ? ARRAY_LAST(lesson->pages).exhibit : (Exhibit){.kind = &EXHIBIT_NONE};
  return true;
}

// A hint for one answer begins with that answer and a colon: "{s[3]@1}: " or "**gather**: ".
static QuestionHint hint_of(Prose text) {
  ProseBlock *block = text.items;
  ProseSpan *spans = block->spans.items;
  QuestionHint hint = {.value = -1, .text = text};
  block->marker = NULL;
  block->depth = 0;
  if (block->spans.count < 2 || !spans[1].text || !text_starts_with(spans[1].text, ": ") ||
      (spans[0].text && spans[0].font != FONT_BOLD))
    return hint;
  hint.value = spans[0].text ? -1 : spans[0].value;
  hint.choice = spans[0].text;
  spans[1].text += strlen(": ");
  memmove(spans, spans + 1, sizeof *spans * (size_t)--block->spans.count);
  return hint;
}

// The block holds Markdown of its own, in which each paragraph or item is a hint.
static bool read_hints(const Section *section, Page *page, const MarkdownBlock *block) {
  Arena *arena = section->arena;
  MarkdownBlocks hints = {0};
  if (!markdown_read_fenced(arena, block, &hints, section->error)) return false;
  for (int i = 0; i < hints.count; i++) {
    Prose text = {0};
    if (!add_prose(section, page, &text, &hints.items[i])) return false;
    if (text.count) ARRAY_PUSH(arena, page->question.hints, hint_of(text));
  }
  return true;
}

static bool read_notes(const Section *section, Page *page, const MarkdownBlock *block) {
  MarkdownBlocks notes = {0};
  int first_value = page->values.count;
  if (!markdown_read_fenced(section->arena, block, &notes, section->error)) return false;
  for (int i = 0; i < notes.count; i++)
    if (!add_prose(section, page, &page->notes, &notes.items[i])) return false;
  for (int i = first_value; i < page->values.count; i++)
    page->values.items[i].in_question &= page->values.items[i].is_side_run;
  return true;
}

static bool read_exercise(const Section *section, Page *page, const MarkdownBlock *block) {
  Words words;
  if (!read_words(section, block, &words)) return false;
  if (page->exercise || words.operands.count != 1 || words.settings.count)
    return refuse(section, block->line, "a page offers one exercise, by its name or its file");
  page->exercise = words.operands.items[0];
  if (!strpbrk(page->exercise, "./") &&
      !resource_find(arena_printf(section->arena, "assets/exercises/%s.md", page->exercise)))
    return refuse(
        section, block->line,
        arena_printf(section->arena,
                     "there is no exercise \"%.60s\"; `upsweep list` names them all, and a "
                     "file's name ends in .md",
                     page->exercise));
  // For a pack. A missing one is reported when it is opened, and older packs have it beside them.
  if (strpbrk(page->exercise, "./"))
    attachments_file(&section->lesson->attachments, page->exercise, &(Error){0});
  page->exercise_line = block->line;
  return true;
}

static bool read_page_block(const Section *section, Page *page, const MarkdownBlock *block) {
  Question *question = &page->question;
  Words words;
  if (is_fenced(block, "figure")) return true;
  if (is_fenced(block, "exercise")) return read_exercise(section, page, block);
  if (is_fenced(block, "hints"))
    return question->kind ? read_hints(section, page, block)
                          : refuse(section, block->line - 1, "hints come after their question");
  if (is_fenced(block, "notes")) return read_notes(section, page, block);
  if (question->kind == QUESTION_CHOOSE && !is_fenced(block, "question")) {
    MarkdownBlock rest = *block;
    Prose *prose = choices_place(section->arena, question, &rest, section->error);
    return prose && add_prose(section, page, prose, &rest);
  }
  if (!is_fenced(block, "question")) {
    Prose *prose = block->quoted ? &question->explanation : &question->prompt;
    return add_prose(section, page, question->kind ? prose : &page->text, block);
  }
  if (question->kind)
    return refuse(section, block->line - 1, "a page has one question; start another with \"## \"");
  return read_words(section, block, &words) &&
         binding_read_question(section->arena, page, words, section->error);
}

static bool read_page(const Section *section, const char *title, int line) {
  Lesson *lesson = section->lesson;
  Page page = {.title = title, .line = line};
  for (int i = 0; i < lesson->pages.count; i++)
    if (text_equal(lesson->pages.items[i].title, title))
      return refuse(section, line, "an earlier page has this title, and progress is kept by title");
  if (!read_figure(section, &page)) return false;
  for (const MarkdownBlock *block = section->first; block < section->end; block++)
    if (!read_page_block(section, &page, block)) return false;
  if (page.question.kind && !page.question.prompt.count)
    return refuse(section, page.question.words.line,
                  "write what the question asks after its block");
  if (page.question.kind == QUESTION_CHOOSE && !choices_check(&page.question, section->error))
    return false;
  ARRAY_PUSH(section->arena, lesson->pages, page);
  return true;
}

static bool read_cards(const Section *section) {
  Lesson *lesson = section->lesson;
  for (const MarkdownBlock *block = section->first; block < section->end; block++) {
    if (block->kind == MARKDOWN_HEADING) {
      if (block + 1 == section->end || block[1].kind == MARKDOWN_HEADING)
        return refuse(section, block->line, "this card has no answer under it");
      ARRAY_PUSH(section->arena, lesson->cards,
                 (Card){.front = markdown_plain(section->arena, block)});
    } else if (block == section->first) {
      return refuse(section, block->line, "Review holds cards, each starting with \"### \"");
    } else if (!add_prose(section, NULL, &ARRAY_LAST(lesson->cards).back, block)) {
      return false;
    }
  }
  return true;
}

static bool read_section(const Section *section, const MarkdownBlock *heading) {
  Lesson *lesson = section->lesson;
  const char *title = markdown_plain(section->arena, heading);
  if (!*title) return refuse(section, heading->line, "the heading after this line is empty");
  if (heading->level == 2)
    return text_equal(title, "Review") ? read_cards(section)
                                       : read_page(section, title, heading->line);
  if (lesson->title)
    return refuse(section, heading->line,
                  "a lesson has one \"# \" title; pages start with \"## \"");
  lesson->title = title;
  for (const MarkdownBlock *block = section->first; block < section->end; block++)
    if (!add_prose(section, NULL, &lesson->summary, block)) return false;
  return true;
}

static bool read_sections(Arena *arena, Lesson *lesson, const MarkdownBlocks *blocks,
                          Error *error) {
  const MarkdownBlock *heading = blocks->items;
  Section section = {arena, lesson, error, NULL, NULL};
  if (!blocks->count || heading->kind != MARKDOWN_HEADING || heading->level != 1)
    return refuse(&section, blocks->count ? heading->line : 1,
                  "a lesson starts with \"# Its title\"");
  for (const MarkdownBlock *end = heading + blocks->count; heading < end; heading = section.end) {
    section.first = section.end = heading + 1;
    while (section.end < end && (section.end->kind != MARKDOWN_HEADING || section.end->level > 2))
      section.end++;
    if (!read_section(&section, heading)) return false;
  }
  return lesson->pages.count || refuse(&section, blocks->items[0].line,
                                       "a lesson needs a page, which starts with \"## \"");
}

Lesson *lesson_parse(Arena *arena, const char *path, const char *text, size_t size, Error *error) {
  return lesson_parse_with(arena, path, (FileContents){text, size},
                           (Attachments){.folder = file_folder(arena, path)}, error);
}

Lesson *lesson_parse_with(Arena *arena, const char *path, FileContents source,
                          Attachments attachments, Error *error) {
  Lesson *lesson = ARENA_NEW(arena, Lesson);
  lesson->name = lesson->path = arena_strdup(arena, path);
  lesson->source = source;
  lesson->attachments = attachments;
  lesson->attachments.arena = arena;
  MarkdownBlocks blocks = {0};
  if (markdown_read(arena, source.bytes, source.size, &blocks, error) &&
      read_sections(arena, lesson, &blocks, error))
    return lesson;
  lesson_blame(lesson, error);
  return NULL;
}

bool lesson_blame(const Lesson *lesson, Error *error) {
  if (error->kind == ERROR_CANCELLED) return false;
  return error_prefix(error, "%s:%d", lesson->path, error->line);
}

const char *lesson_exercise(const Lesson *lesson) {
  for (int i = lesson->pages.count - 1; i >= 0; i--)
    if (lesson->pages.items[i].exercise) return lesson->pages.items[i].exercise;
  return NULL;
}

bool lesson_compile(Arena *arena, const Lesson *lesson, const ProgramOptions *how,
                    Progress *progress, NameArray *reports, Error *error) {
  NameArray done = {0};
  for (int i = 0; i < lesson->pages.count; i++) {
    const Exhibit *exhibit = &lesson->pages.items[i].exhibit;
    bool is_due = own_program_state(exhibit) != PROGRAM_SAVED;
    for (int j = 0; is_due && j < done.count; j++)
      is_due = !text_equal(done.items[j], exhibit->recording->name);
    if (!is_due) continue;
    const char *report = own_program_run(arena, exhibit, how, progress, error);
    if (!report) return words_blame(error, exhibit->words.line) || lesson_blame(lesson, error);
    ARRAY_PUSH(arena, done, exhibit->recording->name);
    ARRAY_PUSH(arena, *reports, report);
  }
  return true;
}

int lesson_pages_to_compile(const Lesson *lesson) {
  int count = 0;
  for (int i = 0; i < lesson->pages.count; i++)
    count += own_program_state(&lesson->pages.items[i].exhibit) != PROGRAM_SAVED;
  return count;
}

int lesson_question_count(const Lesson *lesson) {
  int count = 0;
  for (int i = 0; i < lesson->pages.count; i++)
    count += lesson->pages.items[i].question.kind != QUESTION_NONE;
  return count;
}
