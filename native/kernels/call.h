// The plain data that passes between binding.cc and the kernels. It holds no inline code, since code
// shared between instruction sets could put AVX instructions into the baseline.
#pragma once

#include <stddef.h>

enum class ArgumentKind { number, list, i8, u8, i16, u16, i32, u32, f32, f64 };

// A number, a typed array, or a list of arguments.
struct Argument {
  ArgumentKind kind;
  double number;
  void* data;
  size_t size;
};

struct Kernel {
  const char* name;
  double (*call)(const Argument* arguments, size_t count);
};

struct KernelFamily {
  const char* name;
  const Kernel* kernels;
  size_t count;
};

// Raises a JavaScript error: "<kernel>: expected <expectation>".
[[noreturn]] void failKernel(const char* expectation);
