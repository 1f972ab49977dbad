// The memory overlays, on runs whose costs are known from the textbook.
#include "figure/overlay.h"
#include "readable.h"

static Scene *frame_of(const Analysis *first, const Analysis *second, FigureOptions figure,
                       int frame) {
  SlideOptions options = {
      .width = 1280, .height = 720, .theme = light_theme(), .parts = PART_ALL, .figure = figure};
  Slide *slide = slide_new(test_arena(), fonts_measure, first, second, &options);
  return slide_scene(test_arena(), slide, frame, 1);
}

static void padding_takes_the_conflicts_out_of_blelloch(void **state) {
  (void)state;
  FigureOptions banks = {.overlay = OVERLAY_BANKS};
  const Analysis *plain = run("blelloch", "n=1024");
  Scene *scene = frame_of(plain, NULL, banks, 5);
  assert_int_equal(count_texts(scene, "32 cells share a bank, so 32 turns"), 1);
  scene = frame_of(plain, NULL, banks, 4);
  assert_int_equal(count_texts(scene, "16 cells share a bank, so 16 turns"), 1);
  const WarpRequest *request = overlay_request(OVERLAY_BANKS, &plain->steps.items[5]);
  for (int lane = 1; lane < WARP_LANES; lane++)
    assert_int_equal(request->indices[lane] - request->indices[lane - 1], SHARED_BANKS);
  scene = frame_of(run("blelloch-padded", "n=1024"), NULL, banks, 5);
  assert_int_equal(count_texts(scene, "no two cells share a bank"), 1);
  assert_int_equal(count_texts(scene, "32-way"), 0);
}

static void only_the_interleaved_reduction_diverges_early(void **state) {
  (void)state;
  const Analysis *interleaved = run("reduce-interleaved", "n=256");
  Scene *scene = frame_of(interleaved, run("reduce-sequential", "n=256"),
                          (FigureOptions){.overlay = OVERLAY_DIVERGENCE}, 1);
  assert_int_equal(count_texts(scene, "8 of 8"), 1);
  assert_int_equal(count_texts(scene, "0 of 4"), 1);
  assert_int_equal(count_texts(scene, "Four warps at work, with no lane left waiting."), 1);
  assert_int_equal(interleaved->steps.items[1].memory_examples.divergent_warps.items[7], 224);
}

static void a_stride_wastes_the_sectors_that_it_moves(void **state) {
  (void)state;
  Scene *scene = frame_of(run("blelloch-global", "n=256"), NULL,
                          (FigureOptions){.overlay = OVERLAY_SECTORS}, 4);
  assert_int_equal(count_texts(scene, "it moves 32 sectors, 1024 bytes, to use 128."), 1);
}

static void toy_hardware_is_drawn_and_says_so(void **state) {
  (void)state;
  Scene *scene = frame_of(run("reduce-strided", "n=16 warp=4 banks=4"), NULL,
                          (FigureOptions){.overlay = OVERLAY_BANKS}, 2);
  assert_int_equal(count_texts(scene, "4 cells share a bank, so 4 turns"), 1);
  assert_int_equal(count_texts(scene, "toy hardware: warps of 4, 4 banks"), 1);
  scene = frame_of(run("reduce-interleaved", "n=16 warp=4"), NULL,
                   (FigureOptions){.overlay = OVERLAY_DIVERGENCE}, 1);
  assert_int_equal(count_texts(scene, "warp 3"), 1);
  assert_int_equal(count_texts(scene, "Four warps at work. In each, some lanes wait"), 1);
}

static void every_overlay_is_readable(void **state) {
  (void)state;
  static const char *const CASES[][2] = {{"blelloch", "n=8"},
                                         {"reduce-strided", "n=64"},
                                         {"reduce-tiled", "n=1024"},
                                         {"gather", "n=32"},
                                         {"blelloch", "n=16 warp=4 banks=4"}};
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    const Analysis *analysis = run(CASES[i][0], CASES[i][1]);
    label = CASES[i][0];
    for (Overlay overlay = OVERLAY_BANKS; overlay < OVERLAY_COUNT; overlay++)
      for (FigureView view = 0; view < VIEW_COUNT; view++) {
        Scene *scene = frame_of(analysis, NULL, (FigureOptions){.view = view, .overlay = overlay},
                                analysis->steps.count / 2);
        assert_texts_readable(scene, (Rect){0, 0, scene->width, scene->height});
      }
  }
}

static void the_option_is_read_and_repeated(void **state) {
  (void)state;
  FigureOptions options = {0};
  Error error = {0};
  assert_true(options_set(test_arena(), OPTIONS(&options), "overlay", "sectors", &error));
  assert_string_equal(options_flags(test_arena(), OPTIONS(&options)), "--overlay sectors");
  assert_false(options_set(test_arena(), OPTIONS(&options), "overlay", "bank", &error));
  assert_non_null(strstr(error.message, "none, banks, sectors or divergence"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(padding_takes_the_conflicts_out_of_blelloch),
      cmocka_unit_test(only_the_interleaved_reduction_diverges_early),
      cmocka_unit_test(a_stride_wastes_the_sectors_that_it_moves),
      cmocka_unit_test(toy_hardware_is_drawn_and_says_so),
      cmocka_unit_test(every_overlay_is_readable),
      cmocka_unit_test(the_option_is_read_and_repeated),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  fonts_release();
  return failures;
}
