#include "compile/host_lines.h"

#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "compile/platform/toolchain.h"
#include "compile/sources.h"

// The opcodes of a line program that bear on addresses, files and lines: DWARF 4, section 6.2.5.
enum { EXTENDED, COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE, CONST_ADD_PC = 8, FIXED_ADVANCE_PC };
enum { END_SEQUENCE = 1, SET_ADDRESS };

static const char *take_string(Bytes *bytes) {
  const char *string = bytes_take_string(bytes);
  return string ? string : "";
}

typedef struct {
  uint64_t base_address;
  int step, line_base, line_range, opcode_base;
  Bytes operand_counts;
  IntArray sources;  // For each file number, or -1.
} LineHeader;

static bool read_header(Arena *arena, Bytes *unit, int source_count, LineHeader *header) {
  uint64_t version = bytes_take(unit, 2);
  if (version < 2 || version > 4) return false;
  Bytes bytes = bytes_split(unit, bytes_take(unit, 4));
  header->step = (int)bytes_take(&bytes, 1);
  bytes_split(&bytes, version == 4 ? 2 : 1);
  header->line_base = (int)(bytes_take(&bytes, 1) ^ 0x80) - 0x80;
  header->line_range = (int)bytes_take(&bytes, 1);
  header->opcode_base = (int)bytes_take(&bytes, 1);
  header->operand_counts = bytes_split(&bytes, (uint64_t)header->opcode_base - 1);
  while (*take_string(&bytes)) continue;  // Folders.
  ARRAY_PUSH(arena, header->sources, -1);
  for (const char *name, *end; *(name = take_string(&bytes));) {
    int source = sources_find_copy(name, &end);
    ARRAY_PUSH(arena, header->sources, source < source_count ? source : -1);
    for (int i = 0; i < 3; i++) bytes_take_leb(&bytes);
  }
  return header->line_range;
}

typedef struct {
  uint64_t address, file, line;
  bool is_kept;  // The linker leaves the rows of a discarded copy of a function at address 0.
} LineRow;

static void add_row(Arena *arena, const LineHeader *header, LineRow row, Compiled *compiled) {
  if (!row.is_kept) return;
  int source = row.file < (uint64_t)header->sources.count ? header->sources.items[row.file] : -1;
  HostLine entry = {.offset = row.address};
  if (source >= 0) entry.line = (SourceLine){source, (int)row.line};
  if (compiled->host_lines.count && ARRAY_LAST(compiled->host_lines).offset == row.address)
    compiled->host_lines.count--;
  ARRAY_PUSH(arena, compiled->host_lines, entry);
}

static void run_program(Arena *arena, const LineHeader *header, Bytes program, Compiled *compiled) {
  const LineRow first = {.file = 1, .line = 1};
  for (LineRow row = first; program.at < program.end;) {
    int opcode = (int)bytes_take(&program, 1), special = opcode - header->opcode_base;
    if (special >= 0) {
      row.address += (uint64_t)(special / header->line_range * header->step);
      row.line += (uint64_t)(header->line_base + special % header->line_range);
      add_row(arena, header, row, compiled);
      continue;
    }
    switch (opcode) {
      case EXTENDED: {
        Bytes operands = bytes_split(&program, bytes_take_leb(&program));
        uint64_t extended = bytes_take(&operands, 1);
        if (extended == SET_ADDRESS) {
          row.address = bytes_take(&operands, 8) - header->base_address;
          row.is_kept = row.address > 1 && row.address < UINT32_MAX;
        } else if (extended == END_SEQUENCE) {
          row.file = 0;
          add_row(arena, header, row, compiled);
          row = first;
        }
        break;
      }
      case COPY: add_row(arena, header, row, compiled); break;
      case ADVANCE_PC: row.address += bytes_take_leb(&program) * (uint64_t)header->step; break;
      case ADVANCE_LINE: row.line += bytes_take_signed_leb(&program); break;
      case SET_FILE: row.file = bytes_take_leb(&program); break;
      case CONST_ADD_PC:
        row.address += (uint64_t)((255 - header->opcode_base) / header->line_range * header->step);
        break;
      case FIXED_ADVANCE_PC: row.address += bytes_take(&program, 2); break;
      default: {
        Bytes count = bytes_part(header->operand_counts, (uint64_t)opcode - 1, 1);
        for (uint64_t left = bytes_take(&count, 1); left; left--) bytes_take_leb(&program);
      }
    }
  }
}

// Where one function ends and the next begins, the end comes first.
static int by_offset(const void *first, const void *second) {
  const HostLine *a = first, *b = second;
  return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset)
                                : (a->line.line > b->line.line) - (a->line.line < b->line.line);
}

void host_lines_read(Arena *arena, FileContents library, Compiled *compiled) {
  const unsigned char *start = (const unsigned char *)library.bytes;
  Bytes file = {start, start + library.size}, section = toolchain_section(file, ".debug_line");
  while (section.at < section.end) {
    Bytes unit = bytes_split(&section, bytes_take(&section, 4));
    LineHeader header = {.base_address = toolchain_base_address(file)};
    if (read_header(arena, &unit, compiled->sources.count, &header))
      run_program(arena, &header, unit, compiled);
  }
  HostLine *lines = compiled->host_lines.items;
  int count = compiled->host_lines.count, kept = 0;
  if (count) qsort(lines, (size_t)count, sizeof *lines, by_offset);
  for (int i = 0; i < count; i++) {
    if (i + 1 < count && lines[i + 1].offset == lines[i].offset) continue;
    if (!kept || lines[kept - 1].line.source != lines[i].line.source ||
        lines[kept - 1].line.line != lines[i].line.line)
      lines[kept++] = lines[i];
  }
  compiled->host_lines.count = kept;
}
