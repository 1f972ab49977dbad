// Memory straight from the system. It is zeroed, and costs nothing until it is touched.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef enum { PAGES_CLOSED, PAGES_READ_ONLY, PAGES_OPEN } PagesAccess;

void *pages_reserve(size_t size);  // NULL on failure, with the cause in errno.
// The same with any contents, for a large room of which little is used. In a browser zeros cost.
void *pages_reserve_unset(size_t size);
// Whole pages, followed by `gap` bytes of closed addresses, which take no memory.
void *pages_reserve_apart(size_t size, size_t gap);
// The start of a file, which is made long enough. Other programs that map it see each change.
void *pages_share(FILE *file, size_t size);
void pages_release(void *memory, size_t size);

size_t pages_size(void);  // Of one.
// These take whole pages. A forbidden access is a TRAP_ADDRESS.
bool pages_protect(void *memory, size_t size, PagesAccess access);
// Gives the memory back, and keeps its addresses closed for good.
void pages_retire(void *memory, size_t size);
