// Symmetric equations whose rows are stored from their first non-zero entry to the diagonal.
#include "kernel.h"

namespace ISA {
namespace {

constexpr size_t kSumLanes = 8;

double dot(const double* a, const double* b, size_t length) {
  double lanes[kSumLanes] = {}, sum = 0;
  size_t i = 0;
  for (; i + kSumLanes <= length; i += kSumLanes) {
#pragma GCC unroll 1
    for (size_t lane = 0; lane < kSumLanes; lane++) lanes[lane] += a[i + lane] * b[i + lane];
  }
  for (; i < length; i++) sum += a[i] * b[i];
  for (double lane : lanes) sum += lane;
  return sum;
}

// Solves A x = b by Cholesky, leaving x in `b` and the factor in `values`. Row i is values[starts[i]] up to
// values[starts[i + 1]]. Returns 0 if A is not positive definite.
int solve(Span<double> values, Span<const int32_t> starts, Span<double> b) {
  const size_t size = b.size;
  expect(starts.size == size + 1 && starts[0] == 0 && size_t(starts[size]) == values.size,
         "a start for each row, and the end");
  for (size_t i = 0; i < size; i++)
    expect(starts[i + 1] > starts[i] && size_t(starts[i + 1] - starts[i]) <= i + 1,
           "rows that end on the diagonal");
  const auto firstOf = [&](size_t row) { return row + 1 - (starts[row + 1] - starts[row]); };
  const auto at = [&](size_t row, size_t column) { return &values[starts[row + 1] - 1 - (row - column)]; };
  for (size_t i = 0; i < size; i++) {
    const size_t first = firstOf(i);
    for (size_t j = first; j <= i; j++) {
      const size_t from = greatest(first, firstOf(j));
      const double rest = *at(i, j) - dot(at(i, from), at(j, from), j - from);
      if (j == i && !(rest > 0)) return 0;
      *at(i, j) = j == i ? sqrt(rest) : rest / *at(j, j);
    }
    b[i] = (b[i] - dot(at(i, first), &b[first], i - first)) / *at(i, i);
  }
  for (size_t i = size; i-- > 0;) {
    b[i] /= *at(i, i);
    for (size_t j = firstOf(i); j < i; j++) b[j] -= *at(i, j) * b[i];
  }
  return 1;
}

}  // namespace

KERNEL_FAMILY(envelope, KERNEL(solve));

}  // namespace ISA
