#include "runtime/guard.h"

#include <string.h>

#include "base/address.h"
#include "base/platform/pages.h"
#include "runtime/allocations.h"
#include "runtime/closed_pages.h"
#include "runtime/order.h"

// A system call that is given a closed page fails and raises no trap. So where a large array is
// used piece by piece, a page that two pieces share is left open.
static AddressSpan pages_of(const Footprint *footprint) {
  const Region *region = footprint->region;
  uint64_t page = pages_size(), start = region->address + (uint64_t)footprint->first,
           end = region->address + (uint64_t)footprint->end;
  bool owns_pages = memory_allocation(region)->owns_pages;
  bool is_small = owns_pages && (uint64_t)region->size <= page;
  bool is_narrow = owns_pages && footprint->marks && end - start < page;
  if (!is_small && !is_narrow) start += page - 1;
  if (is_small || is_narrow || (owns_pages && footprint->end == region->size)) end += page - 1;
  return (AddressSpan){start / page * page, end / page * page};
}

static void lay_where(bool is_written) {
  for (int i = 0; i < order_use_count(); i++) {
    const Use *use = order_use_at(i);
    const Footprint *footprint = &use->footprint;
    if (footprint->region->kind != REGION_MAPPED || use->is_told ||
        is_written != !!(footprint->touches & TOUCH_CHANGE))
      continue;
    AddressSpan span = pages_of(footprint);
    if (span.start < span.end) closed_pages_add(span, is_written ? PAGES_CLOSED : PAGES_READ_ONLY);
  }
}

static void guard_lay(void) {
  lay_where(false);
  lay_where(true);
}

bool guard_enter(const char *name) {
  if (!call_lock(name)) return false;
  closed_pages_open();
  call_count_printing();
  return true;
}

void guard_leave(const bool *is_outermost) {
  if (!*is_outermost) return;
  guard_lay();
  call_unlock();
}

// A kernel may hand results to a host that polls a flag, if it fences them for the whole system.
static bool may_hand_over(const Use *use) {
  const NameArray *ptx = &runtime.options.compiled->ptx;
  for (int i = 0; use->is_kernel && i < ptx->count; i++)
    if (strstr(ptx->items[i], ".sys")) return true;
  return false;
}

static void report(const Use *use, int64_t offset, bool is_write) {
  int touches = use_touches(use, offset);
  use_mention(use, touches);
  call_report(FINDING_RACE, may_hand_over(use),
              "The host does not wait for %s, which %s %s, before it %s that on %s. %s returns at "
              "once, while the device is still at work: call %s first.",
              use_text(use), touches & TOUCH_CHANGE ? "writes" : "reads",
              machine_cell_text(runtime.machine, use->footprint.region, offset),
              is_write ? "writes" : "reads", line_text(call_line()),
              use->is_kernel ? "A launch" : use->name,
              use->slot ? "cudaStreamSynchronize" : "cudaDeviceSynchronize");
}

static bool report_if_early(const Region *region, int64_t offset, bool is_write) {
  for (int i = order_use_count() - 1; i >= 0; i--) {
    const Use *use = order_use_at(i);
    int touches = use->footprint.region == region ? use_touches(use, offset) : 0;
    if (!(touches & TOUCH_CHANGE) && !(touches && is_write)) continue;
    report(use, offset, is_write);
    return true;
  }
  return false;
}

bool guard_catch(const Trap *trap) {
  int64_t offset;
  Region *region = trap->knows_address ? memory_mapped_near(trap->address, &offset) : NULL;
  uint64_t page = pages_size(), start = trap->address / page * page;
  if (!region || !region->bytes || start >= region->address + (uint64_t)region->size) return false;
  if (report_if_early(region, offset, trap->is_write)) {
    for (int i = 0; i < order_use_count(); i++)
      order_use_at(i)->is_told |= order_use_at(i)->footprint.region == region;
    closed_pages_open();
    guard_lay();
  }
  // Another thread's call may have lifted the guard since the trap, which makes this harmless.
  return pages_protect(pointer_at(start), page, PAGES_OPEN);
}
