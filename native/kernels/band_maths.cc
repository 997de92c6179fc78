// Runs a band-maths program, a chunk of pixels at a time, on a stack of chunks.
#include "kernel.h"

namespace ISA {
namespace {

constexpr size_t kChunk = 512;

// In the order of OPERATIONS in kernels/band-maths.ts.
// clang-format off
enum Operation {
  kBand, kConstant,
  kNegate, kNot, kAbs, kSqrt, kLog, kExp,
  kAdd, kSubtract, kMultiply, kDivide, kPower, kMin, kMax, kLess, kLessOrEqual, kEqual, kAnd, kOr,
  kChoose
};
// clang-format on

// Infinities, as from a zero denominator, are no data.
float finite(float value) { return fabsf(value) < INFINITY ? value : NAN; }

// A truth value, or no data where an operand is.
float truth(bool holds, float a, float b) { return isValid(a) & isValid(b) ? float(holds) : NAN; }

void applyUnary(int operation, float* a, size_t length) {
  const auto each = [&](auto function) {
    for (size_t i = 0; i < length; i++) a[i] = function(a[i]);
  };
  if (operation == kNegate) each([](float x) { return -x; });
  if (operation == kNot) each([](float x) { return truth(x == 0, x, x); });
  if (operation == kAbs) each([](float x) { return fabsf(x); });
  if (operation == kSqrt) each([](float x) { return sqrtf(x); });
  if (operation == kLog) each([](float x) { return finite(logf(x)); });
  if (operation == kExp) each([](float x) { return finite(expf(x)); });
}

void applyBinary(int operation, float* __restrict a, const float* b, size_t length) {
  const auto each = [&](auto function) {
    for (size_t i = 0; i < length; i++) a[i] = function(a[i], b[i]);
  };
  if (operation == kAdd) each([](float x, float y) { return finite(x + y); });
  if (operation == kSubtract) each([](float x, float y) { return finite(x - y); });
  if (operation == kMultiply) each([](float x, float y) { return finite(x * y); });
  if (operation == kDivide) each([](float x, float y) { return finite(x / y); });
  if (operation == kPower) each([](float x, float y) { return finite(powf(x, y)) + 0 * x + 0 * y; });
  if (operation == kMin) each([](float x, float y) { return least(x, y) + 0 * y; });
  if (operation == kMax) each([](float x, float y) { return greatest(x, y) + 0 * y; });
  if (operation == kLess) each([](float x, float y) { return truth(x < y, x, y); });
  if (operation == kLessOrEqual) each([](float x, float y) { return truth(x <= y, x, y); });
  if (operation == kEqual) each([](float x, float y) { return truth(x == y, x, y); });
  if (operation == kAnd) each([](float x, float y) { return truth((x != 0) & (y != 0), x, y); });
  if (operation == kOr) each([](float x, float y) { return truth((x != 0) | (y != 0), x, y); });
}

// `program` is pairs of an operation and its argument: a plane's position, a constant, or nothing.
void evaluate(Planes<const float> planes, Span<const float> program, Span<float> out) {
  expect(planes.size == out.size && program.size % 2 == 0,
         "an output for each pixel, and whole instructions");
  Scratch<float> stack((program.size / 2 + 1) * kChunk);
  for (size_t start = 0; start < out.size; start += kChunk) {
    const size_t length = least(kChunk, out.size - start);
    float* top = stack.data;
    for (size_t step = 0; step < program.size; step += 2) {
      expect(program[step] >= kBand && program[step] <= kChoose, "a known operation");
      const int operation = program[step];
      const float argument = program[step + 1];
      const int operands = operation == kChoose ? 3 : operation >= kAdd ? 2 : operation >= kNegate ? 1 : 0;
      expect(top >= stack.data + operands * kChunk, "operands on the stack");
      top += (1 - operands) * ptrdiff_t(kChunk);
      if (operation == kBand) {
        expect(argument >= 0 && argument < planes.count, "a plane's position");
        memcpy(top, planes[size_t(argument)] + start, length * sizeof(float));
      }
      for (size_t i = 0; operation == kConstant && i < length; i++) top[i] = argument;
      if (operands == 1) applyUnary(operation, top, length);
      if (operands == 2) applyBinary(operation, top, top + kChunk, length);
      for (size_t i = 0; operands == 3 && i < length; i++) {
        top[i] = (top[i] != 0 ? top[kChunk + i] : top[2 * kChunk + i]) + 0 * top[i];
      }
    }
    memcpy(&out[start], top, length * sizeof(float));
  }
}

}  // namespace

KERNEL_FAMILY(band_maths, KERNEL(evaluate));

}  // namespace ISA
