// The Target Visibility Index of Hupel and Stütz (2023), equation 1, and its map.
#include "sliding_window.h"
#include "tvi.h"

namespace ISA {
namespace {

// The map counts in whole steps. 65535 is a multiple of 255, which leaves 8-bit bands unrounded.
constexpr float kSteps = 65535;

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
    INDEPENDENT_ITERATIONS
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
