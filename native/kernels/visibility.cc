// The Target Visibility Index of Hupel and Stütz (2023), equation 1, and its map.
#include "kernel.h"

namespace ISA {
namespace {

// TVI = (μT − μB)² (1 − 2σT)² (1 − 2σB)², for values in 0..1.
template <typename T>
T tviOf(T contrast, T targetDeviation, T backgroundDeviation) {
  const T root = contrast * (1 - 2 * targetDeviation) * (1 - 2 * backgroundDeviation);
  return root * root;
}

// The map counts in whole steps, so its sums are exact and no value depends on where a tile starts.
// 65535 is a multiple of 255, which leaves 8-bit bands unrounded.
constexpr float kSteps = 65535;

// Count, sum and sum of squares.
constexpr int kMoments = 3;

// Sums over a square window that slides down a plane one row at a time, clipped at the edges.
class SlidingWindow {
 public:
  SlidingWindow(const float* steps, int width, int height, int radius)
      : steps_(steps),
        width_(width),
        height_(height),
        radius_(radius),
        stride_(width + 2 * size_t(radius) + 1),
        columns_(kMoments * size_t(width)),
        totals_(kMoments * stride_) {
    for (int y = 0; y < radius; y++) addRow(y, 1);
  }

  void centreOn(int y) {
    addRow(y + radius_, 1);
    addRow(y - radius_ - 1, -1);
    double running[kMoments] = {};
    for (int x = 0; x < width_; x++) {
      for (int m = 0; m < kMoments; m++) {
        totals_[m * stride_ + radius_ + 1 + x] = running[m] += columns_[size_t(m) * width_ + x];
      }
    }
    for (int m = 0; m < kMoments; m++) {
      for (size_t x = stride_ - radius_; x < stride_; x++) totals_[m * stride_ + x] = running[m];
    }
  }

  double sum(int moment, size_t x) const {
    const double* totals = &totals_[moment * stride_];
    return totals[x + 2 * size_t(radius_) + 1] - totals[x];
  }

 private:
  void addRow(int y, double sign) {
    if (y < 0 || y >= height_) return;
    const float* row = steps_ + size_t(y) * width_;
    double *count = columns_.data, *sum = count + width_, *squares = sum + width_;
    for (int x = 0; x < width_; x++) {
      const double value = isValid(row[x]) ? row[x] : 0.0f;
      count[x] += isValid(row[x]) ? sign : 0;
      sum[x] += sign * value;
      squares[x] += sign * value * value;
    }
  }

  const float* steps_;
  const int width_, height_, radius_;
  const size_t stride_;
  Scratch<double> columns_, totals_;
};

// Population standard deviation in 0..1, from moments in steps.
float deviationOf(double count, double sum, double squares) {
  return sqrtf(greatest(float(count * squares - sum * sum), 0.0f)) / (float(count) * kSteps);
}

// At each pixel, the TVI of the square of side 2·radius + 1 against its ring, three times as wide.
void tviMap(Span<const float> values, int width, int height, float low, float high, int radius,
            Span<float> out) {
  expectGrid(values, width, height);
  expectGrid(out, width, height);
  expect(high > low && radius >= 0 && radius < 4096, "a range and a radius");
  Scratch<float> steps(values.size);
  const float perUnit = kSteps / (high - low);
  for (size_t i = 0; i < values.size; i++) {
    const float step = int((clamp(isValid(values[i]) ? values[i] : low, low, high) - low) * perUnit + 0.5f);
    steps[i] = isValid(values[i]) ? step : NAN;
  }

  SlidingWindow inner(steps.data, width, height, radius), outer(steps.data, width, height, 3 * radius + 1);
  for (int y = 0; y < height; y++) {
    inner.centreOn(y);
    outer.centreOn(y);
    const float* centre = &steps[size_t(y) * width];
    float* __restrict row = &out[size_t(y) * width];
#pragma GCC ivdep
    for (size_t x = 0; x < size_t(width); x++) {
      const double count = inner.sum(0, x), sum = inner.sum(1, x), squares = inner.sum(2, x);
      const double ringCount = outer.sum(0, x) - count, ringSum = outer.sum(1, x) - sum;
      const float contrast = float(sum * ringCount - ringSum * count) / (float(count * ringCount) * kSteps);
      const float tvi = tviOf(contrast, deviationOf(count, sum, squares),
                              deviationOf(ringCount, ringSum, outer.sum(2, x) - squares));
      row[x] = isValid(centre[x]) ? tvi : NAN;
    }
  }
}

double tvi(double contrast, double targetDeviation, double backgroundDeviation) {
  return tviOf(contrast, targetDeviation, backgroundDeviation);
}

}  // namespace

KERNEL_FAMILY(visibility, KERNEL(tvi), KERNEL(tviMap));

}  // namespace ISA
