#include "app/stage/sources_watch.h"

#include "base/text.h"

static void add_path(SourcesWatch *watch, const char *path) {
  for (int i = 0; i < watch->sources.count; i++)
    if (text_equal(watch->sources.items[i].path, path)) return;
  ARRAY_PUSH(watch->arena, watch->sources,
             (WatchedSource){.path = arena_strdup(watch->arena, path)});
  file_watch_start(&ARRAY_LAST(watch->sources).watch, path);
}

void sources_watch_destroy(SourcesWatch *watch) {
  arena_free(watch->arena);
  *watch = (SourcesWatch){0};
}

void sources_watch_start(SourcesWatch *watch, const RunRequest *request) {
  SourcesWatch earlier = *watch;
  *watch = (SourcesWatch){.arena = arena_new()};
  for (int side = 0; side < request->side_count; side++) {
    const ProgramOptions *program = &request->programs[side];
    if (!request_is_program(request, side)) continue;
    for (int i = 0; i < program->paths.count; i++) add_path(watch, program->paths.items[i]);
    if (program->reference) add_path(watch, program->reference);
  }
  // The same program keeps its headers, which may be saved while it is compiled.
  bool is_same = watch->sources.count && earlier.sources.count &&
                 text_equal(watch->sources.items[0].path, earlier.sources.items[0].path);
  for (int i = 0; is_same && i < earlier.sources.count; i++)
    add_path(watch, earlier.sources.items[i].path);
  sources_watch_destroy(&earlier);
}

static void add_sources(SourcesWatch *watch, const Trace *trace) {
  for (int i = 0; trace && i < trace->sources.count; i++)
    add_path(watch, trace->sources.items[i].path);
}

void sources_watch_add(SourcesWatch *watch, const RunSet *runs) {
  add_sources(watch, runs->refused);
  for (int side = 0; side < MAX_SIDES; side++)
    if (request_is_program(&runs->request, side) && runs->analyses[side])
      add_sources(watch, runs->analyses[side]->trace);
}

bool sources_watch_changed(SourcesWatch *watch, Ui *ui) {
  bool changed = false;
  for (int i = 0; i < watch->sources.count; i++) {
    WatchedSource *source = &watch->sources.items[i];
    changed |= file_watch_changed(&source->watch, ui, source->path);
  }
  return changed;
}
