// What a neural network needs beyond matrix products. A batch is a plane for each unit.
#include "kernel.h"

namespace ISA {
namespace {

constexpr size_t kSumLanes = 16;

// In place: the rectifier max(v, 0), or else a symmetrical sigmoid, the [3/2] Padé form of tanh.
void activate(Planes<float> units, bool rectify) {
  for (size_t unit = 0; unit < units.count; unit++) {
    float* values = units[unit];
    for (size_t i = 0; i < units.size; i++) {
      const float v = clamp(values[i], -3.0f, 3.0f);
      values[i] = rectify ? greatest(values[i], 0.0f) : v * (27 + v * v) / (27 + 9 * v * v);
    }
  }
}

// Multiplies errors by the activation's slope, which follows from its output.
void applySlope(Planes<const float> outputs, bool rectified, Planes<float> errors) {
  expect(outputs.count == errors.count && outputs.size == errors.size, "an error for each output");
  for (size_t unit = 0; unit < outputs.count; unit++) {
    const float* y = outputs[unit];
    float* error = errors[unit];
    for (size_t i = 0; i < outputs.size; i++) error[i] *= rectified ? float(y[i] > 0) : 1 - y[i] * y[i];
  }
}

// gradient[row][column] = Σ errors[row] · inputs[column]
void weightGradient(Planes<const float> errors, Planes<const float> inputs, Span<double> gradient) {
  expect(errors.size == inputs.size && gradient.size == errors.count * inputs.count,
         "a weight for each pair");
  const size_t whole = inputs.size - inputs.size % kSumLanes;
  for (size_t weight = 0; weight < gradient.size; weight++) {
    const float *a = errors[weight / inputs.count], *b = inputs[weight % inputs.count];
    float lanes[kSumLanes] = {};
    for (size_t i = 0; i < whole; i += kSumLanes) {
#pragma GCC unroll 1
      for (size_t lane = 0; lane < kSumLanes; lane++) lanes[lane] += a[i + lane] * b[i + lane];
    }
    double sum = 0;
    for (size_t i = whole; i < inputs.size; i++) sum += a[i] * b[i];
    for (float lane : lanes) sum += lane;
    gradient[weight] = sum;
  }
}

void multiply(Span<const float> a, Span<const float> b, Span<float> out) {
  expect(a.size == out.size && b.size == out.size, "planes of one length");
  for (size_t i = 0; i < out.size; i++) out[i] = a[i] * b[i];
}

}  // namespace

KERNEL_FAMILY(network, KERNEL(activate), KERNEL(applySlope), KERNEL(weightGradient), KERNEL(multiply));

}  // namespace ISA
