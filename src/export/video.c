// Raw frames are fed to ffmpeg. A step is some frames of motion and then a rest; the resting frame
// is sent once, and timestamps make it last, which saves most of the copying and colour conversion.
#include <math.h>
#include <string.h>

#include "base/integers.h"
#include "base/platform/host.h"
#include "base/platform/process.h"
#include "export/export_job.h"
#include "figure/pace.h"
#include "paint/paint.h"

// A deck that does not move is read, not watched, so it rests for longer.
static const double STILL_SECONDS = 4;
// A GIF counts in hundredths of a second, so its rate must divide 100.
enum { MP4_RATE = 30, GIF_RATE = 25 };

typedef struct {
  int rate;
  int moving;   // Frames that lead into each step after the first, counting the one at rest.
  int resting;  // How many frames longer that one stays.
  double frames_a_second;  // Of the deck's own time, which --speed shortens.
  double progress_from, progress_to;
} VideoTiming;

static VideoTiming timing_of(const ExportJob *job, int rate) {
  double frames_a_second = rate / (job->options->speed > 0 ? job->options->speed : 1);
  bool still = job->deck->still;
  return (VideoTiming){
      .rate = rate,
      .moving = still ? 1 : int_max(1, (int)lround(TRAVEL_SECONDS * frames_a_second)),
      .resting = (int)lround((still ? STILL_SECONDS : REST_SECONDS) * frames_a_second),
      .frames_a_second = frames_a_second,
      .progress_to = 1};
}

// Frame N comes after ceil(N / moving) rests, and after the reading of every step before it.
static const char *timestamp_filter(const ExportJob *job, VideoTiming timing) {
  enum { TERMS_A_BRACKET = 32 };  // Some versions of ffmpeg limit an expression's depth.
  const Deck *deck = job->deck;
  Text filter = {.arena = job->arena};
  text_printf(&filter, "settb=1/%d,setpts='(N+ceil(N/%d)*%d", timing.rate, timing.moving,
              timing.resting);
  for (int i = 0, terms = 0; deck->reading_seconds && i < job->count; i++) {
    long frames =
        lround(deck->reading_seconds(deck, job->arena, job->frames[i]) * timing.frames_a_second);
    if (frames)
      text_printf(&filter, "%sgt(N,%d)*%ld", ++terms % TERMS_A_BRACKET ? "+" : ")+(",
                  i * timing.moving, frames);
  }
  text_append(&filter, ")'");
  return filter.bytes;
}

static bool feed_scene(Process *ffmpeg, cairo_surface_t *image, const Scene *scene) {
  cairo_t *cairo = cairo_create(image);
  paint_scene(cairo, scene, (double)cairo_image_surface_get_width(image) / scene->width);
  cairo_destroy(cairo);
  cairo_surface_flush(image);
  size_t size =
      (size_t)cairo_image_surface_get_stride(image) * cairo_image_surface_get_height(image);
  return process_feed(ffmpeg, cairo_image_surface_get_data(image), size);
}

// The last frame is sent twice, because a rest needs a frame after it to end on.
static bool feed_frames(ExportJob *job, Process *ffmpeg, VideoTiming timing) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, job->width, job->height);
  Arena *arena = arena_new();
  int last = (job->count - 1) * timing.moving;
  bool going = !cairo_surface_status(image);
  for (int sent = 0; going && sent <= last + 1; sent++, arena_clear(arena)) {
    int frame = int_min(sent, last), index = int_divide_up(frame, timing.moving);
    float fraction = 1 - (float)(index * timing.moving - frame) / timing.moving;
    double share = (timing.progress_to - timing.progress_from) * sent / (last + 2);
    going = export_job_advance(job, timing.progress_from + share, 1) &&
            feed_scene(ffmpeg, image, export_job_frame(job, arena, index, fraction).scene);
  }
  arena_free(arena);
  cairo_surface_destroy(image);
  return going;
}

// The prefix stops a name from being taken for an option or a protocol.
static const char *address_of(Arena *arena, const PendingFile *file) {
  return arena_printf(arena, "file:%s", file->temporary_path);
}

static const char *const *command_of(const ExportJob *job, VideoTiming timing,
                                     const char *const *settings, const PendingFile *file) {
  Arena *arena = job->arena;
  const char *pixels = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "bgr0" : "0rgb";
  const char *size = arena_printf(arena, "%dx%d", job->width, job->height);
  const char *rate = arena_printf(arena, "%d", timing.rate);
  // clang-format off
  const char *const input[] = {
      "ffmpeg", "-loglevel", "error", "-y",
      "-f", "rawvideo", "-pixel_format", pixels, "-video_size", size, "-framerate", rate,
      "-i", "pipe:0", NULL};
  // clang-format on
  const char *const output[] = {"-fflags", "+bitexact", address_of(arena, file), NULL};
  const char *const *lists[] = {input, settings, output};
  ARRAY(const char *) command = {0};
  for (int i = 0; i < COUNT_OF(lists); i++)
    for (const char *const *word = lists[i]; *word; word++) ARRAY_PUSH(arena, command, *word);
  ARRAY_PUSH(arena, command, NULL);
  return command.items;
}

static bool encode(ExportJob *job, VideoTiming timing, const char *const *settings,
                   const PendingFile *file) {
  ProcessOptions options = {.arguments = command_of(job, timing, settings, file),
                            .progress = job->progress};
  Process *ffmpeg = process_start(job->arena, options, job->error);
  if (!ffmpeg) return false;
  bool fed = feed_frames(job, ffmpeg, timing);
  ProcessResult result;
  if (!process_finish(ffmpeg, &result, job->error)) return false;
  // Some versions report a failure to write the end of a file, and still exit with 0.
  if (fed && result.exit_status == 0 && !result.errors.length) return true;
  const char *cause = result.errors.length ? result.errors.bytes
                      : result.signal      ? process_signal_name(result.signal)
                                           : "it stopped early";
  return error_set(job->error, ERROR_MACHINE, "ffmpeg could not write %s: %.*s", job->options->path,
                   (int)strcspn(cause, "\n"), cause);
}

static PendingFile *begin_video(ExportJob *job) {
  if (process_find(job->arena, "ffmpeg")) return export_job_begin_file(job, job->options->path);
  error_set(
      job->error, ERROR_MACHINE,
      host_is_browser()
          ? "video needs the desktop app. HTML steps through the same figure"
          : "video needs the ffmpeg program, which was not found. Install it, as with sudo apt "
            "install ffmpeg or, on Windows, winget install ffmpeg; or export .html, which steps in "
            "a browser");
  return NULL;
}

// H.264 in 4:2:0 at a constant rate, which PowerPoint, Keynote and browsers all play.
bool mp4_export(ExportJob *job) {
  VideoTiming timing = timing_of(job, MP4_RATE);
  const char *filters =
      arena_printf(job->arena, "scale=out_color_matrix=bt709,format=yuv420p,%s,fps=%d",
                   timestamp_filter(job, timing), timing.rate);
  // clang-format off
  const char *const settings[] = {
      "-vf", filters,
      "-c:v", "libx264", "-preset", "veryfast", "-crf", "18",
      "-threads", "4",  // The bytes depend on the number of threads.
      "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
      "-metadata", arena_printf(job->arena, "title=%s", job->title),
      "-movflags", "+faststart", "-f", "mp4", NULL};
  // clang-format on
  PendingFile *file = begin_video(job);
  return file && encode(job, timing, settings, file);
}

// Two passes, because in one ffmpeg would hold every frame in memory until it had the palette.
bool gif_export(ExportJob *job) {
  PendingFile *file = begin_video(job), palette;
  if (!file || !file_begin(job->arena, job->options->path, &palette, job->error)) return false;
  VideoTiming timing = timing_of(job, GIF_RATE), sampling = timing;
  sampling.moving = int_min(timing.moving, 2);
  sampling.progress_to = timing.progress_from =
      (double)sampling.moving / (sampling.moving + timing.moving);

  const char *filters = arena_printf(
      job->arena, "[0]%s[frames];[frames][1]paletteuse=dither=none:diff_mode=rectangle",
      timestamp_filter(job, timing));
  // clang-format off
  const char *const palette_settings[] = {
      "-vf", "palettegen", "-c:v", "png", "-f", "image2pipe", NULL};
  const char *const settings[] = {
      "-f", "png_pipe", "-i", address_of(job->arena, &palette),
      "-filter_complex", filters,
      "-final_delay", "100",  // A second longer before it loops.
      "-f", "gif", NULL};
  // clang-format on
  bool written =
      encode(job, sampling, palette_settings, &palette) && encode(job, timing, settings, file);
  file_discard(&palette);
  return written;
}
