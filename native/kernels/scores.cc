// The steps that turn bands into a detector's score map, and that find its peaks. Invalid pixels stay
// invalid.
#include "rows.h"

namespace ISA {
namespace {

// ln(max(v, 0) + offset), in place, to about 1e-7. The C library's is not vectorised.
void logarithm(Span<float> values, float offset) {
  for (size_t i = 0; i < values.size; i++) {
    const float value = greatest(values[i], 0.0f) + offset;
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    // value = m · 2^exponent with m in √½..√2, and ln m = 2 artanh((m − 1) / (m + 1)).
    const int32_t exponent = (int32_t(bits & 0x7fffffff) - 0x3f3504f3) >> 23;
    const uint32_t mantissa = uint32_t(bits) - (uint32_t(exponent) << 23);
    float m;
    memcpy(&m, &mantissa, sizeof m);
    const float t = (m - 1) / (m + 1), square = t * t;
    const float series = 2 * t * (1 + square * (1 / 3.0f + square * (1 / 5.0f + square / 7)));
    values[i] = isValid(value) ? exponent * 0.69314718f + series : NAN;
  }
}

// out = Σ taps[k] · rows[k], over a length that `padded` gave.
void weighRows(const float* const* rows, const float* taps, int count, size_t length, float* out) {
  for (size_t x = 0; x < length; x += 4 * FLOAT_LANES) {
    Floats sums[4] = {};
    for (int k = 0; k < count; k++) {
      for (int part = 0; part < 4; part++)
        sums[part] += taps[k] * loadFloats(rows[k] + x + part * FLOAT_LANES);
    }
    memcpy(out + x, sums, sizeof sums);
  }
}

// The mean of the valid pixels under symmetric taps, less `penalty` times the share of weight that was
// missing.
void smooth(Span<const float> values, int width, int height, Span<const float> taps, float penalty,
            Span<float> out) {
  expectGrid(values, width, height);
  expectGrid(out, width, height);
  expect(taps.size % 2 == 1 && taps.size < 4096, "an odd number of taps");
  const int radius = taps.size / 2;
  const size_t length = padded(width);
  RowRing numbers(least(height, 2 * radius + 1), length), validity(least(height, 2 * radius + 2), length);
  Scratch<float> columns(length + 2 * radius), sum(length), weight(length);
  Scratch<const float*> rows(taps.size);
  const auto blur = [&](const RowRing& ring, int top, int bottom, int y, float* result) {
    for (int row = top; row < bottom; row++) rows[row - top] = ring[row];
    weighRows(rows.data, &taps[top - y + radius], bottom - top, length, &columns[radius]);
    for (size_t k = 0; k < taps.size; k++) rows[k] = &columns[k];
    weighRows(rows.data, taps.data, taps.size, length, result);
  };
  // The weights stay as they are while each row is valid just where the one above it is.
  int loaded = 0, lastChange = 0;
  for (int y = 0; y < height; y++) {
    const int top = greatest(0, y - radius), bottom = least(height, y + radius + 1);
    for (; loaded < bottom; loaded++) {
      const float* from = &values[size_t(loaded) * width];
      float* __restrict number = numbers[loaded], * __restrict valid = validity[loaded];
      for (int x = 0; x < width; x++) number[x] = isValid(from[x]) ? from[x] : 0, valid[x] = isValid(from[x]);
      if (loaded > 0 && memcmp(valid, validity[loaded - 1], width * sizeof(float))) lastChange = loaded;
    }
    blur(numbers, top, bottom, y, sum.data);
    if (lastChange >= top || y + radius >= height) blur(validity, top, bottom, y, weight.data);
    const float* centre = &values[size_t(y) * width];
    float* row = &out[size_t(y) * width];
    for (int x = 0; x < width; x++)
      row[x] = isValid(centre[x]) ? sum[x] / weight[x] - penalty * (1 - weight[x]) : NAN;
  }
}

// kept = the lesser (sign −1) or greater (sign 1) of itself and values + offset.
void keepExtreme(Span<const float> values, float offset, float sign, Span<float> kept) {
  expect(values.size == kept.size, "planes of one length");
  for (size_t i = 0; i < kept.size; i++)
    kept[i] = sign * greatest(sign * kept[i], sign * (values[i] + offset));
}

// The cosine from a projection on a unit vector and a squared length, or its square. A zero vector gives 0.
void cosines(Span<float> projections, Span<const float> squares, bool squared) {
  expect(projections.size == squares.size, "planes of one length");
  for (size_t i = 0; i < squares.size; i++) {
    const float cosine = squares[i] == 0 ? 0 : clamp(projections[i] / sqrtf(squares[i]), -1.0f, 1.0f);
    projections[i] = squared ? cosine * cosine : cosine;
  }
}

// Sets the weights to 1 within `radius` px of any score above the threshold.
void discountAbove(Span<const float> scores, int width, int height, float threshold, int radius,
                   Span<uint8_t> weights) {
  expectGrid(scores, width, height);
  expectGrid(weights, width, height);
  expect(radius >= 0 && radius < 256, "a radius");
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      if (!(scores[size_t(y) * width + x] > threshold)) continue;
      const int left = greatest(0, x - radius), length = least(width, x + radius + 1) - left;
      for (int row = greatest(0, y - radius); row < least(height, y + radius + 1); row++) {
        memset(&weights[size_t(row) * width + left], 1, length);
      }
    }
  }
}

// Makes invalid each pixel that equals `fill` in every plane, and counts them.
double clearFill(Planes<float> planes, Span<const float> fill) {
  expect(fill.size == planes.count, "a value for each plane");
  size_t count = 0;
  for (size_t i = 0; i < planes.size; i++) {
    size_t plane = 0;
    while (plane < planes.count && planes[plane][i] == fill[plane]) plane++;
    if (plane < planes.count) continue;
    for (plane = 0; plane < planes.count; plane++) planes[plane][i] = NAN;
    count++;
  }
  return count;
}

// Lists the pixels above `floor` that are the highest within `radius`; of equals, the first. Flat ground has
// none.
double findPeaks(Span<const float> scores, int width, int height, int radius, float floor,
                 Span<int32_t> peaks) {
  expectGrid(scores, width, height);
  expect(radius > 0 && radius < 4096, "a radius");
  const auto isPeak = [&](int x, int y, int reach) {
    const size_t own = size_t(y) * width + x;
    bool standsOut = false;
    for (int row = greatest(0, y - reach); row < least(height, y + reach + 1); row++) {
      for (int column = greatest(0, x - reach); column < least(width, x + reach + 1); column++) {
        const size_t other = size_t(row) * width + column;
        if (scores[other] > scores[own] || (scores[other] == scores[own] && other < own)) return false;
        standsOut |= scores[other] < scores[own];
      }
    }
    return standsOut || reach < radius;
  };
  size_t count = 0;
  for (int y = 0; y < height; y++) {
    const float* row = &scores[size_t(y) * width];
    for (int x = 0; x < width && count < peaks.size; x++) {
      const bool crest =
          (row[x] > floor) & !(row[greatest(x - 1, 0)] > row[x]) & !(row[least(x + 1, width - 1)] > row[x]);
      if (crest && isPeak(x, y, 1) && isPeak(x, y, radius)) peaks[count++] = y * width + x;
    }
  }
  return count;
}

}  // namespace

KERNEL_FAMILY(scores, KERNEL(logarithm), KERNEL(smooth), KERNEL(keepExtreme), KERNEL(cosines),
              KERNEL(discountAbove), KERNEL(clearFill), KERNEL(findPeaks));

}  // namespace ISA
