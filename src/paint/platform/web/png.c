// A picture is compressed within Cairo, where a job cannot be interrupted. libpng's defaults would
// hold the page for a tenth of a second, so the linker sends Cairo here for quicker ones.
#include <png.h>

#define CREATE_WRITER(name) \
  png_structp name(png_const_charp version, png_voidp data, png_error_ptr fail, png_error_ptr warn)

CREATE_WRITER(__real_png_create_write_struct);
CREATE_WRITER(__wrap_png_create_write_struct);

CREATE_WRITER(__wrap_png_create_write_struct) {
  enum { COMPRESSION_LEVEL = 3 };
  png_structp writer = __real_png_create_write_struct(version, data, fail, warn);
  png_set_filter(writer, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
  png_set_compression_level(writer, COMPRESSION_LEVEL);
  return writer;
}
