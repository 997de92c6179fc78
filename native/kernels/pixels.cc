// Per-pixel arithmetic on planes.
#include "kernel.h"

namespace ISA {
namespace {

// grey = (299 R + 587 G + 114 B + 500) div 1000, for whole-numbered channels.
void grey(Planes<const float> rgb, Span<float> out) {
  expect(rgb.count == 3 && rgb.size == out.size, "three channels of the output's length");
  const float *red = rgb[0], *green = rgb[1], *blue = rgb[2];
  for (size_t i = 0; i < out.size; i++) {
    out[i] = floor((299.0 * red[i] + 587.0 * green[i] + 114.0 * blue[i] + 500) / 1000);
  }
}

// Each output pixel is the mean of the valid pixels in a 2 x 2 square.
void halve(Span<const float> values, int width, int height, Span<float> out) {
  expectGrid(values, width, height);
  const int halfWidth = (width + 1) / 2, halfHeight = (height + 1) / 2;
  expectGrid(out, halfWidth, halfHeight);
  const auto mean = [](float a, float b, float c, float d) {
    const auto orZero = [](float value) { return isValid(value) ? value : 0.0f; };
    const float count = isValid(a) + isValid(b) + isValid(c) + isValid(d);
    return (orZero(a) + orZero(b) + orZero(c) + orZero(d)) / count;
  };
  for (int y = 0; y < halfHeight; y++) {
    const float* upper = &values[size_t(2 * y) * width];
    const float* lower = 2 * y + 1 < height ? upper + width : upper;
    float* row = &out[size_t(y) * halfWidth];
    for (size_t x = 0; x < size_t(width / 2); x++) {
      row[x] = mean(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
    }
    if (width % 2) row[halfWidth - 1] = mean(upper[width - 1], NAN, lower[width - 1], NAN);
  }
}

// A running arg max: where a valid value beats `largest`, or that is invalid, it and `label` are kept.
void keepLargest(Span<const float> values, float label, Span<float> labels, Span<float> largest) {
  expect(values.size == labels.size && values.size == largest.size, "planes of one length");
  for (size_t i = 0; i < values.size; i++) {
    const bool wins = isValid(values[i]) & !(values[i] <= largest[i]);
    labels[i] = wins ? label : labels[i];
    largest[i] = wins ? values[i] : largest[i];
  }
}

}  // namespace

KERNEL_FAMILY(pixels, KERNEL(grey), KERNEL(halve), KERNEL(keepLargest));

}  // namespace ISA
