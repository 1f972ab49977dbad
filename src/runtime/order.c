#include "runtime/order.h"

#include "base/platform/pages.h"
#include "runtime/allocations.h"

static struct {
  StreamQueue standard;       // The legacy default stream, in slot 0.
  Clock host, blocking, all;  // The last two: all that blocking streams, or any, have been given.
  int queues_made;
  Use uses[ORDER_MOST_USES];
  int use_count;
} order;

static void join(Clock *clock, const Clock *other) {
  for (int i = 0; i < ORDER_SLOTS; i++)
    if (other->ticks[i] > clock->ticks[i]) clock->ticks[i] = other->ticks[i];
}

static bool is_over(const Use *use, const Clock *clock) {
  return use->tick <= clock->ticks[use->slot];
}

static void drop_uses(bool (*is_dropped)(const Use *, const void *), const void *data) {
  int kept = 0;
  for (int i = 0; i < order.use_count; i++) {
    Use *use = &order.uses[i];
    if (!is_dropped(use, data))
      order.uses[kept++] = *use;
    else if (use->footprint.marks)
      pages_release(use->footprint.marks, (size_t)use->region_size);
  }
  order.use_count = kept;
}

static bool is_waited_for(const Use *use, const void *clock) {
  return is_over(use, clock);
}

static bool is_of_region(const Use *use, const void *region) {
  return use->footprint.region == region;
}

static bool is_oldest(const Use *use, const void *data) {
  (void)data;
  return use == &order.uses[0];
}

// A loop that launches the same work again and again leaves one use, not thousands.
static bool is_repeated_by(const Use *use, const void *data) {
  const Use *later = data;
  const Footprint *a = &use->footprint, *b = &later->footprint;
  return use->slot == later->slot && use->name == later->name && a->region == b->region &&
         a->first == b->first && a->end == b->end && a->touches == b->touches;
}

void order_reset(void) {
  drop_uses(is_waited_for, &order.all);
  order.standard = (StreamQueue){0};
  order.host = order.blocking = order.all = (Clock){0};
  order.queues_made = 0;
}

StreamQueue *order_default_queue(void) {
  return &order.standard;
}

StreamQueue order_new_queue(bool is_blocking) {
  return (StreamQueue){.slot = 1 + order.queues_made++ % (ORDER_SLOTS - 1),
                       .is_blocking = is_blocking};
}

bool order_has_streams(void) {
  return order.queues_made > 0;
}

void order_begin(StreamQueue *queue, const Clock *after) {
  join(&queue->clock, &order.host);
  if (after) join(&queue->clock, after);
  if (queue == &order.standard) join(&queue->clock, &order.blocking);
  if (queue->is_blocking) join(&queue->clock, &order.standard.clock);
  queue->clock.ticks[queue->slot] = ++order.all.ticks[queue->slot];
  if (queue->is_blocking) join(&order.blocking, &queue->clock);
}

int use_touches(const Use *use, int64_t offset) {
  const Footprint *footprint = &use->footprint;
  if (offset < footprint->first || offset >= footprint->end) return 0;
  if (use->pitch && (offset - footprint->first) % use->pitch >= use->width) return 0;
  return footprint->marks ? footprint->marks[offset] : footprint->touches;
}

const char *use_text(const Use *use) {
  return arena_printf(runtime.scratch, "%s%s on %s", use->is_kernel ? "the launch of " : "",
                      use->name, line_text(use->line));
}

void use_mention(const Use *use, int touches) {
  call_mention(use->line);
  call_mention(touches & TOUCH_CHANGE ? use->footprint.write_line : use->footprint.read_line);
}

static bool collide(int a, int b) {
  return a && b && ((a | b) & TOUCH_CHANGE) && !(a & b & TOUCH_ATOMIC);
}

static const char *verb(int touches) {
  return touches & TOUCH_CHANGE ? "writes" : "reads";
}

static void report_any_race(const Use *earlier, const Use *later) {
  const Footprint *a = &earlier->footprint, *b = &later->footprint;
  if (a->region != b->region || !((a->touches | b->touches) & TOUCH_CHANGE)) return;
  int64_t end = a->end < b->end ? a->end : b->end;
  for (int64_t at = a->first > b->first ? a->first : b->first; at < end; at++) {
    int first = use_touches(earlier, at), second = use_touches(later, at);
    if (!collide(first, second)) continue;
    use_mention(later, second);
    use_mention(earlier, first);
    call_report(FINDING_RACE, false,
                "Nothing makes %s wait for %s, which is in another stream. The earlier one %s %s "
                "and the later one %s it, and a GPU may do these in either order. Put both in one "
                "stream, or use an event and cudaStreamWaitEvent.",
                use_text(later), use_text(earlier), verb(first),
                machine_cell_text(runtime.machine, a->region, at), verb(second));
    return;
  }
}

void order_use(const StreamQueue *queue, Use use) {
  if (use.footprint.touches & TOUCH_CHANGE)
    memory_allocation(use.footprint.region)->is_written = true;
  if (use.is_kernel && !use.footprint.marks) return;
  use.region_size = use.footprint.region->size;
  use.slot = queue->slot;
  use.tick = queue->clock.ticks[queue->slot];
  use.line = call_line();
  for (int i = 0; i < order.use_count; i++)
    if (!is_over(&order.uses[i], &queue->clock)) report_any_race(&order.uses[i], &use);
  drop_uses(is_repeated_by, &use);
  if (order.use_count == ORDER_MOST_USES) {
    drop_uses(is_oldest, NULL);
    if (order_has_streams())
      machine_add_note(runtime.machine,
                       "Races between streams were sought only among the latest 512 uses of arrays "
                       "that the host had not waited for.");
  }
  order.uses[order.use_count++] = use;
}

void order_forget(const Region *region) {
  drop_uses(is_of_region, region);
}

cudaError_t order_wait(const Clock *clock) {
  join(&order.host, clock);
  drop_uses(is_waited_for, &order.host);
  return call_catch_up();
}

cudaError_t order_wait_for_all(void) {
  return order_wait(&order.all);
}

bool order_host_has_waited(const StreamQueue *queue) {
  return order.host.ticks[queue->slot] >= queue->clock.ticks[queue->slot];
}

int order_use_count(void) {
  return order.use_count;
}

Use *order_use_at(int index) {
  return &order.uses[index];
}
