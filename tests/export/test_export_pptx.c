#include <cairo.h>
#include <string.h>

#include "export/exporting.h"

static void convert(const char *folder, const char *format) {
  const char *profile =
      arena_printf(test_arena(), "-env:UserInstallation=file://%s/profile", folder);
  output_of(folder, WORDS("soffice", profile, "--headless", "--convert-to", format, "scan.pptx"));
}

static bool has_ink(cairo_surface_t *image, Rect area) {
  const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
  int width = cairo_image_surface_get_width(image), changes = 0;
  int y = (int)rect_center(area).y;
  for (int x = (int)area.x; x + 1 < (int)rect_right(area); x++)
    for (int row = y - 4; row <= y + 4; row++)
      changes += pixels[row * width + x] != pixels[row * width + x + 1];
  return changes > 4;
}

// Where a text may lie in another font, which may be wider and take a second line.
static Rect room_of(const Shape *text) {
  float size = text->text_style.size;
  return rect_inset(text->bounds, -size - 0.15F * text->bounds.width, -size);
}

// A deck names Arial and Consolas, and LibreOffice draws whatever the machine has in their place.
// So the shapes are compared pixel by pixel, and a text need only leave ink where it belongs.
static void assert_shows_shapes_and_texts(const char *path, int index) {
  Deck deck = sample_deck(AWKWARD_TITLE);
  const Scene *scene = deck.frame(&deck, test_arena(), index, 1).scene;
  const char *step = arena_printf(test_arena(), "%d", index);
  const char *painted = export_sample(test_folder(), "a.png", WORDS("steps", step)).files.items[0];
  const char *paths[] = {path, painted};
  for (int side = 0; side < 2; side++) {
    cairo_surface_t *image = cairo_image_surface_create_from_png(paths[side]);
    for (int i = 0; i < scene->shapes.count; i++)
      if (scene->shapes.items[i].kind == SHAPE_TEXT)
        assert_true(has_ink(image, scene->shapes.items[i].bounds));
    cairo_t *cairo = cairo_create(image);
    for (const Shape *shape = scene->shapes.items; shape < &ARRAY_LAST(scene->shapes); shape++) {
      Rect room = shape->text_style.align == ALIGN_CENTER ? shape->bounds : room_of(shape);
      if (shape->kind == SHAPE_TEXT)
        cairo_rectangle(cairo, room.x, room.y, room.width, room.height);
    }
    cairo_fill(cairo);
    cairo_destroy(cairo);
    cairo_surface_write_to_png(image, paths[side]);
    cairo_surface_destroy(image);
  }
  // The smallest shape that fills anything is 1% of the picture.
  assert_in_range((int)(1000 * picture_difference(path, painted)), 0, 8);
}

static void libreoffice_reads_shapes_notes_and_alt_text(void **state) {
  (void)state;
  const char *folder = test_folder();
  export_sample(folder, "scan.pptx", NULL);
  convert(folder, "fodp");
  const char *document = contents_of(path_in(folder, "scan.fodp")).bytes;
  assert_contains(document, "<draw:custom-shape");
  assert_null(strstr(document, "<draw:image"));
  assert_contains(document, "<svg:desc>Values: 102</svg:desc>");
  assert_contains(strstr(document, "<presentation:notes"), "Caption 2: &lt;b&gt;R&amp;D");
  assert_contains(document, "@@ink@@ &lt;/script&gt; Скан");

  convert(folder, "pdf");
  assert_contains(output_of(folder, WORDS("pdfinfo", "scan.pdf")), "Pages:           3");
  output_of(folder, WORDS("pdftoppm", "-png", "-scale-to-x", "640", "-scale-to-y", "360",
                          "scan.pdf", "page"));
  assert_shows_shapes_and_texts(path_in(folder, "page-2.png"), 1);
}

int main(void) {
  require_programs(WORDS("soffice", "pdfinfo", "pdftoppm"));
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(libreoffice_reads_shapes_notes_and_alt_text),
  };
  return cmocka_run_group_tests(tests, NULL, finish_exporting);
}
