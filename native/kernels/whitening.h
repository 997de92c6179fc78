// Whitening and projections of pixels that have a value in each of several planes.
#pragma once

#include "rows.h"

namespace ISA {

// Pixels are centred a chunk at a time, which then stays in the first-level cache.
constexpr size_t kChunk = 256;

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

// Calls use(row, start, values, length) with each row of matrix · (x − origin), a chunk at a time.
template <typename Use>
void forEachProjection(Planes<const float> planes, Span<const double> origin, Span<const double> matrix,
                       Use use) {
  expect(origin.size == planes.count && matrix.size % planes.count == 0, "a column for each plane");
  Scratch<float> centred((planes.count + 1) * kChunk);
  float* __restrict zeroOrInvalid = &centred[planes.count * kChunk];
  for (size_t start = 0; start < planes.size; start += kChunk) {
    const size_t length = least(kChunk, planes.size - start);
    memset(zeroOrInvalid, 0, kChunk * sizeof(float));
    for (size_t plane = 0; plane < planes.count; plane++) {
      const float* values = planes[plane] + start;
      float* __restrict row = &centred[plane * kChunk];
      // In two parts, since a float alone would round a mean near 30,000 by more than thermal noise.
      const float coarse = origin[plane], fine = origin[plane] - coarse;
      for (size_t i = 0; i < length; i++) {
        row[i] = values[i] - coarse - fine;
        zeroOrInvalid[i] += 0 * values[i];
      }
    }
    for (size_t row = 0; row < matrix.size / planes.count; row++) {
      float sum[kChunk];
      for (size_t i = 0; i < length; i += 4 * FLOAT_LANES) {
        Floats sums[4];
        memcpy(sums, zeroOrInvalid + i, sizeof sums);
        for (size_t plane = 0; plane < planes.count; plane++) {
          const float weight = matrix[row * planes.count + plane];
          for (int part = 0; weight != 0 && part < 4; part++)
            sums[part] += weight * loadFloats(&centred[plane * kChunk + i + part * FLOAT_LANES]);
        }
        memcpy(sum + i, sums, sizeof sums);
      }
      use(row, start, sum, length);
    }
  }
}

// out = |matrix · (x − origin)|². With a whitening matrix, that is the squared Mahalanobis distance.
inline void squaredNorms(Planes<const float> planes, Span<const double> origin, Span<const double> matrix,
                         Span<float> out) {
  expect(out.size == planes.size, "an output for each pixel");
  forEachProjection(planes, origin, matrix,
                    [&](size_t row, size_t start, const float* values, size_t length) {
                      float* sum = &out[start];
                      if (row == 0) memset(sum, 0, length * sizeof(float));
                      for (size_t i = 0; i < length; i++) sum[i] += values[i] * values[i];
                    });
}

}  // namespace ISA
