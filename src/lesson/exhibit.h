// The figure on a lesson's page. Its block's first word picks its kind; an algorithm's name means
// a run to step through. To add a kind, define an ExhibitKind and give it a row in exhibit.c.
#pragma once

#include "catalog/catalog.h"
#include "figure/slide/slide.h"
#include "lesson/attachments.h"
#include "lesson/quantity.h"
#include "options/words.h"
#include "trace/saved_run.h"

enum { EXHIBIT_MOST_RUNS = 8 };

typedef struct ExhibitKind ExhibitKind;

typedef struct {
  const ExhibitKind *kind;
  const ExhibitKind *run_kind;  // For a table of threads, the kind that makes its run; else NULL.
  Words words;
  const Algorithm *algorithms[EXHIBIT_MOST_RUNS];
  int algorithm_count;
  RunOptions options;  // For all of them.
  FigureOptions look;
  const char *step;   // Where it opens, or NULL.
  const char *steps;  // Those that get a slide, as in options/steps.h; or NULL.
  ARRAY(Quantity) lights;
  unsigned hidden;  // Of PART_CODE and PART_COUNTERS.
  bool fixed_text;  // The text is true of this input alone, so its values do not follow another.
  bool plays;       // Slides and a clicker go on from `step` to the last step.
  bool asks_once;   // Its question has no "another one".
  const SavedBytes *recording;  // What a "recorded" or a "program" figure shows; else NULL.
  const char *sample;           // Offered, with a button, for the student to check; may be NULL.
  Quantity counter;             // What bars measure.
  const PictureFile *picture;   // Of a "picture" figure.
  void *settings;               // For the kind's own use.
} Exhibit;

// What loading an exhibit gave.
typedef struct {
  const Analysis *runs[EXHIBIT_MOST_RUNS];
  int run_count;
  const void *data;  // For the kind's own use.
} ExhibitResult;

struct ExhibitKind {
  const char *name;
  // Checks the words and fills in the rest. It is quick, and runs nothing.
  bool (*read)(Arena *arena, Exhibit *exhibit, Error *error);
  // Takes the files that the words name; NULL if they name none.
  bool (*attach)(Exhibit *exhibit, Attachments *attachments, Error *error);
  // On any thread; NULL if there is nothing to run. `backend` is the user's choice.
  bool (*load)(Arena *arena, const Exhibit *exhibit, Backend backend, Progress *progress,
               ExhibitResult *result, Error *error);
  // The whole picture, for the window and for slides; NULL if its runs are stepped through.
  // `concealed` while a question about it is open.
  Scene *(*draw)(Arena *arena, MeasureText measure, const SlideOptions *options,
                 const Exhibit *exhibit, const ExhibitResult *result, bool concealed);
};

extern const ExhibitKind EXHIBIT_RUN, EXHIBIT_NONE, EXHIBIT_BARS, EXHIBIT_COST, EXHIBIT_BENCH,
    EXHIBIT_RECORDED, EXHIBIT_PROGRAM, EXHIBIT_PICTURE;

// Makes a figure of one run into its table of threads, if its flags ask for that.
bool exhibit_read_threads(Exhibit *exhibit, Error *error);

// On failure these set the error's line.
bool exhibit_read(Arena *arena, Words words, Exhibit *exhibit, Error *error);
bool exhibit_attach(Exhibit *exhibit, Attachments *attachments, Error *error);
bool exhibit_load(Arena *arena, const Exhibit *exhibit, Backend backend, Progress *progress,
                  ExhibitResult *result, Error *error);
// Whether it is stepped through on a stage, or else draws itself.
bool exhibit_has_steps(const Exhibit *exhibit);
// Whether it steps through runs of the catalog, which its reader may vary.
bool exhibit_takes_run_options(const Exhibit *exhibit);
// With the user's back end, unless the lesson names one, or a schedule, which needs the CPU.
RunOptions exhibit_on_backend(RunOptions options, Backend backend);
// The options of one of its algorithms.
RunOptions exhibit_options(const Exhibit *exhibit, int index, Backend backend);

// For the kinds.

// The flags that say how a run is shown.
bool exhibit_read_look(Arena *arena, Exhibit *exhibit, Error *error);
// Finds the algorithms named by the operands from `first` on.
bool exhibit_read_algorithms(Exhibit *exhibit, int first, int most, Error *error);
// Refuses any flag that `places` do not have.
bool exhibit_read_run_options(Arena *arena, const Words *words, OptionPlaces places,
                              RunOptions *options, Error *error);
// Runs and analyses one algorithm. NULL on failure.
const Analysis *exhibit_run(Arena *arena, RunOptions options, Progress *progress, Error *error);
