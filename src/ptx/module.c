#include "ptx/module.h"

#include <string.h>

#define MOST_BYTES (INT64_C(1) << 38)

// The size of multi_warp_scratch, in NVIDIA's cooperative_groups/details/memory.h.
enum { RESERVED_SHARED_BYTES = 288 };

typedef struct {
  Arena *arena;
  PtxLexer lexer;
  PtxModule *module;
  DebugSections sections;
  Error *error;
} ModuleReader;

static const char *word_text(Arena *arena, PtxToken token) {
  return arena_strndup(arena, token.text, (size_t)token.length);
}

bool ptx_read_number(PtxLexer *lexer, PtxType type, uint64_t *bits) {
  bool is_negative = ptx_accept(lexer, "-");
  PtxTokenKind kind = lexer->token.kind;
  if (kind != PTX_TOKEN_INTEGER && kind != PTX_TOKEN_FLOAT && kind != PTX_TOKEN_DOUBLE)
    return false;
  union {
    uint64_t bits;
    uint32_t low;
    float narrow;
    double wide;
  } number = {ptx_take(lexer).number};
  if (kind == PTX_TOKEN_DOUBLE && type == PTX_F32) {
    number.narrow = (float)number.wide;
    kind = PTX_TOKEN_FLOAT;
  } else if (kind == PTX_TOKEN_FLOAT && type == PTX_F64) {
    number.wide = number.narrow;
    kind = PTX_TOKEN_DOUBLE;
  }
  if (kind == PTX_TOKEN_INTEGER)
    *bits = is_negative ? -number.bits : number.bits;
  else if (kind == PTX_TOKEN_FLOAT)
    *bits = number.low ^ (uint32_t)is_negative << 31;
  else
    *bits = number.bits ^ (uint64_t)is_negative << 63;
  return true;
}

static bool read_space(PtxToken token, PtxVariable *variable) {
  static const char *const NAMES[] = {"", ".global", ".const", ".shared", ".local", ".param"};
  for (int space = IN_GLOBAL; space < COUNT_OF(NAMES); space++) {
    if (!ptx_token_is(token, NAMES[space])) continue;
    // A later one says where a pointer points.
    if (!variable->space) variable->space = (PtxSpace)space;
    return true;
  }
  return false;
}

bool ptx_read_declaration(Arena *arena, PtxLexer *lexer, PtxVariable *variable, Error *error) {
  int64_t count = 1;
  while (lexer->token.kind == PTX_TOKEN_DIRECTIVE) {
    PtxToken token = ptx_take(lexer);
    PtxType type = ptx_type_named(token.text + 1, token.length - 1);
    if (type) variable->type = type;
    if (ptx_token_is(token, ".v2")) count = 2;
    if (ptx_token_is(token, ".v4")) count = 4;
    if (ptx_token_is(token, ".align")) variable->alignment = ptx_take_integer(lexer);
    if (ptx_token_is(token, ".attribute")) {
      variable->is_managed = true;
      ptx_skip_past(lexer, ")");
    }
    read_space(token, variable);
  }
  if (lexer->token.kind != PTX_TOKEN_WORD) return ptx_unreadable(lexer, error);
  variable->symbol = word_text(arena, ptx_take(lexer));
  variable->size = count * PTX_TYPE_BYTES[variable->type];
  variable->is_array = count > 1;
  while (ptx_accept(lexer, "[")) {
    variable->is_array = true;
    count = ptx_take_integer(lexer);
    if (count < 0 || __builtin_mul_overflow(variable->size, count, &variable->size) ||
        variable->size > MOST_BYTES || !ptx_accept(lexer, "]"))
      return ptx_unreadable(lexer, error);
  }
  if (variable->alignment <= 0 || variable->alignment > 4096)
    variable->alignment = PTX_TYPE_BYTES[variable->type];
  return true;
}

// `name`, `generic(name)+8`, or one byte of such an address, as in `0xFF00(name)`.
static bool read_address(ModuleReader *reader, PtxVariable *variable, bool is_kept) {
  PtxLexer *lexer = &reader->lexer;
  bool is_generic = ptx_accept(lexer, "generic") && ptx_accept(lexer, "(");
  if (lexer->token.kind != PTX_TOKEN_WORD) return ptx_unreadable(lexer, reader->error);
  Relocation relocation = {variable->initial.count, 0, word_text(reader->arena, ptx_take(lexer))};
  if (is_generic && !ptx_expect(lexer, ")", reader->error)) return false;
  relocation.addend = ptx_take_integer(lexer);
  if (is_kept) ARRAY_PUSH(reader->arena, variable->relocations, relocation);
  return true;
}

static bool read_initial(ModuleReader *reader, PtxVariable *variable) {
  PtxLexer *lexer = &reader->lexer;
  while (!ptx_token_is(lexer->token, ";")) {
    if (ptx_accept(lexer, "{") || ptx_accept(lexer, "}") || ptx_accept(lexer, ",")) continue;
    uint64_t bits = 0;
    if (!ptx_read_number(lexer, variable->type, &bits)) {
      if (!read_address(reader, variable, true)) return false;
    } else if (ptx_accept(lexer, "(")) {
      if (!read_address(reader, variable, bits == 0xFF) || !ptx_expect(lexer, ")", reader->error))
        return false;
    }
    for (int byte = 0; byte < PTX_TYPE_BYTES[variable->type]; byte++)
      ARRAY_PUSH(reader->arena, variable->initial, (unsigned char)(bits >> 8 * byte));
  }
  if (variable->size < variable->initial.count) variable->size = variable->initial.count;
  return !variable->relocations.count ||
         ARRAY_LAST(variable->relocations).offset + 8 <= variable->size ||
         ptx_unreadable(lexer, reader->error);
}

static bool read_variable(ModuleReader *reader, bool is_extern) {
  PtxModule *module = reader->module;
  PtxVariable *variable = ARENA_NEW(reader->arena, PtxVariable);
  *variable = (PtxVariable){.module = module, .is_extern = is_extern};
  if (!ptx_read_declaration(reader->arena, &reader->lexer, variable, reader->error)) return false;
  if (ptx_accept(&reader->lexer, "=") && !read_initial(reader, variable)) return false;
  ARRAY_PUSH(reader->arena, module->variables, variable);
  names_put(reader->arena, &module->variable_names, name_of(variable->symbol), variable);
  return ptx_expect(&reader->lexer, ";", reader->error);
}

static bool read_parameters(ModuleReader *reader, PtxVariableArray *parameters) {
  if (!ptx_accept(&reader->lexer, "(")) return true;
  while (!ptx_accept(&reader->lexer, ")")) {
    PtxVariable parameter = {.module = reader->module};
    if (!ptx_read_declaration(reader->arena, &reader->lexer, &parameter, reader->error))
      return false;
    ARRAY_PUSH(reader->arena, *parameters, parameter);
    ptx_accept(&reader->lexer, ",");
  }
  return true;
}

static void read_tuning(PtxLexer *lexer, PtxFunction *function) {
  while (lexer->token.kind == PTX_TOKEN_DIRECTIVE) {
    PtxToken token = ptx_take(lexer);
    uint32_t product = 1;
    do product *= (uint32_t)ptx_take_integer(lexer);
    while (ptx_accept(lexer, ","));
    if (ptx_token_is(token, ".maxntid")) function->most_threads = (int)product;
  }
}

static bool read_body(ModuleReader *reader, PtxFunction *function) {
  PtxLexer *lexer = &reader->lexer;
  function->body = lexer->token.text;
  if (!ptx_token_is(lexer->token, "{") || !ptx_skip_braces(lexer))
    return ptx_unreadable(lexer, reader->error);
  for (const char *at = function->body; at < lexer->token.text; at++) {
    if (*at != '.' || strncmp(at, ".loc", 4) != 0 || at[4] > ' ') continue;
    PtxLexer place = ptx_lexer_at(at + 4);
    function->file = (int)ptx_take_integer(&place);
    function->line = (int)ptx_take_integer(&place);
    break;
  }
  return true;
}

static bool read_function(ModuleReader *reader, bool is_kernel) {
  PtxModule *module = reader->module;
  PtxLexer *lexer = &reader->lexer;
  PtxFunction read = {.module = module, .is_kernel = is_kernel};
  if (!read_parameters(reader, &read.results)) return false;
  if (lexer->token.kind != PTX_TOKEN_WORD) return ptx_unreadable(lexer, reader->error);
  read.symbol = word_text(reader->arena, ptx_take(lexer));
  if (!read_parameters(reader, &read.parameters)) return false;
  read_tuning(lexer, &read);
  if (!ptx_accept(lexer, ";") && !read_body(reader, &read)) return false;

  PtxFunction *function = names_find(&module->function_names, name_of(read.symbol));
  if (!function) {
    function = ARENA_NEW(reader->arena, PtxFunction);
    ARRAY_PUSH(reader->arena, module->functions, function);
    names_put(reader->arena, &module->function_names, name_of(read.symbol), function);
  }
  if (!function->body) *function = read;
  return true;
}

// A path is written as a C string, with octal for what is not ASCII.
static const char *unescaped(Arena *arena, PtxToken string) {
  char *path = arena_alloc(arena, (size_t)string.length + 1), *out = path;
  for (const char *at = string.text, *end = at + string.length; at < end; out++) {
    bool is_escaped = *at == '\\' && at + 1 < end;
    at += is_escaped;
    if (!is_escaped || *at < '0' || *at > '7') {
      *out = *at++;
      continue;
    }
    for (int i = 0; i < 3 && at < end && *at >= '0' && *at <= '7'; i++)
      *out = (char)(*out * 8 + *at++ - '0');
  }
  return path;
}

static void read_file(ModuleReader *reader) {
  PtxLexer *lexer = &reader->lexer;
  PtxFile file = {(int)ptx_take_integer(lexer), "", -1};
  while (lexer->token.kind == PTX_TOKEN_STRING) {
    const char *part = unescaped(reader->arena, ptx_take(lexer));
    file.path =
        *file.path && *part != '/' ? arena_printf(reader->arena, "%s/%s", file.path, part) : part;
  }
  ARRAY_PUSH(reader->arena, reader->module->files, file);
}

static bool read_section(ModuleReader *reader) {
  PtxLexer *lexer = &reader->lexer;
  PtxToken name = ptx_take(lexer);
  if (!ptx_token_is(lexer->token, "{")) return ptx_unreadable(lexer, reader->error);
  if (ptx_token_is(name, ".debug_info")) reader->sections.info = lexer->rest;
  if (ptx_token_is(name, ".debug_abbrev")) reader->sections.abbreviations = lexer->rest;
  if (ptx_token_is(name, ".debug_loc")) reader->sections.locations = lexer->rest;
  return ptx_skip_braces(lexer) || ptx_unreadable(lexer, reader->error);
}

static bool read_statement(ModuleReader *reader) {
  PtxLexer *lexer = &reader->lexer;
  bool is_extern = ptx_accept(lexer, ".extern");
  PtxVariable probe = {0};
  if (read_space(lexer->token, &probe)) return read_variable(reader, is_extern);
  // What is left, such as .version and .visible, changes nothing here.
  PtxToken token = ptx_take(lexer);
  if (ptx_token_is(token, ".entry")) return read_function(reader, true);
  if (ptx_token_is(token, ".func")) return read_function(reader, false);
  if (ptx_token_is(token, ".section")) return read_section(reader);
  if (ptx_token_is(token, ".file")) read_file(reader);
  return true;
}

// The special register that gives its address is read as a variable's name.
static void add_reserved_memory(Arena *arena, PtxModule *module) {
  PtxVariable *variable = ARENA_NEW(arena, PtxVariable);
  *variable = (PtxVariable){.symbol = "%reserved_smem_offset_1",
                            .module = module,
                            .space = IN_SHARED,
                            .type = PTX_B8,
                            .size = RESERVED_SHARED_BYTES,
                            .alignment = 8,
                            .is_array = true,
                            .is_reserved = true};
  names_put(arena, &module->variable_names, name_of(variable->symbol), variable);
}

PtxModule *ptx_read_module(Arena *arena, const char *text, Error *error) {
  ModuleReader reader = {arena, ptx_lexer_at(text), ARENA_NEW(arena, PtxModule), {0}, error};
  add_reserved_memory(arena, reader.module);
  while (reader.lexer.token.kind != PTX_TOKEN_END)
    if (!read_statement(&reader)) return NULL;
  debug_read(arena, reader.sections, &reader.module->debug);
  return reader.module;
}

SourceLine ptx_source_line(const PtxModule *module, int file, int line) {
  for (int i = 0; i < module->files.count; i++)
    if (module->files.items[i].number == file && module->files.items[i].source >= 0 && line > 0)
      return (SourceLine){module->files.items[i].source, line};
  return (SourceLine){0, 0};
}
