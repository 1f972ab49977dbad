#include "compile/host_lines.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

#include "compile/sources.h"

// The opcodes of a line program that bear on addresses, files and lines: DWARF 4, section 6.2.5.
enum { EXTENDED, COPY, ADVANCE_PC, ADVANCE_LINE, SET_FILE, CONST_ADD_PC = 8, FIXED_ADVANCE_PC };
enum { END_SEQUENCE = 1, SET_ADDRESS };

// Reading past the end gives zeroes.
typedef struct {
  const unsigned char *at, *end;
} Bytes;

static Bytes take(Bytes *bytes, uint64_t size) {
  uint64_t left = (uint64_t)(bytes->end - bytes->at);
  Bytes part = {bytes->at, bytes->at + (size < left ? size : left)};
  bytes->at = part.end;
  return part;
}

static uint64_t take_number(Bytes *bytes, int size) {
  Bytes part = take(bytes, (uint64_t)size);
  uint64_t number = 0;
  while (part.end > part.at) number = number << 8 | *--part.end;
  return number;
}

static uint64_t take_leb(Bytes *bytes, bool is_signed) {
  uint64_t number = 0, byte;
  int shift = 0;
  do {
    byte = take_number(bytes, 1);
    number |= (byte & 0x7F) << shift;
    shift += 7;
  } while (byte & 0x80 && shift < 64);
  return is_signed && byte & 0x40 && shift < 64 ? number | UINT64_MAX << shift : number;
}

static const char *take_string(Bytes *bytes) {
  const unsigned char *zero = memchr(bytes->at, 0, (size_t)(bytes->end - bytes->at));
  return zero ? (const char *)take(bytes, (uint64_t)(zero - bytes->at) + 1).at : "";
}

static Bytes part_at(Bytes whole, uint64_t offset, uint64_t size) {
  take(&whole, offset);
  return take(&whole, size);
}

static void copy_out(Bytes whole, uint64_t offset, void *to, size_t size) {
  Bytes part = part_at(whole, offset, size);
  memcpy(to, part.at, (size_t)(part.end - part.at));
}

static Bytes find_section(Bytes file, const char *name) {
  Elf64_Ehdr header = {0};
  Elf64_Shdr names = {0}, section = {0};
  copy_out(file, 0, &header, sizeof header);
  copy_out(file, header.e_shoff + header.e_shstrndx * sizeof names, &names, sizeof names);
  for (size_t i = 0; i < header.e_shnum; i++) {
    copy_out(file, header.e_shoff + i * sizeof section, &section, sizeof section);
    Bytes text = part_at(file, names.sh_offset + section.sh_name, names.sh_size);
    if (strcmp(take_string(&text), name) == 0)
      return part_at(file, section.sh_offset, section.sh_size);
  }
  return take(&file, 0);
}

typedef struct {
  int step, line_base, line_range, opcode_base;
  Bytes operand_counts;
  IntArray sources;  // For each file number, or -1.
} LineHeader;

static bool read_header(Arena *arena, Bytes *unit, int source_count, LineHeader *header) {
  uint64_t version = take_number(unit, 2);
  if (version < 2 || version > 4) return false;
  Bytes bytes = take(unit, take_number(unit, 4));
  header->step = (int)take_number(&bytes, 1);
  take(&bytes, version == 4 ? 2 : 1);
  header->line_base = (int)(take_number(&bytes, 1) ^ 0x80) - 0x80;
  header->line_range = (int)take_number(&bytes, 1);
  header->opcode_base = (int)take_number(&bytes, 1);
  header->operand_counts = take(&bytes, (uint64_t)header->opcode_base - 1);
  while (*take_string(&bytes)) continue;  // Folders.
  ARRAY_PUSH(arena, header->sources, -1);
  for (const char *name, *end; *(name = take_string(&bytes));) {
    int source = sources_find_copy(name, &end);
    ARRAY_PUSH(arena, header->sources, source < source_count ? source : -1);
    for (int i = 0; i < 3; i++) take_leb(&bytes, false);
  }
  return header->line_range;
}

typedef struct {
  uint64_t address, file, line;
  bool is_kept;  // The linker leaves the rows of a discarded copy of a function at address 0.
} Row;

static void add_row(Arena *arena, const LineHeader *header, Row row, Compiled *compiled) {
  if (!row.is_kept) return;
  int source = row.file < (uint64_t)header->sources.count ? header->sources.items[row.file] : -1;
  HostLine entry = {.offset = row.address};
  if (source >= 0) entry.line = (SourceLine){source, (int)row.line};
  if (compiled->host_lines.count && ARRAY_LAST(compiled->host_lines).offset == row.address)
    compiled->host_lines.count--;
  ARRAY_PUSH(arena, compiled->host_lines, entry);
}

static void run_program(Arena *arena, const LineHeader *header, Bytes program, Compiled *compiled) {
  const Row first = {.file = 1, .line = 1};
  for (Row row = first; program.at < program.end;) {
    int opcode = (int)take_number(&program, 1), special = opcode - header->opcode_base;
    if (special >= 0) {
      row.address += (uint64_t)(special / header->line_range * header->step);
      row.line += (uint64_t)(header->line_base + special % header->line_range);
      add_row(arena, header, row, compiled);
      continue;
    }
    switch (opcode) {
      case EXTENDED: {
        Bytes operands = take(&program, take_leb(&program, false));
        uint64_t extended = take_number(&operands, 1);
        if (extended == SET_ADDRESS) {
          row.address = take_number(&operands, 8);
          row.is_kept = row.address > 1 && row.address < UINT32_MAX;
        } else if (extended == END_SEQUENCE) {
          row.file = 0;
          add_row(arena, header, row, compiled);
          row = first;
        }
        break;
      }
      case COPY: add_row(arena, header, row, compiled); break;
      case ADVANCE_PC: row.address += take_leb(&program, false) * (uint64_t)header->step; break;
      case ADVANCE_LINE: row.line += take_leb(&program, true); break;
      case SET_FILE: row.file = take_leb(&program, false); break;
      case CONST_ADD_PC:
        row.address += (uint64_t)((255 - header->opcode_base) / header->line_range * header->step);
        break;
      case FIXED_ADVANCE_PC: row.address += take_number(&program, 2); break;
      default: {
        Bytes count = part_at(header->operand_counts, (uint64_t)opcode - 1, 1);
        for (uint64_t left = take_number(&count, 1); left; left--) take_leb(&program, false);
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
  Bytes section = find_section((Bytes){start, start + library.size}, ".debug_line");
  while (section.at < section.end) {
    Bytes unit = take(&section, take_number(&section, 4));
    LineHeader header = {0};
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
