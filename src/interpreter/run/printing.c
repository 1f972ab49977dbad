#include "interpreter/run/printing.h"

#include <stdlib.h>

#include "interpreter/arithmetic/arithmetic.h"
#include "interpreter/checks/unset.h"
#include "interpreter/run/local.h"
#include "interpreter/run/memory.h"

enum { MOST_WIDTH = 4096 };

typedef struct {
  const WarpStep *step;
  uint32_t lane;
  uint64_t next;  // The address of the next argument.
  int taken;
} PrintArguments;

// Zero where there is no memory.
static Held peek(const WarpStep *step, uint32_t lane, uint64_t address, int size) {
  const PlacedLocal *placed;
  int place = local_find(step, address, size, &placed);
  if (place >= 0) return local_read(step, lane, place, size);
  const Area *area = memory_find(step, address);
  Held held = {0};
  uint64_t offset = area ? address - area->region.address : 0;
  if (area && area->region.bytes && offset < (uint64_t)area->region.size &&
      offset + (uint64_t)size <= (uint64_t)area->region.size)
    memcpy(&held.bits, area->region.bytes + offset, (size_t)size);
  return held;
}

const char *printing_string(const WarpStep *step, uint32_t lane, Arena *arena, uint64_t address) {
  Text text = {.arena = arena};
  for (char letter; (letter = (char)peek(step, lane, address, 1).bits); address++)
    text_append_bytes(&text, &letter, 1);
  return text_string(&text);
}

static uint64_t take(PrintArguments *arguments, int size) {
  uint64_t address = (arguments->next + (uint64_t)size - 1) & -(uint64_t)size;
  arguments->next = address + (uint64_t)size;
  arguments->taken++;
  Held held = peek(arguments->step, arguments->lane, address, size);
  if (held.garbage) unset_report(arguments->step, arguments->lane, held.garbage, "is printed");
  return held.bits;
}

// Reads a width or a precision, and adds it to the directive as a plain number.
static const char *take_count(PrintArguments *arguments, const char *format, Text *directive) {
  char *end = (char *)format + 1;
  long count = *format == '*' ? (int32_t)take(arguments, 4) : strtol(format, &end, 10);
  if (*format != '*' && (*format < '0' || *format > '9')) return format;
  text_printf(directive, "%ld", labs(count) > MOST_WIDTH ? MOST_WIDTH : count);
  return end;
}

// The directive is put together here from flags, numbers and a letter that suits its argument.
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void convert_argument(PrintArguments *arguments, Text *text, Text *directive, char letter,
                             int size) {
  bool is_integer = strchr("diouxX", letter);
  text_printf(directive, "%s%c", is_integer ? "ll" : "", letter);
  const char *format = text_string(directive);
  if (is_integer) {
    int spare = 64 - 8 * size;
    uint64_t bits = take(arguments, size < 4 ? 4 : size) << spare;
    text_printf(text, format,
                strchr("di", letter) ? (long long)bits >> spare : (long long)(bits >> spare));
  } else if (letter == 'c') {
    text_printf(text, format, (int)take(arguments, 4));
  } else if (letter == 'p') {
    text_printf(text, "0x%llx", (unsigned long long)take(arguments, 8));
  } else if (letter == 's') {
    uint64_t address = take(arguments, 8);
    text_printf(text, format,
                address ? printing_string(arguments->step, arguments->lane, text->arena, address)
                        : "(null)");
  } else {
    text_printf(text, format, f64_of(take(arguments, 8)));
  }
}

// `start` is at a percent sign. Returns what follows the directive.
static const char *print_directive(PrintArguments *arguments, Text *text, const char *start) {
  Text directive = {.arena = text->arena};
  size_t flags = 1 + strspn(start + 1, "-+ #0");
  text_append_bytes(&directive, start, flags);
  const char *format = take_count(arguments, start + flags, &directive);
  if (*format == '.') {
    text_append(&directive, ".");
    format = take_count(arguments, format + 1, &directive);
  }
  size_t marks = strspn(format, "hlzjt");
  int size = !marks ? 4 : *format != 'h' ? 8 : marks > 1 ? 1 : 2;
  // A kernel's long is the host's, which on Windows has 4 bytes.
  if (marks == 1 && *format == 'l' && strchr("diouxX", format[1])) size = sizeof(long);
  char letter = format[marks];
  if (letter && strchr("diouxXcpsfFeEgGaA", letter))
    convert_argument(arguments, text, &directive, letter, size);
  else if (letter == '%')
    text_append(text, "%");
  else
    text_append_bytes(text, start, (size_t)(format - start) + marks + (letter != 0));
  return format + marks + (letter != 0);
}

int printing_format(const WarpStep *step, uint32_t lane, Text *text) {
  const char *format =
      printing_string(step, lane, text->arena, step_operand(step, 0)->values[lane]);
  PrintArguments arguments = {step, lane, step_operand(step, 1)->values[lane], 0};
  while (*format) {
    size_t plain = strcspn(format, "%");
    text_append_bytes(text, format, plain);
    format += plain;
    if (*format) format = print_directive(&arguments, text, format);
  }
  return arguments.taken;
}
