#include "ptx/entries.h"

#include "ptx/lexer.h"

// From the DWARF standard.
enum {
  AT_LOCATION = 0x02,
  AT_NAME = 0x03,
  AT_BYTE_SIZE = 0x0b,
  AT_BIT_SIZE = 0x0d,
  AT_LOW_PC = 0x11,
  AT_HIGH_PC = 0x12,
  AT_CONST_VALUE = 0x1c,
  AT_UPPER_BOUND = 0x2f,
  AT_ABSTRACT_ORIGIN = 0x31,
  AT_COUNT = 0x37,
  AT_MEMBER_LOCATION = 0x38,
  AT_DECL_FILE = 0x3a,
  AT_DECL_LINE = 0x3b,
  AT_DECLARATION = 0x3c,
  AT_ENCODING = 0x3e,
  AT_SPECIFICATION = 0x47,
  AT_TYPE = 0x49,
  AT_CALL_FILE = 0x58,
  AT_CALL_LINE = 0x59,
  AT_LINKAGE_NAME = 0x6e,
  AT_MIPS_LINKAGE_NAME = 0x2007,
};

enum {
  FORM_ADDR = 0x01,
  FORM_BLOCK2 = 0x03,
  FORM_BLOCK4,
  FORM_DATA2,
  FORM_DATA4,
  FORM_DATA8,
  FORM_STRING,
  FORM_BLOCK,
  FORM_BLOCK1,
  FORM_DATA1,
  FORM_FLAG,
  FORM_SDATA,
  FORM_STRP,
  FORM_UDATA,
  FORM_REF_ADDR,
  FORM_REF1,
  FORM_REF2,
  FORM_REF4,
  FORM_REF8,
  FORM_REF_UDATA,
  FORM_SEC_OFFSET = 0x17,
  FORM_EXPRLOC,
  FORM_FLAG_PRESENT,
};

enum { MOST_ABBREVIATIONS = 4096 };

typedef struct {
  uint32_t tag;
  bool has_children;
  Bytes attributes;
} Abbreviation;

typedef struct {
  uint64_t number;
  Bytes block;
  const char *text;
} Attribute;

// A section's own name is offset 0 in it. Any other symbol becomes its place in `symbols`.
static uint64_t read_datum(Arena *arena, PtxLexer *lexer, DebugEntries *entries) {
  uint64_t base = 0;
  if (lexer->token.kind == PTX_TOKEN_WORD) {
    ARRAY_PUSH(arena, entries->symbols, (Name){lexer->token.text, lexer->token.length, 0});
    base = (uint64_t)entries->symbols.count << 32;
  }
  if (base || lexer->token.kind == PTX_TOKEN_DIRECTIVE) ptx_take(lexer);
  return base + (uint64_t)ptx_take_integer(lexer);
}

static Bytes assembled(Arena *arena, const char *text, DebugEntries *entries) {
  ARRAY(unsigned char) out = {0};
  ARRAY_RESERVE(arena, out, 64);
  PtxLexer lexer = ptx_lexer_at(text ? text : "");
  while (lexer.token.kind != PTX_TOKEN_END && !ptx_token_is(lexer.token, "}")) {
    PtxToken token = ptx_take(&lexer);
    int size = ptx_token_is(token, ".b8")    ? 1
               : ptx_token_is(token, ".b16") ? 2
               : ptx_token_is(token, ".b32") ? 4
               : ptx_token_is(token, ".b64") ? 8
                                             : 0;
    if (size == 0) continue;
    do {
      uint64_t datum = read_datum(arena, &lexer, entries);
      for (int i = 0; i < size; i++) ARRAY_PUSH(arena, out, (unsigned char)(datum >> 8 * i));
    } while (ptx_accept(&lexer, ","));
  }
  return (Bytes){out.items, out.items + out.count};
}

static void read_abbreviations(Bytes bytes, Abbreviation *table) {
  for (uint64_t code; (code = bytes_take_leb(&bytes)) > 0 && code < MOST_ABBREVIATIONS;) {
    table[code].tag = (uint32_t)bytes_take_leb(&bytes);
    table[code].has_children = bytes_take(&bytes, 1);
    table[code].attributes = bytes;
    while (bytes_take_leb(&bytes) | bytes_take_leb(&bytes)) continue;  // NOLINT: two reads.
  }
}

static bool read_attribute(Bytes *bytes, uint64_t form, Attribute *attribute) {
  static const int8_t SIZES[FORM_FLAG_PRESENT] = {
      [FORM_ADDR] = 8,    [FORM_BLOCK1] = 1, [FORM_BLOCK2] = 2,   [FORM_BLOCK4] = 4,
      [FORM_DATA1] = 1,   [FORM_DATA2] = 2,  [FORM_DATA4] = 4,    [FORM_DATA8] = 8,
      [FORM_FLAG] = 1,    [FORM_STRP] = 4,   [FORM_REF_ADDR] = 8, [FORM_REF1] = 1,
      [FORM_REF2] = 2,    [FORM_REF4] = 4,   [FORM_REF8] = 8,     [FORM_SEC_OFFSET] = 4,
      [FORM_BLOCK] = -1,  [FORM_SDATA] = -1, [FORM_UDATA] = -1,   [FORM_REF_UDATA] = -1,
      [FORM_EXPRLOC] = -1};
  *attribute = (Attribute){.number = 1};
  if (form == FORM_FLAG_PRESENT) return true;
  if (form == FORM_STRING) {
    attribute->text = bytes_take_string(bytes);
    return attribute->text;
  }
  if (form >= FORM_FLAG_PRESENT || !SIZES[form]) return false;
  attribute->number = form == FORM_SDATA ? bytes_take_signed_leb(bytes)
                      : SIZES[form] < 0  ? bytes_take_leb(bytes)
                                         : bytes_take(bytes, SIZES[form]);
  if (form == FORM_BLOCK || form == FORM_BLOCK1 || form == FORM_BLOCK2 || form == FORM_BLOCK4 ||
      form == FORM_EXPRLOC)
    attribute->block = bytes_split(bytes, attribute->number);
  return true;
}

static void keep_attribute(DebugEntry *entry, uint64_t name, Attribute attribute, Bytes locations) {
  int64_t number = (int64_t)(attribute.number & ((UINT64_C(1) << 40) - 1));
  switch (name) {
    case AT_NAME: entry->name = attribute.text; break;
    case AT_LINKAGE_NAME:
    case AT_MIPS_LINKAGE_NAME: entry->symbol = attribute.text; break;
    case AT_TYPE: entry->type = (uint32_t)number; break;
    case AT_ABSTRACT_ORIGIN:
    case AT_SPECIFICATION: entry->origin = (uint32_t)number; break;
    case AT_DECL_FILE: entry->file = (int)number; break;
    case AT_DECL_LINE: entry->line = (int)number; break;
    case AT_CALL_FILE: entry->call_file = (int)number; break;
    case AT_CALL_LINE: entry->call_line = (int)number; break;
    case AT_LOW_PC: entry->low = attribute.number; break;
    case AT_HIGH_PC: entry->high = attribute.number; break;
    case AT_CONST_VALUE:
      entry->is_constant = !attribute.text;
      entry->value =
          attribute.block.at
              ? bytes_take(&attribute.block, attribute.number < 8 ? (int)attribute.number : 8)
              : attribute.number;
      break;
    case AT_ENCODING: entry->encoding = (int)number; break;
    case AT_BYTE_SIZE: entry->size = number; break;
    case AT_BIT_SIZE: entry->is_bit_field = true; break;
    case AT_COUNT: entry->count = number; break;
    case AT_UPPER_BOUND: entry->count = (uint32_t)(number + 1); break;
    case AT_DECLARATION: entry->is_declaration = number; break;
    case AT_LOCATION:
    case AT_MEMBER_LOCATION:
      entry->has_location_list = !attribute.block.at;
      entry->location = attribute.block.at ? attribute.block
                                           : bytes_part(locations, attribute.number, UINT64_MAX);
      break;
    default: break;
  }
}

static bool read_entry(Bytes *unit, Bytes attributes, Bytes locations, DebugEntry *entry) {
  for (;;) {
    uint64_t name = bytes_take_leb(&attributes), form = bytes_take_leb(&attributes);
    Attribute attribute;
    if (!name && !form) return true;
    if (!read_attribute(unit, form, &attribute)) return false;
    keep_attribute(entry, name, attribute, locations);
  }
}

// A PTX file has one compilation unit.
void entries_read(Arena *arena, DebugSections sections, DebugEntries *entries) {
  Bytes unit = assembled(arena, sections.info, entries);
  Bytes abbreviations = assembled(arena, sections.abbreviations, entries);
  Bytes locations = assembled(arena, sections.locations, entries);
  const unsigned char *start = unit.at;
  unit = bytes_split(&unit, 4 + bytes_take(&(Bytes){unit.at, unit.end}, 4));
  bytes_split(&unit, 11);
  Abbreviation *table = ARENA_ARRAY(arena, Abbreviation, MOST_ABBREVIATIONS);
  read_abbreviations(abbreviations, table);
  for (int depth = 0; unit.at < unit.end;) {
    DebugEntry entry = {.offset = (uint32_t)(unit.at - start), .depth = depth};
    uint64_t code = bytes_take_leb(&unit);
    if (code == 0) {
      depth--;
      continue;
    }
    if (code >= MOST_ABBREVIATIONS || !table[code].tag ||
        !read_entry(&unit, table[code].attributes, locations, &entry))
      return;
    entry.tag = table[code].tag;
    depth += table[code].has_children;
    ARRAY_PUSH(arena, entries->all, entry);
  }
}

DebugEntry *entries_at(const DebugEntries *entries, uint32_t offset) {
  int low = 0, high = entries->all.count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (entries->all.items[middle].offset == offset) return &entries->all.items[middle];
    if (entries->all.items[middle].offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

Name entries_symbol(const DebugEntries *entries, uint64_t address) {
  uint64_t number = address >> 32;
  return number && number <= (uint64_t)entries->symbols.count ? entries->symbols.items[number - 1]
                                                              : (Name){0};
}
