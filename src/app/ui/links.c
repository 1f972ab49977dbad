#include "app/ui/links.h"

#include "app/ui/overlays.h"
#include "app/ui/platform/opener.h"

void ui_links(Ui *ui, int first_shape) {
  // A tip starts another scene.
  const Scene *scene = ui->scene;
  for (int i = first_shape, end = scene->shapes.count; i < end; i++) {
    Shape shape = scene->shapes.items[i];
    const char *address = shape.text_style.link;
    if (!address) continue;
    const char *name = arena_printf(ui->arena, "link:%s %s", shape.text, address);
    Touch touch = ui_touch(ui, name, rect_inset(shape.bounds, -2, -2), TOUCH_TAB | TOUCH_HAND);
    ui_focus_ring(ui, touch, 2);
    ui_tip(ui, touch, address, NULL);
    Error error = {0};
    if (ui_activated(ui, touch) && !opener_open_address(address, &error))
      ui_notify_fault(ui, error.message);
  }
}
