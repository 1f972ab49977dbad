#include <math.h>

#include "support/testing.h"
#include "trace/value.h"

#define assert_text(value, expected) assert_string_equal(value_text(value).text, expected)

static void integers_are_printed_exactly(void **state) {
  (void)state;
  assert_text(value_of_bits(VALUE_I8, 0x180), "-128");
  assert_text(value_of_bits(VALUE_U8, 0x1FF), "255");
  assert_text(value_of_bits(VALUE_I16, UINT64_MAX), "-1");
  assert_text(value_of_bits(VALUE_U32, UINT64_MAX), "4294967295");
  assert_text(value_i32(INT32_MIN), "-2147483648");
  assert_text(value_of_bits(VALUE_I64, 1ULL << 63), "-9223372036854775808");
  assert_text(value_of_bits(VALUE_U64, UINT64_MAX), "18446744073709551615");
}

static void floats_are_printed_in_their_shortest_form(void **state) {
  (void)state;
  for (ValueType type = VALUE_I32; type < VALUE_TYPE_COUNT; type++) {
    assert_text(value_of_number(type, 100), "100");
    if (!value_type_is_float(type)) continue;
    assert_text(value_of_number(type, -0.1), "-0.1");
    assert_text(value_of_number(type, -INFINITY), "-inf");
    assert_text(value_of_number(type, NAN), "nan");
  }
  assert_text(value_of_number(VALUE_F64, 0.1 + 0.2), "0.30000000000000004");
  assert_text(value_of_number(VALUE_F64, -2.2250738585072014e-308), "-2.2250738585072014e-308");
}

static void short_floats_round_to_even(void **state) {
  (void)state;
  assert_int_equal(value_of_number(VALUE_F16, 1).bits, 0x3C00);
  assert_int_equal(value_of_number(VALUE_BF16, -2).bits, 0xC000);
  assert_int_equal(value_of_number(VALUE_F16, ldexp(1, -24)).bits, 1);
  assert_int_equal(value_of_number(VALUE_F16, ldexp(1, -25)).bits, 0);
  assert_text(value_of_number(VALUE_F16, 2049), "2048");
  assert_text(value_of_number(VALUE_F16, 2051), "2052");
  assert_text(value_of_number(VALUE_F16, 65519), "65504");
  assert_text(value_of_number(VALUE_F16, 65520), "inf");
  for (ValueType type = VALUE_F16; type <= VALUE_BF16; type++)
    for (uint64_t bits = 0; bits <= 0xFFFF; bits++) {
      double number = value_number(value_of_bits(type, bits));
      if (!isnan(number)) assert_int_equal(value_of_number(type, number).bits, bits);
    }
}

static void integers_are_held_to_their_range(void **state) {
  (void)state;
  assert_text(value_of_number(VALUE_I8, 1e9), "127");
  assert_text(value_of_number(VALUE_I8, -2.9), "-2");
  assert_text(value_of_number(VALUE_U16, -1), "0");
  assert_text(value_of_number(VALUE_I32, NAN), "0");
  assert_text(value_of_number(VALUE_I64, -1e30), "-9223372036854775808");
  assert_text(value_of_number(VALUE_U64, 1e30), "18446744073709551615");
}

static void equality_is_of_numbers(void **state) {
  (void)state;
  assert_true(value_equal(value_of_bits(VALUE_I8, 0xFF), value_i32(-1)));
  assert_true(value_equal(value_of_number(VALUE_F16, 3), value_i32(3)));
  assert_false(value_equal(value_of_bits(VALUE_U32, UINT32_MAX), value_i32(-1)));
  assert_false(value_equal(value_of_bits(VALUE_I64, 1ULL << 60),
                           value_of_bits(VALUE_I64, (1ULL << 60) + 1)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(integers_are_printed_exactly),
      cmocka_unit_test(floats_are_printed_in_their_shortest_form),
      cmocka_unit_test(short_floats_round_to_even),
      cmocka_unit_test(integers_are_held_to_their_range),
      cmocka_unit_test(equality_is_of_numbers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
