// How well a band, or a ratio of bands, exposes what is in it.
#include "kernel.h"
#include "tvi.h"

namespace ISA {
namespace {

constexpr size_t kSumLanes = 16;

struct Sums {
  double count = 0, sum = 0, squares = 0;
  double mean() const { return sum / count; }
  double meanSquare() const { return squares / count; }
  double deviation() const { return sqrt(greatest(0.0, meanSquare() - mean() * mean())); }
};

// look = [mean, deviation, highest TVI of a square against the whole, mean of those], on low..high as 0..1.
// Returns the number of valid pixels.
double describeBand(Span<const float> values, int width, int height, float low, float high, int side,
                    Span<double> look) {
  expectGrid(values, width, height);
  expect(side > 0 && look.size == 4, "a side, and room for four values");
  const size_t across = (width - 1) / side + 1, squares = across * ((height - 1) / side + 1);
  const float scale = high > low ? 1 / (high - low) : 0;
  Scratch<Sums> parts(squares);
  Scratch<float> columns(3 * size_t(width));
  float* __restrict count = columns.data, * __restrict sum = count + width, * __restrict square = sum + width;
  for (int y = 0; y < height; y++) {
    const float* row = &values[size_t(y) * width];
    for (int x = 0; x < width; x++) {
      const float level = isValid(row[x]) ? clamp((row[x] - low) * scale, 0.f, 1.f) : 0;
      count[x] += isValid(row[x]) ? 1.f : 0.f, sum[x] += level, square[x] += level * level;
    }
    if ((y + 1) % side != 0 && y + 1 < height) continue;
    for (int x = 0; x < width; x++) {
      Sums& part = parts[y / side * across + x / side];
      part.count += count[x], part.sum += sum[x], part.squares += square[x];
      count[x] = sum[x] = square[x] = 0;
    }
  }
  Sums whole, tvi;
  for (size_t i = 0; i < squares; i++)
    whole.count += parts[i].count, whole.sum += parts[i].sum, whole.squares += parts[i].squares;
  if (whole.count == 0) return 0;
  look[0] = whole.mean(), look[1] = whole.deviation(), look[2] = 0;
  for (size_t i = 0; i < squares; i++) {
    if (parts[i].count < 0.5 * side * side) continue;
    const double value = tviOf(parts[i].mean() - look[0], parts[i].deviation(), look[1]);
    look[2] = greatest(look[2], value), tvi.count++, tvi.sum += value;
  }
  look[3] = tvi.count > 0 ? tvi.mean() : 0;
  return whole.count;
}

constexpr size_t kPixelsAtOnce = 64;

// (a·x + a0) / (b·x + b0), with `weights` as a, a0, b, b0. A zero denominator gives an invalid pixel.
void linearRatio(Planes<const float> bands, Span<const float> weights, Span<float> out) {
  expect(weights.size == 2 * bands.count + 2 && out.size == bands.size,
         "two weights a band and two more, and room");
  const float *a = weights.data, *b = a + bands.count + 1;
  const auto divide = [&](size_t first, auto count) {
    float above[kPixelsAtOnce], below[kPixelsAtOnce];
    for (size_t i = 0; i < count; i++) above[i] = a[bands.count], below[i] = b[bands.count];
    for (size_t band = 0; band < bands.count; band++) {
      const float* x = bands[band] + first;
      for (size_t i = 0; i < count; i++) above[i] += a[band] * x[i], below[i] += b[band] * x[i];
    }
    for (size_t i = 0; i < count; i++) out[first + i] = below[i] != 0 ? above[i] / below[i] : NAN;
  };
  const size_t whole = out.size - out.size % kPixelsAtOnce;
  for (size_t first = 0; first < whole; first += kPixelsAtOnce)
    divide(first, std::integral_constant<size_t, kPixelsAtOnce>{});
  divide(whole, out.size - whole);
}

// Floats as integers of the same order, whose extremes the compiler vectorises. It is its own inverse.
inline int32_t ordered(int32_t bits) { return bits < 0 ? bits ^ INT32_MAX : bits; }

// Sums of the valid values, with low..low + 1 / scale as 0..1.
Sums sumLevels(const float* values, size_t count, float low, float scale) {
  double sum[kSumLanes] = {}, squares[kSumLanes] = {};
  uint32_t valid = 0;
  for (size_t i = 0; i < count; i++) valid += isValid(values[i]);
  const auto add = [&](const float* group, size_t lanes) {
#pragma GCC unroll 1
    for (size_t lane = 0; lane < lanes; lane++) {
      const double level = isValid(group[lane]) ? (group[lane] - low) * scale : 0;
      sum[lane] += level, squares[lane] += level * level;
    }
  };
  const size_t whole = count - count % kSumLanes;
  for (size_t i = 0; i < whole; i += kSumLanes) add(values + i, kSumLanes);
  add(values + whole, count - whole);
  Sums sums{double(valid)};
  for (size_t lane = 0; lane < kSumLanes; lane++) sums.sum += sum[lane], sums.squares += squares[lane];
  return sums;
}

// The TVI of targets in an index that is min-max scaled in each capture. Each target has five offsets into
// `values`: its capture's pixels run from the first to the third, those from the second on being a fair
// sample and those before only counting for the extremes; its own run from the fourth to the fifth. `shares`
// is the part of the capture that each covers.
void scaledTvi(Span<const float> values, Span<const int32_t> runs, Span<const double> shares,
               Span<double> tvi) {
  expect(runs.size == 5 * tvi.size && shares.size == tvi.size, "five offsets and a share for each target");
  Sums all;
  float low = 0, scale = 0;
  for (size_t target = 0; target < tvi.size; target++) {
    const int32_t* run = &runs[5 * target];
    expect(0 <= run[0] && run[0] <= run[1] && run[1] <= run[2] && run[2] <= run[3] && run[3] <= run[4] &&
               size_t(run[4]) <= values.size,
           "ascending offsets within the values");
    if (target == 0 || run[0] != run[-5]) {
      int32_t lowest = INT32_MAX, highest = INT32_MIN;
      for (int32_t i = run[0]; i < run[2]; i++) {
        const int32_t key = ordered(__builtin_bit_cast(int32_t, values[i])),
                      mask = -int32_t(isValid(values[i]));
        lowest = least(lowest, (key & mask) | (INT32_MAX & ~mask));
        highest = greatest(highest, (key & mask) | (INT32_MIN & ~mask));
      }
      low = __builtin_bit_cast(float, ordered(lowest));
      scale = 1 / (__builtin_bit_cast(float, ordered(highest)) - low);
      all = sumLevels(values.data + run[1], run[2] - run[1], low, scale);
    }
    const Sums own = sumLevels(values.data + run[3], run[4] - run[3], low, scale);
    const double share = shares[target];
    const Sums ground{1 - share, all.mean() - share * own.mean(),
                      all.meanSquare() - share * own.meanSquare()};
    const double value = tviOf(own.mean() - ground.mean(), own.deviation(), ground.deviation());
    tvi[target] = isfinite(value) ? value : 0;
  }
}

}  // namespace

KERNEL_FAMILY(exposure, KERNEL(describeBand), KERNEL(linearRatio), KERNEL(scaledTvi));

}  // namespace ISA
