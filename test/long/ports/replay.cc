// `replay FAMILY KERNEL` runs the calls on its standard input, and writes what each gave: the result, or the
// refusal as bytes, and then the arguments as the kernel left them. calls.cjs describes the format.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/call.h"

namespace ISA {
extern const KernelFamily KERNEL_FAMILIES;
const KernelFamily families[] = {KERNEL_FAMILIES};
}  // namespace ISA

void failKernel(const char* expectation) { throw expectation; }

namespace {

// By ArgumentKind.
constexpr size_t kItemBytes[] = {0, sizeof(Argument), 1, 1, 2, 2, 4, 4, 4, 8};
constexpr size_t kAlignment = 64;

struct Header {
  uint32_t kind, size;
  double number;
};

bool readArgument(Argument& argument) {
  Header header;
  if (fread(&header, sizeof header, 1, stdin) != 1) return false;
  const size_t bytes = header.size * kItemBytes[header.kind];
  void* data = aligned_alloc(kAlignment, (bytes / kAlignment + 1) * kAlignment);
  argument = {ArgumentKind(header.kind), header.number, data, header.size};
  if (argument.kind != ArgumentKind::list) return fread(data, 1, bytes, stdin) == bytes;
  for (size_t i = 0; i < argument.size; i++) {
    if (!readArgument(static_cast<Argument*>(data)[i])) return false;
  }
  return true;
}

void writeAndFree(const Argument& argument) {
  const Header header = {uint32_t(argument.kind), uint32_t(argument.size), argument.number};
  fwrite(&header, sizeof header, 1, stdout);
  if (argument.kind == ArgumentKind::list) {
    for (size_t i = 0; i < argument.size; i++) writeAndFree(static_cast<Argument*>(argument.data)[i]);
  } else if (argument.size > 0) {
    fwrite(argument.data, kItemBytes[header.kind], argument.size, stdout);
  }
  free(argument.data);
}

void replay(const Kernel& kernel) {
  for (Argument call; readArgument(call); writeAndFree(call)) {
    try {
      const double result = kernel.call(static_cast<Argument*>(call.data), call.size);
      writeAndFree({ArgumentKind::number, result, nullptr, 0});
    } catch (const char* expectation) {
      writeAndFree({ArgumentKind::u8, 0, strdup(expectation), strlen(expectation)});
    }
  }
}

}  // namespace

int main(int, char** words) {
  for (const KernelFamily& family : ISA::families) {
    for (size_t i = 0; i < family.count; i++) {
      if (strcmp(family.name, words[1]) || strcmp(family.kernels[i].name, words[2])) continue;
      replay(family.kernels[i]);
      return 0;
    }
  }
  return 1;
}
