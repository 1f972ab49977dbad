// Makes a KernelEntry of a kernel, from its type.
#pragma once

#include <type_traits>
#include <utility>

#include "record.h"
#include "traced.cuh"

namespace RECORDER_NAMESPACE {

template <class Parameter>
constexpr char parameter_letter() {
  static_assert(std::is_same<Parameter, int>::value || std::is_same<Parameter, T *>::value ||
                    std::is_same<Parameter, const T *>::value,
                "a kernel takes buffers and ints");
  return std::is_same<Parameter, int>::value   ? 'i'
         : std::is_same<Parameter, T *>::value ? 'w'
                                               : 'r';
}

template <class Function>
struct Signature;

template <class... Parameters>
struct Signature<void(Parameters...)> {
  static_assert(sizeof...(Parameters) <= MAX_KERNEL_ARGUMENTS, "too many parameters");
  static constexpr char letters[] = {parameter_letter<Parameters>()..., '\0'};

  template <void (*kernel)(Parameters...), size_t... positions>
  static void unpack(void *const *values, std::index_sequence<positions...>) {
    kernel(*static_cast<Parameters *>(values[positions])...);
  }

  template <void (*kernel)(Parameters...)>
  static void call(void *const *values) {
    unpack<kernel>(values, std::index_sequence_for<Parameters...>());
  }
};

}  // namespace RECORDER_NAMESPACE

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a qualified name.
#define KERNEL_SIGNATURE(kernel) RECORDER_NAMESPACE::Signature<decltype(RECORDER_NAMESPACE::kernel)>
#define KERNEL_ENTRY(name, path, kernel)                           \
  {                                                                \
    name, path, KERNEL_SIGNATURE(kernel)::letters,                 \
        KERNEL_SIGNATURE(kernel)::call<RECORDER_NAMESPACE::kernel> \
  }
// NOLINTEND(bugprone-macro-parentheses)
