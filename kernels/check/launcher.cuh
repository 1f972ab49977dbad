// Follows a user's file when one of its host functions
// is checked. Only device code has its types in the
// PTX, so the check adds an empty kernel with the
// function's parameters, made from these.
#include <string.h>
#include <type_traits>

namespace upsweep {

template <class... Types>
struct List {};

template <class Result, class... Parameters>
List<Result, Parameters...> types_of(
    Result (*)(Parameters...));

// Position 0 is the result.
template <int position, class Types>
struct At;

template <class First, class... Rest>
struct At<0, List<First, Rest...>> {
  typedef typename std::remove_reference<First>::type
      *Pointer;
  // A kernel cannot take every type. The check refuses
  // this one.
  typedef typename std::conditional<
      std::is_arithmetic<First>::value ||
          std::is_pointer<First>::value,
      First, void **>::type Plain;
};

template <int position, class First, class... Rest>
struct At<position, List<First, Rest...>>
    : At<position - 1, List<Rest...>> {};

// `call(), Slot{place}` keeps a number that is
// returned, and compiles for void too.
struct Slot {
  void *place;
};

template <class Result>
void operator,(const Result &result, Slot slot) {
  if (std::is_arithmetic<Result>::value &&
      sizeof result <= sizeof(double))
    memcpy(slot.place, &result, sizeof result);
}

}  // namespace upsweep
