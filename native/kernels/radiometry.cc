// A camera's counts as radiance, and fills as no-data. Each works in place.
#include "kernel.h"

namespace ISA {
namespace {

// value = max(count − black, 0) · gain of its row.
void scaleRows(Span<float> values, int width, float black, Span<const float> gains) {
  expectGrid(values, width, gains.size);
  for (size_t y = 0; y < gains.size; y++) {
    float* row = &values[y * width];
    const float gain = gains[y];
    for (int x = 0; x < width; x++) row[x] = greatest(row[x] - black, 0.0f) * gain;
  }
}

// Horner's rule along a row, with `terms` from the constant up.
void evaluate(const float* places, size_t count, const float* terms, size_t termCount, float* out) {
  for (size_t x = 0; x < count; x++) out[x] = terms[termCount - 1];
  for (size_t power = termCount - 1; power-- > 0;) {
    const float term = terms[power];
    for (size_t x = 0; x < count; x++) out[x] = out[x] * places[x] + term;
  }
}

// Divides or multiplies by a polynomial in the radius. `xs` and `ys` count from the lens's centre.
void correctRadially(Span<float> values, Span<const float> xs, Span<const float> ys, Span<const float> terms,
                     int divides) {
  expectGrid(values, xs.size, ys.size);
  expect(terms.size > 0, "a term");
  Scratch<float> radii(xs.size), factors(xs.size);
  for (size_t y = 0; y < ys.size; y++) {
    float* row = &values[y * xs.size];
    const float down = ys[y] * ys[y];
    for (size_t x = 0; x < xs.size; x++) radii[x] = sqrtf(xs[x] * xs[x] + down);
    evaluate(radii.data, xs.size, terms.data, terms.size, factors.data);
    for (size_t x = 0; x < xs.size; x++) row[x] = divides ? row[x] / factors[x] : row[x] * factors[x];
  }
}

// Divides each row by its own polynomial in x. `terms` holds as many for every row.
void divideRows(Span<float> values, Span<const float> xs, Span<const float> terms, int termCount) {
  expect(termCount > 0 && terms.size % termCount == 0, "as many terms for every row");
  const size_t height = terms.size / termCount;
  expectGrid(values, xs.size, height);
  Scratch<float> factors(xs.size);
  for (size_t y = 0; y < height; y++) {
    float* row = &values[y * xs.size];
    evaluate(xs.data, xs.size, &terms[y * termCount], termCount, factors.data);
    for (size_t x = 0; x < xs.size; x++) row[x] /= factors[x];
  }
}

// Sets `coverage` to 1 wherever a value is not the fill. The mean of the largest floats is infinite, and is fill.
void markData(Span<const float> values, float fill, float tolerance, Span<float> coverage) {
  expect(values.size == coverage.size, "planes of one length");
  for (size_t i = 0; i < values.size; i++) {
    const bool isFill = (fabsf(values[i] - fill) <= tolerance) | (fabsf(values[i]) == INFINITY);
    coverage[i] = isFill ? coverage[i] : 1;
  }
}

}  // namespace

KERNEL_FAMILY(radiometry, KERNEL(scaleRows), KERNEL(correctRadially), KERNEL(divideRows), KERNEL(markData));

}  // namespace ISA
