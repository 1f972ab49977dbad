// Every option is a row of one table, in table.c. The command line, lessons' blocks, samples'
// headers, the window's controls, help, the man page and completion are all made from it, so they
// take the same values and refuse them in the same words.
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "options/check.h"
#include "options/export.h"
#include "options/plots.h"
#include "options/window.h"

// Where an option may be given.
typedef enum {
  IN_OPEN = 1 << 0,  // And with no command.
  IN_SHOW = 1 << 1,  // And compare.
  IN_LESSON = 1 << 2,
  IN_COST = 1 << 3,
  IN_LIST = 1 << 4,
  IN_DOCTOR = 1 << 5,
  IN_RUN = 1 << 6,
  IN_CHECK = 1 << 7,
  IN_BENCH_TABLE = 1 << 8,
  IN_BENCH_WINDOW = 1 << 9,
  IN_BENCH = IN_BENCH_TABLE | IN_BENCH_WINDOW,
  IN_EXPORT_RUN = 1 << 10,
  IN_EXPORT_SAVED = 1 << 11,
  IN_EXPORT_LESSON = 1 << 12,
  IN_EXPORT_COST = 1 << 13,
  IN_EXPORT_BENCH = 1 << 14,
  IN_EXPORT_FIGURE = IN_EXPORT_RUN | IN_EXPORT_SAVED | IN_EXPORT_LESSON,
  IN_EXPORT = IN_EXPORT_FIGURE | IN_EXPORT_COST | IN_EXPORT_BENCH,
  IN_EXERCISE = 1 << 28,
  IN_MARK = 1 << 29,
  IN_INSPECT = 1 << 30,
  IN_COMMANDS = ((1 << 15) - 1) | IN_EXERCISE | IN_MARK | IN_INSPECT,

  // A lesson's figures, its questions, and the values in its text.
  IN_PAGE_RUN = 1 << 15,
  IN_PAGE_RECORDED = 1 << 16,
  IN_PAGE_BARS = 1 << 17,
  IN_PAGE_COST = 1 << 18,
  IN_PAGE_BENCH = 1 << 19,
  IN_PAGE_VALUE = 1 << 20,
  IN_PAGE_QUESTION = 1 << 21,
  IN_PAGES = (1 << 22) - (1 << 15),

  IN_SAMPLE = 1 << 22,   // The command at the head of a kernel's file.
  IN_PROGRAM = 1 << 23,  // Of a run's options, those that a user's program takes too.
} OptionPlaces;

// Which struct holds an option's value, in the order of help.
typedef enum {
  OF_NOTHING,  // It is looked up by name, with words_value.
  OF_CHECK,
  OF_EXPORT,
  OF_COST,
  OF_RUN,
  OF_PROGRAM,
  OF_BENCH,
  OF_WINDOW,
  OF_FIGURE,
  OPTION_RECORD_COUNT
} OptionRecord;

// Any one of those structs: OPTIONS(&run).
typedef struct {
  OptionRecord record;
  void *fields;
} Options;

// clang-format off
#define OPTIONS(pointer)                                                              \
  ((Options){_Generic(*(pointer), CheckOptions: OF_CHECK, ExportOptions: OF_EXPORT,   \
                      CostOptions: OF_COST, RunOptions: OF_RUN, BenchView: OF_BENCH,  \
                      ProgramOptions: OF_PROGRAM, WindowOptions: OF_WINDOW,           \
                      FigureOptions: OF_FIGURE), (void *)(pointer)})
// clang-format on

// An entry of a list in the window.
typedef struct {
  const char *value;
  const char *label;        // The value, when NULL.
  const char *detail;       // Quieter, after the label; may be NULL.
  const char *group;        // Neighbours with the same group share a heading; may be NULL.
  const char *other_names;  // Searched, and not shown; may be NULL.
} Choice;

typedef struct OptionType OptionType;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that rows read best.
typedef struct {
  const char *name;   // Without dashes. Namesakes differ in their places or their records.
  const char *value;  // How help shows its value; NULL for a switch.
  const char *help;
  OptionPlaces places;

  const OptionType *type;  // See values.h. NULL when no record holds it.
  OptionRecord record;
  size_t offset, size;       // Of its field.
  size_t second;             // The offset of an int that holds the rest of its value, or 0.
  double low, high;          // The range of its numbers, or of its field's places in `names`.
  const char *const *names;  // May have gaps that are NULL.
  const char *wanted;        // What a refusal says that it takes, in place of the type's words.
  OptionSet needs;           // Of a run's option; 0 when every algorithm takes it.

  // What its list in the window offers. The first stands for "not given".
  const Choice *offers;
  int offer_count;
  // Of a run's option that has a list above the figure.
  struct {
    int rank;  // From the left: 1, 2, 3... with no gaps.
    const char *label, *title, *key;
    bool open_ended;
  } control;
  const char *called;  // In the window's messages, where its name would not do.
} Option;

enum { MOST_OPTIONS = 256 };

int option_count(void);
const Option *option_at(int index);
// The first of that name in any of `places`, or NULL.
const Option *option_find(OptionPlaces places, const char *name);
// Its own or else a member's, as a check has a run's. NULL if there is none.
const Option *option_of(OptionRecord record, const char *name);
// The one that has a list in the window, or NULL.
const Option *option_with_control(const char *name);
// The name in `places` that `name` may be a slip for, or NULL.
const char *option_suggest(OptionPlaces places, const char *name);
// "--op", "-n".
const char *option_flag(Arena *arena, const char *name);
// Whether it may be given many times.
bool option_repeats(const Option *option);

// `value` is ignored for a switch. On failure the options stay as they were.
bool option_set(Arena *arena, Options options, const Option *option, const char *value,
                Error *error);
bool options_set(Arena *arena, Options options, const char *name, const char *value, Error *error);
void option_clear(Options options, const Option *option);
// What option_set takes to give the present value: NULL when not given, and "" for a switch.
const char *option_text(Arena *arena, Options options, const Option *option);
// The record that holds `option`: `options` or a member. Its `fields` are NULL if neither does.
Options options_holding(Options options, const Option *option);

// The flags that give a record's own options, quoted for a shell. The first adds them to a command.
void options_append_flags(Text *command, Options options);
const char *options_flags(Arena *arena, Options options);
// Copies into `arena` whatever the options point to, for another thread or a longer life.
void options_keep(Arena *arena, Options options);

// Clears the options outside `takes`, for carrying settings over to another algorithm.
void run_options_restrict(RunOptions *options, OptionSet takes);
// Takes from `other` those of them that were not given.
void run_options_fill_gaps(RunOptions *options, const RunOptions *other);
// The name of the first option that was given and is outside `takes`, or NULL.
const char *run_options_outside(Arena *arena, const RunOptions *options, OptionSet takes);
// Whether the data is generated: neither given nor the example.
bool run_options_generate(const RunOptions *options);
