// A PPTX is a zip of XML parts: the fixed ones are templates in assets/export/pptx, and each step
// adds a slide and its notes. libzip asks for a slide only as it compresses it, so a long deck
// holds one slide's XML at a time.
#include <errno.h>
#include <math.h>
#include <string.h>
#include <zip.h>

#include "export/drawingml.h"
#include "export/export_job.h"
#include "export/markup.h"

#define RELATIONSHIP "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
#define CONTENT "application/vnd.openxmlformats-officedocument.presentationml"

// The earliest date that a zip can hold, 1 January 1980, so that each export is the same.
enum { DOS_TIME = 12 << 11, DOS_DATE = 1 << 5 | 1 };
// The least that PowerPoint accepts; the side is in points.
enum { FIRST_SLIDE_ID = 256, SHORTEST_SIDE = 72 };

typedef enum { FRAME_SLIDE, FRAME_SLIDE_LINKS, FRAME_NOTES, FRAME_PART_COUNT } FramePartKind;

typedef struct {
  ExportJob *job;
  zip_t *zip;
  bool failed;
  Arena *frame_arena;
  int drawn;  // The frame whose parts these are, or -1.
  const char *parts[FRAME_PART_COUNT];
  PictureArray pictures;  // Of the frames so far.
} Package;

typedef struct {
  Package *package;
  int frame;
  FramePartKind kind;
  size_t left;  // Bytes still to be read, which end at `end`.
  const char *end;
} FramePart;

static const char *notes_paragraphs(Arena *arena, const char *notes) {
  Text xml = {.arena = arena};
  do {
    size_t length = strcspn(notes, "\n");
    text_printf(&xml, "<a:p><a:r><a:t>%s</a:t></a:r></a:p>",
                markup_escaped(arena, arena_strndup(arena, notes, length)));
    notes += length + (notes[length] == '\n');
  } while (*notes);
  return text_string(&xml);
}

static void append_link(Text *links, int id, const char *type, const char *target) {
  text_printf(links, "<Relationship Id=\"rId%d\" Type=\"" RELATIONSHIP "/%s\" Target=\"%s\"/>\n",
              id, type, target);
}

static const char *slide_links(Package *package, const DrawnSlide *slide, int frame) {
  Arena *arena = package->frame_arena;
  Text links = {.arena = arena};
  append_link(&links, 1, "slideLayout", "../slideLayouts/slideLayout1.xml");
  append_link(&links, 2, "notesSlide",
              arena_printf(arena, "../notesSlides/notesSlide%d.xml", frame + 1));
  for (int i = 0; i < slide->links.count; i++)
    text_printf(&links,
                "<Relationship Id=\"link%d\" Type=\"" RELATIONSHIP
                "/hyperlink\" Target=\"%s\" TargetMode=\"External\"/>\n",
                i, markup_escaped(arena, slide->links.items[i]));
  for (int i = 0; i < slide->pictures.count; i++) {
    text_printf(&links,
                "<Relationship Id=\"picture%d\" Type=\"" RELATIONSHIP
                "/image\" Target=\"../media/%s\"/>\n",
                i, markup_picture_name(arena, slide->pictures.items[i]));
    picture_enlist(package->job->arena, &package->pictures, slide->pictures.items[i]);
  }
  return markup_template(arena, "pptx/links.xml", VALUES("links", text_string(&links)));
}

static const char *frame_part_text(const FramePart *part) {
  Package *package = part->package;
  Arena *arena = package->frame_arena;
  if (package->drawn != part->frame) {
    const ExportJob *job = package->job;
    arena_clear(arena);
    Frame frame = export_job_frame(job, arena, part->frame, 1);
    DrawnSlide slide = drawingml_slide(arena, frame.scene, export_job_page_size(job).x, job->title);
    package->parts[FRAME_SLIDE_LINKS] = slide_links(package, &slide, part->frame);
    package->parts[FRAME_SLIDE] = markup_template(
        arena, "pptx/slide.xml",
        VALUES("paper", markup_color(arena, frame.scene->background), "shapes", slide.shapes));
    package->parts[FRAME_NOTES] = markup_template(
        arena, "pptx/notes.xml", VALUES("paragraphs", notes_paragraphs(arena, frame.notes)));
    package->drawn = part->frame;
  }
  return package->parts[part->kind];
}

static zip_int64_t serve_frame_part(void *state, void *data, zip_uint64_t size,
                                    zip_source_cmd_t command) {
  FramePart *part = state;
  ExportJob *job = part->package->job;
  switch (command) {
    case ZIP_SOURCE_STAT:
      // Without a size, libzip writes the 64-bit headers that some readers refuse.
      zip_stat_init(data);
      ((zip_stat_t *)data)->size = strlen(frame_part_text(part));
      ((zip_stat_t *)data)->valid = ZIP_STAT_SIZE;
      return sizeof(zip_stat_t);
    case ZIP_SOURCE_OPEN:
      part->left = strlen(frame_part_text(part));
      part->end = frame_part_text(part) + part->left;
      return export_job_advance(job, part->frame, job->count) ? 0 : -1;
    case ZIP_SOURCE_READ:
      if (size > part->left) size = part->left;
      memcpy(data, part->end - part->left, size);
      part->left -= size;
      return (zip_int64_t)size;
    case ZIP_SOURCE_ERROR:
      memcpy(data, (int[]){ZIP_ER_READ, ECANCELED}, sizeof(int[2]));
      return sizeof(int[2]);
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
    default: return 0;
  }
}

static void add_source(Package *package, const char *name, zip_source_t *source) {
  zip_int64_t index = source ? zip_file_add(package->zip, name, source, 0) : -1;
  if (index < 0) zip_source_free(source);
  package->failed |= index < 0 ||
                     zip_file_set_dostime(package->zip, index, DOS_TIME, DOS_DATE, 0) != 0 ||
                     zip_set_file_compression(package->zip, index, ZIP_CM_DEFLATE, 6) != 0;
}

static void add_text(Package *package, const char *name, const char *text) {
  add_source(package, name, zip_source_buffer(package->zip, text, strlen(text), 0));
}

static void add_template(Package *package, const char *name, const char *template,
                         const char *const *values) {
  Arena *arena = package->job->arena;
  add_text(package, name, markup_template(arena, arena_printf(arena, "pptx/%s", template), values));
}

// What the part ppt/`folder`/`name` refers to: a type and a target for each, numbered from rId1.
static void add_links(Package *package, const char *folder, const char *name,
                      const char *const *pairs) {
  Arena *arena = package->job->arena;
  Text links = {.arena = arena};
  for (int id = 1; pairs[0]; id++, pairs += 2) append_link(&links, id, pairs[0], pairs[1]);
  add_template(package, arena_printf(arena, "ppt/%s/_rels/%s.rels", folder, name), "links.xml",
               VALUES("links", text_string(&links)));
}

static void add_presentation(Package *package) {
  const ExportJob *job = package->job;
  Arena *arena = job->arena;
  Text types = {.arena = arena}, slides = {.arena = arena}, links = {.arena = arena};
  append_link(&links, 1, "slideMaster", "slideMasters/slideMaster1.xml");
  append_link(&links, 2, "notesMaster", "notesMasters/notesMaster1.xml");
  append_link(&links, 3, "theme", "theme/theme1.xml");
  append_link(&links, 4, "presProps", "presProps.xml");
  append_link(&links, 5, "viewProps", "viewProps.xml");
  append_link(&links, 6, "tableStyles", "tableStyles.xml");
  for (int number = 1, id = FIRST_SLIDE_ID; number <= job->count; number++, id++) {
    text_printf(&types,
                "<Override PartName=\"/ppt/slides/slide%d.xml\" ContentType=\"" CONTENT
                ".slide+xml\"/>\n"
                "<Override PartName=\"/ppt/notesSlides/notesSlide%d.xml\" ContentType=\"" CONTENT
                ".notesSlide+xml\"/>\n",
                number, number);
    text_printf(&slides, "<p:sldId id=\"%d\" r:id=\"rId%d\"/>", id, id);
    append_link(&links, id, "slide", arena_printf(arena, "slides/slide%d.xml", number));
  }
  Point page = export_job_page_size(job);
  const char *size = arena_printf(arena, "cx=\"%ld\" cy=\"%ld\"",
                                  lround(fmax(page.x, SHORTEST_SIDE) * EMU_A_POINT),
                                  lround(fmax(page.y, SHORTEST_SIDE) * EMU_A_POINT));
  const char *const *values =
      VALUES("types", types.bytes, "slides", slides.bytes, "links", links.bytes, "size", size,
             "title", markup_escaped(arena, job->title));
  add_template(package, "[Content_Types].xml", "content-types.xml", values);
  add_template(package, "_rels/.rels", "package-links.xml", values);
  add_template(package, "docProps/core.xml", "core.xml", values);
  add_template(package, "ppt/presentation.xml", "presentation.xml", values);
  add_template(package, "ppt/_rels/presentation.xml.rels", "links.xml", values);
  add_template(package, "ppt/presProps.xml", "properties.xml", values);
  add_template(package, "ppt/viewProps.xml", "view.xml", values);
  add_template(package, "ppt/tableStyles.xml", "table-styles.xml", values);
}

// In the slides' own colours, so that a slide added in PowerPoint matches them.
static void add_masters(Package *package) {
  Arena *arena = package->job->arena;
  Color paper = export_job_frame(package->job, package->frame_arena, 0, 1).scene->background;
  const char *const *values =
      VALUES("paper", markup_color(arena, paper), "ink", markup_color(arena, markup_ink_on(paper)));
  add_template(package, "ppt/theme/theme1.xml", "theme.xml", values);
  add_template(package, "ppt/theme/theme2.xml", "theme.xml",
               VALUES("paper", "FFFFFF", "ink", "000000"));
  add_template(package, "ppt/slideMasters/slideMaster1.xml", "slide-master.xml", values);
  add_links(
      package, "slideMasters", "slideMaster1.xml",
      VALUES("slideLayout", "../slideLayouts/slideLayout1.xml", "theme", "../theme/theme1.xml"));
  add_template(package, "ppt/slideLayouts/slideLayout1.xml", "slide-layout.xml", values);
  add_links(package, "slideLayouts", "slideLayout1.xml",
            VALUES("slideMaster", "../slideMasters/slideMaster1.xml"));
  add_template(package, "ppt/notesMasters/notesMaster1.xml", "notes-master.xml", values);
  add_links(package, "notesMasters", "notesMaster1.xml", VALUES("theme", "../theme/theme2.xml"));
}

static void add_frame_part(Package *package, const char *name, int frame, FramePartKind kind) {
  FramePart *part = ARENA_NEW(package->job->arena, FramePart);
  *part = (FramePart){.package = package, .frame = frame, .kind = kind};
  add_source(package, name, zip_source_function(package->zip, serve_frame_part, part));
}

static void add_frame(Package *package, int frame) {
  Arena *arena = package->job->arena;
  const char *slide = arena_printf(arena, "slide%d.xml", frame + 1);
  const char *notes = arena_printf(arena, "notesSlide%d.xml", frame + 1);
  add_frame_part(package, arena_printf(arena, "ppt/slides/%s", slide), frame, FRAME_SLIDE);
  add_frame_part(package, arena_printf(arena, "ppt/slides/_rels/%s.rels", slide), frame,
                 FRAME_SLIDE_LINKS);
  add_frame_part(package, arena_printf(arena, "ppt/notesSlides/%s", notes), frame, FRAME_NOTES);
  add_links(package, "notesSlides", notes,
            VALUES("notesMaster", "../notesMasters/notesMaster1.xml", "slide",
                   arena_printf(arena, "../slides/%s", slide)));
}

static void add_parts(Package *package) {
  add_presentation(package);
  add_masters(package);
  for (int i = 0; i < package->job->count; i++) add_frame(package, i);
}

static void add_pictures(Package *package) {
  Arena *arena = package->job->arena;
  for (int i = 0; i < package->pictures.count; i++) {
    const PictureFile *picture = package->pictures.items[i];
    add_source(package, arena_printf(arena, "ppt/media/%s", markup_picture_name(arena, picture)),
               zip_source_buffer(package->zip, picture->file.bytes, picture->file.size, 0));
  }
}

static bool add_to_archive(Package *package, zip_source_t *archive, int flags,
                           void (*add)(Package *package)) {
  ExportJob *job = package->job;
  package->zip = zip_open_from_source(archive, flags, NULL);
  if (!package->zip) return export_job_cannot_write(job->error, ARRAY_LAST(job->files), ENOMEM);
  zip_source_keep(archive);
  add(package);
  bool filled = !package->failed && zip_close(package->zip) == 0;
  if (!filled && !progress_cancelled(job->progress))
    error_set(job->error, ERROR_MACHINE, "cannot write %s: %s", job->options->path,
              zip_strerror(package->zip));
  if (!filled && progress_cancelled(job->progress)) error_cancelled(job->error);
  if (!filled) zip_discard(package->zip);
  return filled;
}

// Which pictures there are is known only once every slide has been written.
static bool fill_archive(ExportJob *job, zip_source_t *archive) {
  Package package = {.job = job, .frame_arena = arena_new(), .drawn = -1};
  bool filled = add_to_archive(&package, archive, ZIP_TRUNCATE, add_parts) &&
                (!package.pictures.count || add_to_archive(&package, archive, 0, add_pictures));
  arena_free(package.frame_arena);
  return filled;
}

static bool copy_archive(zip_source_t *archive, PendingFile *file, Error *error) {
  if (zip_source_open(archive) != 0) return export_job_cannot_write(error, file, EIO);
  char piece[64 * 1024];
  int cause = 0;
  for (zip_int64_t size; !cause && (size = zip_source_read(archive, piece, sizeof piece));)
    cause = size < 0 ? EIO : fwrite(piece, (size_t)size, 1, file->stream) ? 0 : errno;
  zip_source_close(archive);
  return !cause || export_job_cannot_write(error, file, cause);
}

bool pptx_export(ExportJob *job) {
  PendingFile *file = export_job_begin_file(job, job->options->path);
  if (!file) return false;
  zip_source_t *archive = zip_source_buffer_create(NULL, 0, 0, NULL);
  bool written = fill_archive(job, archive) && copy_archive(archive, file, job->error);
  zip_source_free(archive);
  return written;
}
