// What a kernel is written with. Everything is in the namespace of the instruction set being compiled.
#pragma once

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <type_traits>
#include <utility>

#include "call.h"

#ifdef __clang__
// Truths are joined with & and | on purpose: a branch would keep a loop from vectorising.
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"
#pragma clang diagnostic ignored "-Wbitwise-conditional-parentheses"
// Clang's own hint, assume_safety, would also let it add floats in another order.
#define INDEPENDENT_ITERATIONS
#else
// Says that no turn of the next loop reads what another writes.
#define INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#endif

namespace ISA {

inline void expect(bool holds, const char* expectation) {
  if (!holds) failKernel(expectation);
}

template <typename T>
T least(T a, T b) {
  return b < a ? b : a;
}

template <typename T>
T greatest(T a, T b) {
  return a < b ? b : a;
}

template <typename T>
T clamp(T value, T low, T high) {
  return least(greatest(value, low), high);
}

// Invalid pixels are NaN, the one value that differs from itself.
inline bool isValid(float value) { return value == value; }

inline bool allZero(const uint8_t* bytes, size_t count) {
  uint8_t bits = 0;
  for (size_t i = 0; i < count; i++) bits |= bytes[i];
  return bits == 0;
}

// The sanitizers miss an overrun within V8's own memory, or within a buffer that several arrays share.
inline size_t checked(size_t index, [[maybe_unused]] size_t size) {
#ifdef CHECK_BOUNDS
  // Not an exception, which would pass for a refusal of the arguments.
  if (index >= size) __builtin_trap();
#endif
  return index;
}

// A typed array that JavaScript owns.
template <typename T>
struct Span {
  T* data;
  size_t size;
  T& operator[](size_t index) const { return data[checked(index, size)]; }
};

template <typename T>
void expectGrid(Span<T> cells, int width, int height) {
  expect(width > 0 && height > 0 && cells.size == size_t(width) * height, "width x height values");
}

// Zeroed working memory that lasts for one call.
template <typename T>
struct Scratch {
  T* const data;
  explicit Scratch(size_t size) : data(static_cast<T*>(calloc(size + 1, sizeof(T)))) {
    expect(data != nullptr, "enough free memory");
  }
  Scratch(const Scratch&) = delete;
  ~Scratch() { free(data); }
  T& operator[](size_t index) const { return data[index]; }
};

template <typename T>
constexpr ArgumentKind kindOf() {
  if constexpr (std::is_same_v<T, int8_t>) return ArgumentKind::i8;
  if constexpr (std::is_same_v<T, uint8_t>) return ArgumentKind::u8;
  if constexpr (std::is_same_v<T, int16_t>) return ArgumentKind::i16;
  if constexpr (std::is_same_v<T, uint16_t>) return ArgumentKind::u16;
  if constexpr (std::is_same_v<T, int32_t>) return ArgumentKind::i32;
  if constexpr (std::is_same_v<T, uint32_t>) return ArgumentKind::u32;
  if constexpr (std::is_same_v<T, float>) return ArgumentKind::f32;
  return ArgumentKind::f64;
}

template <typename T>
struct Parameter {
  static T from(const Argument& argument) {
    expect(argument.kind == ArgumentKind::number, "a number");
    if constexpr (std::is_integral_v<T>) {
      expect(fabs(argument.number) <= UINT32_MAX, "a 32-bit integer");
      return static_cast<T>(static_cast<int64_t>(argument.number));
    }
    return static_cast<T>(argument.number);
  }
};

template <typename T>
struct Parameter<Span<T>> {
  static Span<T> from(const Argument& argument) {
    expect(argument.kind == kindOf<std::remove_const_t<T>>(), "a typed array of the declared type");
    return {static_cast<T*>(argument.data), argument.size};
  }
};

// A JavaScript array of typed arrays of equal length, such as the bands of a raster.
template <typename T>
struct Planes {
  const Argument* items;
  size_t count;
  size_t size;
  T* operator[](size_t plane) const { return static_cast<T*>(items[checked(plane, count)].data); }
};

template <typename T>
struct Parameter<Planes<T>> {
  static Planes<T> from(const Argument& argument) {
    expect(argument.kind == ArgumentKind::list && argument.size > 0, "an array of typed arrays");
    const auto* items = static_cast<const Argument*>(argument.data);
    for (size_t i = 0; i < argument.size; i++) {
      expect(Parameter<Span<T>>::from(items[i]).size == items[0].size, "planes of one length");
    }
    return {items, argument.size, items[0].size};
  }
};

// Checks and converts JavaScript's arguments to the parameters that `kernel` declares.
template <auto kernel>
struct Adapter;

template <typename Result, typename... Parameters, Result (*kernel)(Parameters...)>
struct Adapter<kernel> {
  static double call(const Argument* arguments, size_t count) {
    expect(count == sizeof...(Parameters), "the declared number of arguments");
    return spread(arguments, std::index_sequence_for<Parameters...>{});
  }

  template <size_t... index>
  static double spread(const Argument* arguments, std::index_sequence<index...>) {
    if constexpr (std::is_void_v<Result>) {
      kernel(Parameter<Parameters>::from(arguments[index])...);
      return 0;
    } else {
      return kernel(Parameter<Parameters>::from(arguments[index])...);
    }
  }
};

}  // namespace ISA

#define KERNEL(name) \
  Kernel { #name, &Adapter<&name>::call }

// Ends a family's file. The table is constant, so no AVX code runs before the processor is checked.
#define KERNEL_FAMILY(family, ...)                    \
  constexpr Kernel family##Kernels[] = {__VA_ARGS__}; \
  extern const KernelFamily family = {#family, family##Kernels, sizeof(family##Kernels) / sizeof(Kernel)}
