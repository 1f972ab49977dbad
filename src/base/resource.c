#include "base/resource.h"

#include "base/text.h"

const Resource *resource_find(const char *path) {
  for (const Resource *resource = RESOURCES; resource->path; resource++)
    if (text_equal(resource->path, path)) return resource;
  return NULL;
}
