// Means, covariances, whitening and projections of pixels that have a value in each of several planes.
#include "whitening.h"

namespace ISA {
namespace {

// Pixels are centred a chunk at a time, which then stays in the first-level cache.
constexpr size_t kChunk = 256;
constexpr size_t kSumLanes = 16;

double dot(const double* a, const double* b) {
  double lanes[kSumLanes] = {};
  for (size_t i = 0; i < kChunk; i += kSumLanes) {
#pragma GCC unroll 1
    for (size_t lane = 0; lane < kSumLanes; lane++) lanes[lane] += a[i + lane] * b[i + lane];
  }
  for (size_t half = kSumLanes / 2; half > 0; half /= 2) {
    for (size_t lane = 0; lane < half; lane++) lanes[lane] += lanes[lane + half];
  }
  return lanes[0];
}

// Adds to the lower triangle of Σ v vᵀ, where v = (1, x − origin), over pixels valid in every plane.
void addProducts(Planes<const float> planes, Span<const double> origin, Span<double> products) {
  const size_t terms = planes.count + 1;
  expect(origin.size == planes.count && products.size == terms * terms, "an origin and a square of sums");
  Scratch<double> rows(terms * kChunk);
  double* __restrict valid = rows.data;
  for (size_t start = 0; start < planes.size; start += kChunk) {
    const size_t length = least(kChunk, planes.size - start);
    for (size_t i = 0; i < kChunk; i++) valid[i] = i < length;
    for (size_t plane = 0; plane < planes.count; plane++) {
      const float* values = planes[plane] + start;
      double* __restrict row = &rows[(plane + 1) * kChunk];
      const double centre = origin[plane];
      for (size_t i = 0; i < length; i++) {
        row[i] = values[i] - centre;
        valid[i] = isValid(values[i]) ? valid[i] : 0;
      }
    }
    for (size_t term = 0; term < terms; term++) {
      double* row = &rows[term * kChunk];
      for (size_t i = 0; term > 0 && i < kChunk; i++) row[i] = valid[i] != 0 ? row[i] : 0;
      for (size_t other = 0; other <= term; other++)
        products[term * terms + other] += dot(row, &rows[other * kChunk]);
    }
  }
}

// out = matrix · (x − origin), a plane for each row. A pixel invalid in any plane is invalid in all.
void project(Planes<const float> planes, Span<const double> origin, Span<const double> matrix,
             Planes<float> out) {
  expect(out.size == planes.size && out.count * planes.count == matrix.size, "a plane for each row");
  forEachProjection(planes, origin, matrix, [&](size_t start, size_t length, auto rowOf) {
    Floats sums[kParts];
    for (size_t row = 0; row < out.count; row++) {
      rowOf(row, sums);
      storeRun(sums, length, out[row] + start);
    }
  });
}

}  // namespace

KERNEL_FAMILY(gaussian, KERNEL(addProducts), KERNEL(whitening), KERNEL(project), KERNEL(squaredNorms));

}  // namespace ISA
