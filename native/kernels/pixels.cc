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

template <int channels>
void halveRow(const uint8_t* upper, const uint8_t* lower, size_t pairs, float* __restrict out) {
  for (size_t x = 0; x < pairs; x++) {
    const size_t left = 2 * channels * x, right = left + channels;
    out[x] = 0.25f * (upper[left] + upper[right] + lower[left] + lower[right]);
  }
}

// As `halve`, for one channel of interleaved bytes, and for the rows of the result from `top` on.
void halveBytes(Span<const uint8_t> bytes, int width, int height, int channels, int channel, int top,
                Span<float> out) {
  expect(width > 0 && height > 0 && (channels == 1 || channels == 3) && channel >= 0 && channel < channels,
         "a channel of a grey or colour picture");
  expect(bytes.size == size_t(width) * height * channels, "width x height pixels");
  const size_t halfWidth = (width + 1) / 2, rows = out.size / halfWidth, stride = size_t(width) * channels;
  expect(top >= 0 && out.size % halfWidth == 0 && top + rows <= size_t(height + 1) / 2, "whole rows");
  for (size_t y = top; y < top + rows; y++) {
    const uint8_t* upper = &bytes[2 * y * stride + channel];
    const uint8_t* lower = 2 * y + 1 < size_t(height) ? upper + stride : upper;
    float* row = &out[(y - top) * halfWidth];
    (channels == 1 ? halveRow<1> : halveRow<3>)(upper, lower, width / 2, row);
    if (width % 2) row[halfWidth - 1] = 0.5f * (upper[stride - channels] + lower[stride - channels]);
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

KERNEL_FAMILY(pixels, KERNEL(grey), KERNEL(halve), KERNEL(halveBytes), KERNEL(keepLargest));

}  // namespace ISA
