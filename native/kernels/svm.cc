// Support vector machines: kernel values, decision values, and one SMO solver for regression and
// classification.
#include "kernel.h"

namespace ISA {
namespace {

constexpr size_t kSamplesAtOnce = 64;
constexpr size_t kStepsPerWeight = 8;
enum KernelKind { kLinear, kPolynomial, kRbf };

// e^x for x ≤ 0, to float precision. Unlike expf it vectorises, and gives the same bits everywhere.
inline float decay(float x) {
  x = x > -80.0f ? x : -80.0f;
  const int32_t power = int32_t(x * 1.44269504f - 0.5f);
  const float r = x - power * 0.693359375f + power * 2.12194440e-4f;
  const float series =
      1 + r * (1 + r * (1 / 2.f + r * (1 / 6.f + r * (1 / 24.f + r * (1 / 120.f + r * (1 / 720.f))))));
  return series * __builtin_bit_cast(float, (power + 127) << 23);
}

// Calls use(first, count, vector, values) with K(vector, sample) for each vector and each run of samples.
// `shape` is [kind, γ, offset, degree].
template <typename Use>
void forKernelValues(Planes<const float> samples, Planes<const float> vectors, Span<const float> shape,
                     Use use) {
  expect(shape.size == 4 && shape[3] >= 0 && shape[3] <= 16, "kind, gamma, offset and a degree up to 16");
  expect(samples.count == vectors.count, "the same features in samples and vectors");
  const bool isRbf = shape[0] == float(kRbf), isPolynomial = shape[0] == float(kPolynomial);
  const float gamma = shape[1], offset = shape[2];
  Scratch<float> block(samples.count * kSamplesAtOnce);
  for (size_t first = 0; first < samples.size; first += kSamplesAtOnce) {
    const size_t count = least(kSamplesAtOnce, samples.size - first);
    for (size_t f = 0; f < samples.count; f++)
      memcpy(&block[f * kSamplesAtOnce], samples[f] + first, count * 4);
    for (size_t vector = 0; vector < vectors.size; vector++) {
      float sums[kSamplesAtOnce] = {}, values[kSamplesAtOnce];
      if (isRbf) {
        for (size_t f = 0; f < samples.count; f++) {
          const float *x = &block[f * kSamplesAtOnce], v = vectors[f][vector];
          for (size_t i = 0; i < kSamplesAtOnce; i++) sums[i] += (x[i] - v) * (x[i] - v);
        }
        for (size_t i = 0; i < kSamplesAtOnce; i++)
          values[i] = isValid(sums[i]) ? decay(-gamma * sums[i]) : NAN;
      } else {
        for (size_t f = 0; f < samples.count; f++) {
          const float *x = &block[f * kSamplesAtOnce], v = vectors[f][vector];
          for (size_t i = 0; i < kSamplesAtOnce; i++) sums[i] += x[i] * v;
        }
        for (size_t i = 0; i < kSamplesAtOnce; i++) values[i] = isPolynomial ? 1 : sums[i];
        for (int power = 0; isPolynomial && power < int(shape[3]); power++) {
          for (size_t i = 0; i < kSamplesAtOnce; i++) values[i] *= gamma * sums[i] + offset;
        }
      }
      use(first, count, vector, values);
    }
  }
}

void kernelMatrix(Planes<const float> samples, Span<const float> shape, Span<float> matrix) {
  expect(matrix.size == samples.size * samples.size, "a value for each pair of samples");
  forKernelValues(samples, samples, shape, [&](size_t first, size_t count, size_t row, const float* values) {
    memcpy(&matrix[row * samples.size + first], values, count * 4);
  });
}

// decisions[output][sample] += Σ weights[vector, output] · K(vector, sample)
void addDecisions(Planes<const float> samples, Planes<const float> vectors, Span<const float> shape,
                  Span<const double> weights, Planes<double> decisions) {
  expect(weights.size == vectors.size * decisions.count, "a weight for each vector and output");
  expect(decisions.size == samples.size, "a decision for each sample");
  forKernelValues(samples, vectors, shape,
                  [&](size_t first, size_t count, size_t vector, const float* values) {
                    for (size_t output = 0; output < decisions.count; output++) {
                      const double weight = weights[vector * decisions.count + output];
                      double* sums = decisions[output] + first;
                      if (weight == 0) continue;
                      for (size_t i = 0; i < count; i++) sums[i] += weight * values[i];
                    }
                  });
}

// A positive decision is a vote for the first class of a pair, and any other for the second.
void addVotes(Span<const double> decisions, Span<float> first, Span<float> second) {
  expect(first.size == decisions.size && second.size == decisions.size, "votes for each decision");
  for (size_t i = 0; i < decisions.size; i++) {
    const float vote = decisions[i] > 0 ? 1 : 0;
    first[i] += vote, second[i] += 1 - vote;
  }
}

// An integer that sorts as `value` does, with `index` in its last bits, so that arg max is a vectorised max.
constexpr int64_t kIndexMask = 0xffff;
inline int64_t ranked(double value, int64_t index) {
  const int64_t bits = __builtin_bit_cast(int64_t, value);
  return ((bits < 0 ? bits ^ INT64_MAX : bits) & ~kIndexMask) | index;
}

// One β of the problem. The objective's slope is gradient + rising as it goes up, and gradient + falling as
// it comes down.
struct Weight {
  double beta, gradient, lower, upper, epsilon;
  size_t row;
  double rising() const { return beta >= upper ? INFINITY : beta >= 0 ? epsilon : -epsilon; }
  double falling() const { return beta <= lower ? -INFINITY : beta > 0 ? epsilon : -epsilon; }
};

// Takes up to `most` steps among the first `n` weights, and returns how many it took. Pairs are chosen by
// second-order gain (Fan, Chen and Lin 2005). `gathered` has room for n² kernel values.
size_t descend(const float* matrix, size_t side, Weight* weights, int64_t n, double tolerance, size_t most,
               float* gathered) {
  Scratch<double> gradient(n), rising(n), falling(n);
  Scratch<float> diagonal(n);
  Scratch<int32_t> rows(n);
  Scratch<bool> isGathered(n);
  const auto place = [&](int64_t t, double value) {
    weights[t].beta = value, rising[t] = weights[t].rising(), falling[t] = weights[t].falling();
  };
  bool isWhole = true;
  for (int64_t t = 0; t < n; t++) {
    place(t, weights[t].beta);
    rows[t] = weights[t].row, gradient[t] = weights[t].gradient, diagonal[t] = matrix[rows[t] * (side + 1)];
    isWhole &= rows[t] == t;
  }
  const auto rowOf = [&](int64_t i) -> const float* {
    const float* whole = &matrix[rows[i] * side];
    if (isWhole) return whole;
    if (!isGathered[i]) {
      for (int64_t t = 0; t < n; t++) gathered[i * n + t] = whole[rows[t]];
    }
    isGathered[i] = true;
    return &gathered[i * n];
  };

  const float *rowI = rowOf(0), *rowJ = rowI;
  double step = 0;
  for (size_t iteration = 0;; iteration++) {
    int64_t lowest = INT64_MAX, highest = INT64_MIN;
    for (int64_t t = 0; t < n; t++) {
      const double slope = gradient[t] += step * (double(rowI[t]) - rowJ[t]);
      lowest = least(lowest, ranked(slope + rising[t], t));
      highest = greatest(highest, ranked(slope + falling[t], t));
    }
    const int64_t i = lowest & kIndexMask, top = highest & kIndexMask;
    const double low = gradient[i] + rising[i], high = gradient[top] + falling[top];
    if (!(high - low >= tolerance) || iteration == most) {
      for (int64_t t = 0; t < n; t++) weights[t].gradient = gradient[t];
      return iteration;
    }
    rowI = rowOf(i);
    // Any pair with nearly the best gain will do, so gains are ranked as floats, twice as many at once.
    int32_t best = 0;
    for (int32_t t = 0; t < int32_t(n); t++) {
      const float gap = greatest(float(gradient[t] + falling[t] - low), 0.f);
      const float gain = gap * gap / greatest(diagonal[i] + diagonal[t] - 2 * rowI[t], 1e-12f);
      best = greatest(best, (__builtin_bit_cast(int32_t, gain) & ~int32_t(kIndexMask)) | t);
    }
    const int64_t j = best > kIndexMask ? best & kIndexMask : top;
    const double curvature = greatest(double(diagonal[i]) + diagonal[j] - 2.0 * rowI[j], 1e-12);
    rowJ = rowOf(j);
    // A step ends at a bound, or at 0 where the slope of |β| changes.
    const double up = weights[i].beta, down = weights[j].beta;
    const double ceiling = up < 0 ? 0 : weights[i].upper, floor = down > 0 ? 0 : weights[j].lower;
    step = least((gradient[j] + falling[j] - low) / curvature, least(ceiling - up, down - floor));
    place(i, step == ceiling - up ? ceiling : up + step);
    place(j, step == down - floor ? floor : down - step);
  }
}

// Minimises ½ βᵀKβ − yᵀβ + ε Σ|β| with Σβ = 0 and lower ≤ β ≤ upper, over the matrix's `rows`. That is ε-SVR
// for bounds ±C, and C-SVC for ε = 0, y = ±1 and bounds 0 and yC.
// `solution` receives β and then the bias. Returns whether it converged.
bool solve(Span<const float> matrix, size_t side, Span<const int32_t> rows, Span<const double> y,
           Span<const double> lower, Span<const double> upper, double epsilon, double tolerance,
           size_t maxIterations, Span<double> solution) {
  const int64_t n = rows.size;
  expect(side <= kIndexMask && matrix.size == side * side && n > 0 && n <= kIndexMask,
         "a square matrix and rows");
  expect(y.size == rows.size && lower.size == y.size && upper.size == y.size,
         "a target and bounds for each row");
  expect(solution.size == rows.size + 1, "room for the weights and the bias");
  for (int64_t t = 0; t < n; t++) expect(size_t(rows[t]) < side, "rows within the matrix");

  Scratch<Weight> weights(n);
  Scratch<int32_t> places(n);
  Scratch<float> gathered(n * n);
  for (int64_t t = 0; t < n; t++) {
    weights[t] = {0, -y[t], lower[t], upper[t], epsilon, size_t(rows[t])};
    places[t] = t, solution[t] = 0;
  }
  // Shrinking: each round moves only the weights that were part of a violating pair at its start.
  size_t left = maxIterations, round = n;
  for (int64_t active = n;; round = kStepsPerWeight * active) {
    const size_t steps =
        descend(matrix.data, side, weights.data, active, tolerance, least(left, round), gathered.data);
    left -= least(left, greatest(steps, size_t(1)));
    for (int64_t t = 0; t < active; t++) {
      const double change = weights[t].beta - solution[places[t]];
      const float* row = &matrix[weights[t].row * side];
      solution[places[t]] = weights[t].beta;
      for (int64_t u = active; change != 0 && u < n; u++) weights[u].gradient += change * row[weights[u].row];
    }
    double low = INFINITY, high = -INFINITY;
    for (int64_t t = 0; t < n; t++) {
      low = least(low, weights[t].gradient + weights[t].rising());
      high = greatest(high, weights[t].gradient + weights[t].falling());
    }
    const bool hasConverged = !(high - low >= tolerance);
    if (hasConverged || left == 0) {
      solution[n] = isfinite(low + high) ? -(low + high) / 2 : 0;
      return hasConverged;
    }
    active = 0;
    for (int64_t t = 0; t < n; t++) {
      const Weight weight = weights[t];
      const int32_t place = places[t];
      if (weight.gradient + weight.rising() > high && weight.gradient + weight.falling() < low) continue;
      weights[t] = weights[active], places[t] = places[active];
      weights[active] = weight, places[active++] = place;
    }
  }
}

}  // namespace

KERNEL_FAMILY(svm, KERNEL(kernelMatrix), KERNEL(addDecisions), KERNEL(addVotes), KERNEL(solve));

}  // namespace ISA
