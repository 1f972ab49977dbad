// The system refuses a closed page without a trap, so a file would silently lack the managed memory
// that the host has not waited for. Touching each page first lets the runtime see and open it.

static void touch_pages(const void *start, unsigned long size) {
  enum { PAGE = 4096 };
  volatile char *bytes = (volatile char *)start;
  for (unsigned long at = 0; at < size; at += PAGE - ((unsigned long)start + at) % PAGE)
    (void)bytes[at];
}

#define WRAP(name, parameters, arguments, size) \
  extern long __real_##name parameters;         \
  long __wrap_##name parameters {               \
    touch_pages(buffer, size);                  \
    return __real_##name arguments;             \
  }

WRAP(fwrite, (void *buffer, long size, long count, void *file), (buffer, size, count, file),
     size *count)
WRAP(write, (int file, void *buffer, long size), (file, buffer, size), size)
// std::ostream::write
WRAP(_ZNSo5writeEPKcl, (void *stream, void *buffer, long size), (stream, buffer, size), size)
