#include "input/literal.h"

#include <string.h>

static const char *skip_sign(const char *at, const char *end) {
  return at + (at < end && (*at == '+' || *at == '-'));
}

static const char *skip_digits(const char *at, const char *end) {
  while (at < end && is_digit(*at)) at++;
  return at;
}

bool literal_read_plain(Span span, Literal *literal) {
  size_t length = span_length(span);
  const char *digits = skip_sign(span.begin, span.end), *at = skip_digits(digits, span.end);
  bool has_point = at < span.end && *at == '.';
  if (has_point) at = skip_digits(at + 1, span.end);
  if (at - digits == has_point || length >= sizeof literal->text) return false;
  if (at < span.end && (*at == 'e' || *at == 'E')) {
    const char *exponent = skip_sign(at + 1, span.end);
    at = skip_digits(exponent, span.end);
    if (at == exponent) return false;
  }
  if (at != span.end) return false;
  *literal = (Literal){.has_point = has_point};
  memcpy(literal->text, span.begin, length);
  return true;
}

// Where digits in threes end, as in "1,234,567"; `digits` itself if there are none.
static const char *skip_groups(const char *digits, const char *end) {
  const char *lead = skip_digits(digits, end), *at = lead;
  if (lead == digits || lead - digits > 3 || *digits == '0' || lead == end) return digits;
  if (!strchr(",.' ", *lead) && *lead != NO_BREAK_SPACE) return digits;
  while (at < end && *at == *lead && skip_digits(at + 1, end) - at == 4) at += 4;
  return at == lead ? digits : at;
}

bool literal_read_local(Span span, bool prefer_decimal, Literal *literal) {
  char plain[sizeof literal->text];
  if (span_length(span) >= sizeof plain) return false;
  const char *digits = skip_sign(span.begin, span.end), *lead = skip_digits(digits, span.end);
  const char *groups_end = skip_groups(digits, span.end);
  bool one_group = groups_end - lead == 4 && (*lead == ',' || *lead == '.');
  bool ambiguous = one_group && groups_end == span.end;
  bool has_exponent = one_group && !ambiguous && is_letter(*groups_end);
  if (has_exponent || (ambiguous && prefer_decimal)) groups_end = digits;
  bool grouped = groups_end != digits;
  if (grouped && groups_end < span.end && *groups_end == *lead) return false;

  char *to = plain;
  bool decimal_comma = false;
  for (const char *at = span.begin; at < span.end; at++) {
    if (at >= digits && at < groups_end && !is_digit(*at)) continue;
    if (*at == ',' && (at + 1 == span.end || !is_digit(at[1]))) return false;
    decimal_comma |= *at == ',';
    *to++ = *at == ',' ? '.' : *at;
  }
  if (!literal_read_plain((Span){plain, to}, literal)) return false;
  literal->grouped = grouped;
  literal->decimal_comma = decimal_comma;
  literal->ambiguous = ambiguous;
  return true;
}

bool literal_is_not_finite(Span span) {
  span.begin = skip_sign(span.begin, span.end);
  return span_is(span, "nan") || span_is(span, "inf") || span_is(span, "infinity");
}
