// Whitening and projections of pixels that have a value in each of several planes.
#pragma once

#include "rows.h"

namespace ISA {

// What is left of a variable's variance below this share is rounding: it is constant, or repeats others.
constexpr double kDependent = 1e-9;

// The lower triangular W with W Σ Wᵀ = I, by Cholesky. A dependent variable gets a row of zeros.
inline void whitening(Span<const double> covariance, int size, Span<double> w) {
  expectGrid(covariance, size, size);
  expectGrid(w, size, size);
  memset(w.data, 0, w.size * sizeof(double));
  for (size_t i = 0; i < size_t(size); i++) {
    double* row = &w[i * size];
    double variance = covariance[i * size + i];
    row[i] = 1;
    for (size_t j = 0; j < i; j++) {
      double shared = 0;
      for (size_t k = 0; k <= j; k++) shared += w[j * size + k] * covariance[i * size + k];
      for (size_t k = 0; k <= j; k++) row[k] -= shared * w[j * size + k];
      variance -= shared * shared;
    }
    const double gain = variance > kDependent * covariance[i * size + i] ? 1 / sqrt(variance) : 0;
    for (size_t k = 0; k <= i; k++) row[k] *= gain;
  }
}

// Pixels that are projected together, in registers.
constexpr int kParts = 4;
constexpr size_t kProjected = kParts * FLOAT_LANES;

// Calls use(start, length, rowOf) for each run of pixels, where rowOf(row, sums) gives that row of
// matrix · (x − origin).
template <typename Use>
void forEachProjection(Planes<const float> planes, Span<const double> origin, Span<const double> matrix,
                       Use use) {
  expect(origin.size == planes.count && matrix.size % planes.count == 0, "a column for each plane");
  Scratch<float> centred(planes.count * kProjected), weights(matrix.size);
  for (size_t i = 0; i < matrix.size; i++) weights[i] = matrix[i];
  for (size_t start = 0; start < planes.size; start += kProjected) {
    const size_t length = least(kProjected, planes.size - start);
    Floats zeroOrInvalid[kParts] = {};
    for (size_t plane = 0; plane < planes.count; plane++) {
      float* const row = &centred[plane * kProjected];
      const float* values = planes[plane] + start;
      if (length < kProjected) values = static_cast<float*>(memcpy(row, values, length * sizeof(float)));
      // In two parts, since a float alone would round a mean near 30,000 by more than thermal noise.
      const float coarse = origin[plane], fine = origin[plane] - coarse;
      for (int part = 0; part < kParts; part++) {
        const Floats value = loadFloats(values + part * FLOAT_LANES), moved = value - coarse - fine;
        memcpy(row + part * FLOAT_LANES, &moved, sizeof moved);
        zeroOrInvalid[part] += 0 * value;
      }
    }
    use(start, length, [&](size_t row, Floats(&sums)[kParts]) {
      for (int part = 0; part < kParts; part++) sums[part] = zeroOrInvalid[part];
      for (size_t plane = 0; plane < planes.count; plane++) {
        const float weight = weights[row * planes.count + plane];
        if (weight == 0) continue;
        for (int part = 0; part < kParts; part++)
          sums[part] += weight * loadFloats(&centred[plane * kProjected + part * FLOAT_LANES]);
      }
    });
  }
}

inline void storeRun(const Floats (&values)[kParts], size_t length, float* out) {
  Floats copy[kParts];
  for (int part = 0; part < kParts; part++) {
    if (length == kProjected)
      memcpy(out + part * FLOAT_LANES, &values[part], sizeof(Floats));
    else
      copy[part] = values[part];
  }
  if (length < kProjected) memcpy(out, copy, length * sizeof(float));
}

// out = |matrix · (x − origin)|². With a whitening matrix, that is the squared Mahalanobis distance.
inline void squaredNorms(Planes<const float> planes, Span<const double> origin, Span<const double> matrix,
                         Span<float> out) {
  expect(out.size == planes.size, "an output for each pixel");
  const size_t rows = matrix.size / planes.count;
  forEachProjection(planes, origin, matrix, [&](size_t start, size_t length, auto rowOf) {
    Floats squares[kParts] = {}, sums[kParts];
    for (size_t row = 0; row < rows; row++) {
      rowOf(row, sums);
      for (int part = 0; part < kParts; part++) squares[part] += sums[part] * sums[part];
    }
    storeRun(squares, length, &out[start]);
  });
}

}  // namespace ISA
