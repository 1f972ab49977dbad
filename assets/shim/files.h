// The system refuses a closed page without a trap, so a file would silently lack the managed memory
// that the host has not waited for. Touching each page first lets the runtime see and open it.

static void touch_pages(const void *start, __SIZE_TYPE__ size) {
  enum { PAGE = 4096 };
  volatile char *bytes = (volatile char *)start;
  for (__SIZE_TYPE__ at = 0; at < size; at += PAGE - ((__SIZE_TYPE__)start + at) % PAGE)
    (void)bytes[at];
}

#ifdef _WIN32
extern __SIZE_TYPE__ fwrite(const void *, __SIZE_TYPE__, __SIZE_TYPE__, void *);

__SIZE_TYPE__ upsweep_fwrite(void *buffer, __SIZE_TYPE__ size, __SIZE_TYPE__ count, void *file) {
  touch_pages(buffer, size * count);
  return fwrite(buffer, size, count, file);
}
#else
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
#endif
