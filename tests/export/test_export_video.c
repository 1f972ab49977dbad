#include <math.h>
#include <stdlib.h>

#include "export/exporting.h"
#include "figure/pace.h"

static const char *still_at(const char *folder, const char *video, int frame_rate,
                            const char *seconds) {
  const char *name = arena_printf(test_arena(), "at-%s.png", seconds);
  const char *filters = arena_printf(test_arena(), "fps=%d,trim=start=%s", frame_rate, seconds);
  output_of(folder, WORDS("ffmpeg", "-i", video, "-vf", filters, "-frames:v", "1", name));
  return path_in(folder, name);
}

static void assert_plays_the_steps(const char *ending, int frame_rate, double pause,
                                   const char *stream) {
  const char *folder = test_folder(), *name = arena_printf(test_arena(), "-a:<&\"%%d b.%s", ending);
  const char *video = export_sample(folder, name, NULL).files.items[0];
  assert_string_equal(listing_of(folder), arena_printf(test_arena(), "%s ", name));
  assert_contains(output_of(folder, WORDS("ffprobe", "-of", "csv", "-show_entries",
                                          "stream=codec_name,width,height,pix_fmt", video)),
                  stream);
  const char *length = output_of(
      folder, WORDS("ffprobe", "-of", "csv=p=0", "-show_entries", "format=duration", video));
  double step = TRAVEL_SECONDS + REST_SECONDS;
  assert_true(fabs(strtod(length, NULL) - (REST_SECONDS + 2 * step + pause)) < 0.25);

  const char *moving = still_at(folder, video, frame_rate, "0.9");
  const char *resting = still_at(folder, video, frame_rate, "1.6");
  assert_true(picture_difference(moving, resting) > 0.01);
  assert_shows_sample(still_at(folder, video, frame_rate, "0.3"), 0);
  assert_shows_sample(resting, 1);
  assert_shows_sample(still_at(folder, video, frame_rate, "2.9"), 2);
}

static void an_mp4_moves_then_rests_on_each_step(void **state) {
  (void)state;
  assert_plays_the_steps("mp4", 30, 0, "h264,640,360,yuv420p");
}

static void a_gif_moves_then_rests_on_each_step(void **state) {
  (void)state;
  assert_plays_the_steps("gif", 25, 1, "gif,640,360");
}

static double second_frame_has_text(const Deck *deck, Arena *arena, int index) {
  (void)deck, (void)arena;
  return index == 1 ? 3 : 0;
}

static void a_video_waits_for_text_to_be_read(void **state) {
  (void)state;
  const char *folder = test_folder();
  Deck deck = sample_deck(AWKWARD_TITLE);
  deck.reading_seconds = second_frame_has_text;
  ExportOptions options = options_for(folder, "a.mp4", WORDS("size", "640x360"));
  export_or_fail(&deck, &options);
  assert_shows_sample(still_at(folder, options.path, 30, "4.6"), 1);
  assert_shows_sample(still_at(folder, options.path, 30, "5.9"), 2);
}

int main(void) {
  require_programs(WORDS("ffmpeg", "ffprobe"));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_mp4_moves_then_rests_on_each_step),
      cmocka_unit_test(a_gif_moves_then_rests_on_each_step),
      cmocka_unit_test(a_video_waits_for_text_to_be_read),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
