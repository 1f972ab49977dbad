#include "app/ui/links.h"

#include "app/ui/overlays.h"
#include "app/ui/platform/opener.h"
#include "base/platform/filesystem.h"
#include "base/text.h"

void ui_links(Ui *ui, int first_shape) {
  NameArray names = {0};
  for (int i = first_shape, end = ui->scene->shapes.count; i < end; i++) {
    Shape shape = ui->scene->shapes.items[i];
    const char *address = shape.text_style.link;
    if (!address) continue;
    const char *name = arena_printf(ui->arena, "link:%s", shape.text);
    if (text_find_name(name, names.items, names.count) >= 0)
      name = arena_printf(ui->arena, "%s %d", name, names.count);
    ARRAY_PUSH(ui->arena, names, name);
    Touch touch = ui_touch(ui, name, rect_inset(shape.bounds, -2, -2), TOUCH_TAB | TOUCH_HAND);
    ui_focus_ring(ui, touch, 2);
    ui_tip(ui, touch, address, NULL);
    Error error = {0};
    if (ui_activated(ui, touch) && !opener_open_address(address, &error))
      ui_notify_fault(ui, error.message);
  }
}
