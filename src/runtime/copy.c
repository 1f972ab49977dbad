#include "runtime/copy.h"

#include <string.h>

#include "base/address.h"
#include "runtime/heap.h"
#include "runtime/library_call.h"
#include "runtime/modules.h"
#include "runtime/streams.h"

static const char *const KIND_NAMES[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                         "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

// From the first byte to the last.
static uint64_t extent(size_t width, size_t rows, size_t pitch) {
  uint64_t before_last, size;
  if (__builtin_mul_overflow(rows - 1, pitch, &before_last) ||
      __builtin_add_overflow(before_last, width, &size))
    return INT64_MAX;
  return size;
}

static bool is_on_device(Place place) {
  return place.region && memory_allocation(place.region)->kind <= MEMORY_MANAGED;
}

static bool is_only_on_device(Place place) {
  return place.region && place.region->kind != REGION_MAPPED;
}

static cudaError_t check_direction(enum cudaMemcpyKind kind, Place to, Place from) {
  if (!to.pointer || !from.pointer)
    return call_fail(cudaErrorInvalidValue, "is given a null pointer as its %s",
                     to.pointer ? "source" : "destination");
  if (kind == cudaMemcpyDefault) return cudaSuccess;
  bool names_to = kind & cudaMemcpyHostToDevice, names_from = kind & cudaMemcpyDeviceToHost;
  bool lacks_to = names_to && !to.region, lacks_from = names_from && !from.region;
  const char *fitting = KIND_NAMES[is_on_device(to) + 2 * is_on_device(from)];
  if ((lacks_to || lacks_from) && (to.region || from.region))
    return call_fail(
        cudaErrorInvalidValue,
        "has the wrong direction. It says %s, but its first argument, the destination, "
        "is %s, and its source is %s. That copy is a %s",
        KIND_NAMES[kind], to.region ? memory_place_text(to) : "host memory",
        from.region ? memory_place_text(from) : "host memory", fitting);
  if (lacks_to || lacks_from)
    return call_fail(cudaErrorInvalidValue, "says %s, but its %s is %s", KIND_NAMES[kind],
                     lacks_to ? "destination" : "source", memory_place_text(lacks_to ? to : from));
  bool to_is_wrong = !names_to && is_only_on_device(to);
  if (to_is_wrong || (!names_from && is_only_on_device(from)))
    call_report(FINDING_API_ERROR, true,
                "%s on %s says %s, but its %s is %s. That copy is a %s. Today's GPUs make it all "
                "the same, but CUDA does not promise to.",
                runtime.call, line_text(call_line()), KIND_NAMES[kind],
                to_is_wrong ? "destination" : "source", memory_place_text(to_is_wrong ? to : from),
                fitting);
  return cudaSuccess;
}

static cudaError_t check_copy(const Copy *copy, Place to, Place from) {
  size_t pitch = copy->to_pitch < copy->from_pitch ? copy->to_pitch : copy->from_pitch;
  if (copy->width > pitch)
    return call_fail(copy->rows > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue,
                     "has rows of %s, but a pitch of only %s. Both are counted in bytes",
                     bytes_text(copy->width), bytes_text(pitch));
  RETURN_IF_ERROR(check_direction(copy->kind, to, from));
  RETURN_IF_ERROR(memory_check_fit(to, extent(copy->width, copy->rows, copy->to_pitch)));
  return memory_check_fit(from, extent(copy->width, copy->rows, copy->from_pitch));
}

static void use_side(const StreamQueue *queue, const Transfer *transfer, TransferSide side,
                     int touches) {
  if (!side.region) return;
  int64_t size =
      (int64_t)extent((size_t)transfer->size, (size_t)transfer->rows, (size_t)side.pitch);
  order_use(queue, (Use){.footprint = {.region = side.region,
                                       .first = side.offset,
                                       .end = side.offset + size,
                                       .touches = touches},
                         .width = transfer->size,
                         .pitch = side.pitch,
                         .name = transfer->call});
}

static TransferSide side_of(Place place, size_t pitch) {
  return (TransferSide){place.region, place.region ? place.offset : 0,
                        place.region ? NULL : place.pointer, (int64_t)pitch};
}

static void run_transfer(StreamQueue *queue, Transfer *transfer) {
  const char *library_call = library_call_name();
  transfer->is_in_library = library_call;
  if (library_call) transfer->call = library_call;
  order_begin(queue, NULL);
  if (runtime.unseen_fault) return;
  use_side(queue, transfer, transfer->from, TOUCH_READ);
  use_side(queue, transfer, transfer->to, TOUCH_WRITE);
  machine_transfer(runtime.machine, transfer);
}

// The array's type may be known only later, so the count is judged then.
static void note_short_copy(ShortCopy *note, Place place, const Copy *copy, bool may_be_short) {
  int64_t size = (int64_t)copy->width;
  may_be_short &= copy->rows == 1 && place.offset == 0 && size < place.region->size &&
                  place.region->size % size == 0 && (!note->size || note->size == size);
  if (note->is_excused || (may_be_short && note->size)) return;
  const char *source = may_be_short ? line_source(call_line()) : "";
  note->is_excused = !strstr(source, runtime.call) || strstr(source, "sizeof");
  if (!note->is_excused) *note = (ShortCopy){call_line(), runtime.call, size, false};
}

static void report_short_copy(const Region *region, ShortCopy note, const char *effect) {
  int64_t each = region->element ? region->element->size : 0;
  if (note.is_excused || each < 2 || note.size == each || note.size * each != region->size) return;
  call_set_line(note.line);
  call_report(FINDING_UNINITIALIZED_READ, true,
              "The copy on %s moved %s of the %s numbers of %s, so %s. %s counts bytes, and was "
              "given the count of numbers: multiply that by sizeof.",
              line_text(note.line), text_grouped(runtime.scratch, note.size / each),
              text_grouped(runtime.scratch, note.size), memory_text(region), effect, note.call);
}

void copy_report_short_ones(void) {
  for (int i = 0; i < machine_region_count(runtime.machine); i++) {
    const Region *region = machine_region(runtime.machine, i);
    const Allocation *allocation = memory_allocation(region);
    report_short_copy(region, allocation->copy_in, "the rest kept their old values");
    report_short_copy(region, allocation->copy_out, "the rest never reached the host");
  }
}

static void move(const Copy *copy, Place to, Place from, StreamQueue *queue) {
  bool goes_out = !is_on_device(to) && from.region, goes_in = !goes_out && !is_on_device(from);
  Transfer transfer = {.kind = goes_out  ? LAUNCH_COPY_OUT
                               : goes_in ? LAUNCH_COPY_IN
                                         : LAUNCH_COPY_ACROSS,
                       .call = runtime.call,
                       .line = call_line(),
                       .to = side_of(to, copy->to_pitch),
                       .from = side_of(from, copy->from_pitch),
                       .size = (int64_t)copy->width,
                       .rows = (int64_t)copy->rows};
  // Where the rest of an array is unset, the machine tells of a short copy when a kernel reads it.
  if (goes_in)
    note_short_copy(&memory_allocation(to.region)->copy_in, to, copy,
                    machine_is_set(to.region, to.region->size - 1, 1));
  if (goes_out) note_short_copy(&memory_allocation(from.region)->copy_out, from, copy, true);
  run_transfer(queue, &transfer);
  if (!goes_out || !runtime.options.handed_back || runtime.unseen_fault) return;
  for (int64_t row = 0; row < transfer.rows; row++)
    runtime.options.handed_back(from.region, from.offset + row * transfer.from.pitch, transfer.size,
                                transfer.line);
}

cudaError_t copy_run(Copy copy) {
  StreamQueue *queue;
  RETURN_IF_ERROR(streams_find(copy.stream, &queue));
  if ((unsigned)copy.kind > cudaMemcpyDefault)
    return call_fail(cudaErrorInvalidMemcpyDirection,
                     "is given %d as its direction, which is not a cudaMemcpyKind", copy.kind);
  if (!copy.width || !copy.rows) return cudaSuccess;
  Place to = memory_place(copy.to), from = memory_place(copy.from);
  RETURN_IF_ERROR(check_copy(&copy, to, from));
  bool fits =
      (to.region || heap_check_fit(copy.to, extent(copy.width, copy.rows, copy.to_pitch))) &&
      (from.region || heap_check_fit(copy.from, extent(copy.width, copy.rows, copy.from_pitch)));
  if (!fits) return cudaSuccess;

  if (to.region || from.region)
    move(&copy, to, from, queue);
  else
    for (size_t row = 0; row < copy.rows; row++)
      memmove((char *)copy.to + row * copy.to_pitch,
              (const char *)copy.from + row * copy.from_pitch, copy.width);
  // A copy to ordinary host memory is over when it returns, whatever it is called. One within the
  // device never is.
  bool waits = copy.is_async ? !to.region : !is_only_on_device(to) || !is_only_on_device(from);
  return waits ? order_wait(&queue->clock) : cudaSuccess;
}

static Copy line_copy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
  return (Copy){to, from, size, size, size, 1, kind, NULL, false};
}

static Copy in_stream(Copy copy, cudaStream_t stream) {
  copy.stream = stream;
  copy.is_async = true;
  return copy;
}

static cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind) {
  BEGIN_DEVICE_CALL;
  return copy_run(line_copy(to, from, size, kind));
}

static cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size,
                                   enum cudaMemcpyKind kind, cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  return copy_run(in_stream(line_copy(to, from, size, kind), stream));
}

static cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                size_t width, size_t rows, enum cudaMemcpyKind kind) {
  BEGIN_DEVICE_CALL;
  return copy_run((Copy){to, from, to_pitch, from_pitch, width, rows, kind, NULL, false});
}

static cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                     size_t width, size_t rows, enum cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  return copy_run((Copy){to, from, to_pitch, from_pitch, width, rows, kind, stream, true});
}

static void *slice_at(struct cudaPitchedPtr array, struct cudaPos corner, size_t z) {
  return pointer_at(address_of(array.ptr) +
                    ((corner.z + z) * array.ysize + corner.y) * array.pitch + corner.x);
}

static cudaError_t copy_box(const struct cudaMemcpy3DParms *box, cudaStream_t stream,
                            bool is_async) {
  RETURN_IF_ERROR(call_need(box));
  if (box->srcArray || box->dstArray) call_refuse("uses a cudaArray, which upsweep does not have");
  struct cudaExtent size = box->extent;
  if (!size.width || !size.height || !size.depth) return cudaSuccess;
  if (size.depth > 1 && (box->dstPos.y + size.height > box->dstPtr.ysize ||
                         box->srcPos.y + size.height > box->srcPtr.ysize))
    return call_fail(cudaErrorInvalidValue, "copies more rows than a slice of its arrays has");
  if (box->dstPtr.ysize == size.height && box->srcPtr.ysize == size.height)
    size = (struct cudaExtent){size.width, size.height * size.depth, 1};
  for (size_t z = 0; z < size.depth; z++)
    RETURN_IF_ERROR(
        copy_run((Copy){slice_at(box->dstPtr, box->dstPos, z),
                        slice_at(box->srcPtr, box->srcPos, z), box->dstPtr.pitch, box->srcPtr.pitch,
                        size.width, size.height, box->kind, stream, is_async}));
  return cudaSuccess;
}

static cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *box) {
  BEGIN_DEVICE_CALL;
  return copy_box(box, NULL, false);
}

static cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *box, cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  return copy_box(box, stream, true);
}

// The symbol stands in the place of the copy's destination or source.
static cudaError_t copy_with_symbol(Copy copy, size_t offset, bool is_to) {
  Region *variable;
  RETURN_IF_ERROR(modules_find_variable(is_to ? copy.to : copy.from, &variable));
  if (copy.kind != cudaMemcpyDefault &&
      !(copy.kind & (is_to ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost)))
    return call_fail(cudaErrorInvalidMemcpyDirection,
                     "has the wrong direction: %s, its %s, is on the device", variable->name,
                     is_to ? "destination" : "source");
  Place place = {pointer_at(variable->address + offset), variable, (int64_t)offset};
  RETURN_IF_ERROR(memory_check_fit(place, copy.width));
  if (is_to)
    copy.to = place.pointer;
  else
    copy.from = place.pointer;
  return copy_run(copy);
}

static cudaError_t cudaMemcpyToSymbol(void *symbol, const void *from, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind) {
  BEGIN_DEVICE_CALL;
  return copy_with_symbol(line_copy(symbol, from, size, kind), offset, true);
}

static cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                        enum cudaMemcpyKind kind) {
  BEGIN_DEVICE_CALL;
  return copy_with_symbol(line_copy(to, symbol, size, kind), offset, false);
}

static cudaError_t cudaMemcpyToSymbolAsync(void *symbol, const void *from, size_t size,
                                           size_t offset, enum cudaMemcpyKind kind,
                                           cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  return copy_with_symbol(in_stream(line_copy(symbol, from, size, kind), stream), offset, true);
}

static cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size,
                                             size_t offset, enum cudaMemcpyKind kind,
                                             cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  return copy_with_symbol(in_stream(line_copy(to, symbol, size, kind), stream), offset, false);
}

static cudaError_t fill(Copy shape, int value) {
  StreamQueue *queue;
  RETURN_IF_ERROR(streams_find(shape.stream, &queue));
  if (!shape.width || !shape.rows) return cudaSuccess;
  Place place = memory_place(shape.to);
  if (!place.region)
    return call_fail(cudaErrorInvalidValue, "sets device memory, but its first argument is %s",
                     memory_place_text(place));
  if (shape.rows > 1 && shape.width > shape.to_pitch)
    return call_fail(cudaErrorInvalidValue, "has rows of %s, but a pitch of only %s",
                     bytes_text(shape.width), bytes_text(shape.to_pitch));
  RETURN_IF_ERROR(memory_check_fit(place, extent(shape.width, shape.rows, shape.to_pitch)));
  run_transfer(queue, &(Transfer){.kind = LAUNCH_FILL,
                                  .call = runtime.call,
                                  .line = call_line(),
                                  .to = side_of(place, shape.to_pitch),
                                  .size = (int64_t)shape.width,
                                  .rows = (int64_t)shape.rows,
                                  .fill = (unsigned char)value});
  return shape.is_async || is_only_on_device(place) ? cudaSuccess : order_wait(&queue->clock);
}

static Copy fill_shape(void *to, size_t pitch, size_t width, size_t rows) {
  return (Copy){.to = to, .to_pitch = pitch, .width = width, .rows = rows};
}

static cudaError_t cudaMemset(void *to, int value, size_t size) {
  BEGIN_DEVICE_CALL;
  return fill(fill_shape(to, size, size, 1), value);
}

static cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  return fill(in_stream(fill_shape(to, size, size, 1), stream), value);
}

static cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t rows) {
  BEGIN_DEVICE_CALL;
  return fill(fill_shape(to, pitch, width, rows), value);
}

static cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t rows,
                                     cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  return fill(in_stream(fill_shape(to, pitch, width, rows), stream), value);
}

static cudaError_t fill_box(struct cudaPitchedPtr array, int value, struct cudaExtent size,
                            Copy shape) {
  if (array.ysize == size.height)
    size = (struct cudaExtent){size.width, size.height * size.depth, 1};
  shape.to_pitch = array.pitch;
  shape.width = size.width;
  shape.rows = size.height;
  for (size_t z = 0; z < size.depth && size.width && size.height; z++) {
    shape.to = slice_at(array, (struct cudaPos){0}, z);
    RETURN_IF_ERROR(fill(shape, value));
  }
  return cudaSuccess;
}

static cudaError_t cudaMemset3D(struct cudaPitchedPtr array, int value, struct cudaExtent size) {
  BEGIN_DEVICE_CALL;
  return fill_box(array, value, size, (Copy){0});
}

static cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr array, int value, struct cudaExtent size,
                                     cudaStream_t stream) {
  BEGIN_DEVICE_CALL;
  return fill_box(array, value, size, in_stream((Copy){0}, stream));
}

const RuntimeCall COPY_CALLS[] = {
    CALL(cudaMemcpy),
    CALL(cudaMemcpyAsync),
    CALL(cudaMemcpy2D),
    CALL(cudaMemcpy2DAsync),
    CALL(cudaMemcpy3D),
    CALL(cudaMemcpy3DAsync),
    CALL(cudaMemcpyToSymbol),
    CALL(cudaMemcpyFromSymbol),
    CALL(cudaMemcpyToSymbolAsync),
    CALL(cudaMemcpyFromSymbolAsync),
    CALL(cudaMemset),
    CALL(cudaMemsetAsync),
    CALL(cudaMemset2D),
    CALL(cudaMemset2DAsync),
    CALL(cudaMemset3D),
    CALL(cudaMemset3DAsync),
    {0},
};
