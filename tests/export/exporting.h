// What the tests of the formats share: exporting into a scratch folder, and reading it back.
#pragma once

#include "base/file.h"
#include "base/text.h"
#include "export/export.h"
#include "export/sample_deck.h"
#include "support/testing.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Options from WORDS(name, value, ...), for the file `name` in `folder`. A switch has the value "".
ExportOptions options_for(const char *folder, const char *name, const char *const *flags);
ExportResult export_or_fail(const Deck *deck, const ExportOptions *options);
// The sample deck with AWKWARD_TITLE, at its own size.
ExportResult export_sample(const char *folder, const char *name, const char *const *flags);

const char *path_in(const char *folder, const char *name);
FileContents contents_of(const char *path);
// Hidden files too, sorted and each followed by a space.
const char *listing_of(const char *folder);

// Ends the program as skipped unless all are installed.
void require_programs(const char *const *names);
// What a program prints, when run in `folder`. It must succeed.
const char *output_of(const char *folder, const char *const *arguments);
// The share of pixels that differ clearly between two PNG files of one size.
double picture_difference(const char *path, const char *other_path);
// That `path` looks like frame `index` of the sample deck.
void assert_shows_sample(const char *path, int index);

// A group teardown, which frees the fonts.
int finish_exporting(void **state);
