// Keypoints after Lowe 2004 (doi 10.1023/B:VISI.0000029664.99615.94): finding, describing and comparing them.
// Pixel centres are whole numbers here.
#include "bilinear.h"

namespace ISA {
namespace {

// A blob whose curvatures differ by more than this is an edge, along which it could slide.
constexpr float kEdgeRatio = 10;
// Nearer to the border than this, too little of a keypoint's surroundings is seen, px.
constexpr int kBorder = 5;

bool outdoes(const float* centre, const float* other, int width) {
  const float sign = *centre > 0 ? 1 : -1;
  for (int dy = -width; dy <= width; dy += width) {
    for (int dx = -1; dx <= 1; dx++) {
      if (!(sign * *centre > sign * other[dy + dx])) return false;
    }
  }
  return true;
}

// Marks the pixels of a row that are the highest or the lowest of their 3 x 3 square.
void markPeaks(const float* row, int width, float threshold, uint8_t* __restrict isPeak) {
  const float *above = row - width, *below = row + width;
  for (int x = kBorder; x < width - kBorder; x++) {
    const float around[] = {above[x - 1], above[x],     above[x + 1], row[x - 1],
                            row[x + 1],   below[x - 1], below[x],     below[x + 1]};
    float high = threshold, low = -threshold;
    for (float value : around) high = greatest(high, value), low = least(low, value);
    isPeak[x] = (row[x] > high) | (row[x] < low);
  }
}

// The extrema of the differences between ever more blurred planes, over place and scale. Each is written as
// x, y, layer and strength, until `out` is full. Returns their number.
int findBlobs(Planes<const float> blurred, int width, int height, float threshold, Span<float> out) {
  expect(width > 0 && height > 0 && blurred.size == size_t(width) * height && blurred.count >= 4,
         "four planes or more of width x height values");
  const size_t area = blurred.size;
  Scratch<float> differences((blurred.count - 1) * area);
  for (size_t layer = 0; layer + 1 < blurred.count; layer++) {
    const float *finer = blurred[layer], *coarser = blurred[layer + 1];
    for (size_t i = 0; i < area; i++) differences[layer * area + i] = coarser[i] - finer[i];
  }
  Scratch<uint8_t> isPeak(width);
  size_t written = 0;
  for (size_t layer = 1; layer + 2 < blurred.count; layer++) {
    for (int y = kBorder; y < height - kBorder; y++) {
      const float* row = &differences[layer * area + size_t(y) * width];
      markPeaks(row, width, threshold, isPeak.data);
      for (int x = kBorder; x < width - kBorder; x++) {
        const float* at = row + x;
        if (!isPeak[x] || !outdoes(at, at - area, width) || !outdoes(at, at + area, width)) continue;
        const float dx = (at[1] - at[-1]) / 2, dy = (at[width] - at[-width]) / 2;
        const float xx = at[1] + at[-1] - 2 * *at, yy = at[width] + at[-width] - 2 * *at;
        const float xy = (at[width + 1] - at[width - 1] - at[1 - width] + at[-1 - width]) / 4;
        const float determinant = xx * yy - xy * xy;
        if (!((xx + yy) * (xx + yy) * kEdgeRatio < (kEdgeRatio + 1) * (kEdgeRatio + 1) * determinant))
          continue;
        if (written + 4 > out.size) return written / 4;
        // The top of the parabola through its neighbours.
        const float finer = *(at - area), coarser = *(at + area);
        out[written++] = x + clamp((xy * dy - yy * dx) / determinant, -1.f, 1.f);
        out[written++] = y + clamp((xy * dx - xx * dy) / determinant, -1.f, 1.f);
        out[written++] = layer + (finer - coarser) / (2 * (finer + coarser - 2 * *at));
        out[written++] = fabsf(*at);
      }
    }
  }
  return written / 4;
}

// The gradients of a turned square of samples about a point. Where there are no pixels they are zero.
template <int side>
struct Patch {
  float alongX[side * side], alongY[side * side];

  Patch(const float* plane, int width, int height, float x, float y, float step, float angle) {
    constexpr int padded = side + 2;
    const float across = step * cosf(angle), down = step * sinf(angle);
    float samples[padded * padded];
    for (int row = 0; row < padded; row++) {
      for (int column = 0; column < padded; column++) {
        const float u = column - (padded - 1) / 2.f, v = row - (padded - 1) / 2.f;
        samples[row * padded + column] =
            Bilinear(x + u * across - v * down, y + u * down + v * across, width, height).of(plane);
      }
    }
    for (int row = 0; row < side; row++) {
      for (int column = 0; column < side; column++) {
        const float* at = &samples[(row + 1) * padded + column + 1];
        const float dx = at[1] - at[-1], dy = at[padded] - at[-padded];
        const bool isKnown = fabsf(dx) + fabsf(dy) < 1e15f;
        alongX[row * side + column] = isKnown ? dx : 0;
        alongY[row * side + column] = isKnown ? dy : 0;
      }
    }
  }
};

constexpr float kTurn = 6.2831853f;

// atan2 as a share of a turn, to a quarter of a degree.
float turnsOf(float x, float y) {
  const float slope = least(fabsf(x), fabsf(y)) / (greatest(fabsf(x), fabsf(y)) + 1e-30f);
  const float octant = slope * (0.125f + 0.0434f * (1 - slope));
  const float quadrant = fabsf(y) > fabsf(x) ? 0.25f - octant : octant;
  const float half = x < 0 ? 0.5f - quadrant : quadrant;
  return y < 0 ? 1 - half : half;
}

constexpr int kCompassSide = 11, kCompassBins = 36;

// The commonest direction of the gradients near the middle of a patch, radians.
float mainDirection(const Patch<kCompassSide>& patch) {
  constexpr int count = kCompassSide * kCompassSide, middle = kCompassSide / 2;
  float places[count], weights[count], votes[kCompassBins] = {}, smooth[kCompassBins];
  for (int i = 0; i < count; i++) {
    const int u = i % kCompassSide - middle, v = i / kCompassSide - middle;
    const float fade = greatest(0.f, 1 - (u * u + v * v) / 36.f), x = patch.alongX[i], y = patch.alongY[i];
    places[i] = turnsOf(x, y) * kCompassBins;
    weights[i] = fade * fade * sqrtf(x * x + y * y);
  }
  for (int i = 0; i < count; i++) {
    const int bin = places[i];
    votes[bin % kCompassBins] += weights[i] * (bin + 1 - places[i]);
    votes[(bin + 1) % kCompassBins] += weights[i] * (places[i] - bin);
  }
  const auto ring = [](const float* bins, int bin) { return bins[(bin + kCompassBins) % kCompassBins]; };
  int best = 0;
  for (int bin = 0; bin < kCompassBins; bin++) {
    smooth[bin] = 3 * votes[bin] + 2 * (ring(votes, bin - 1) + ring(votes, bin + 1)) + ring(votes, bin - 2) +
                  ring(votes, bin + 2);
    if (smooth[bin] > smooth[best]) best = bin;
  }
  const float before = ring(smooth, best - 1), after = ring(smooth, best + 1);
  const float bend = before + after - 2 * smooth[best];
  return (best + (bend < 0 ? (before - after) / (2 * bend) : 0)) * kTurn / kCompassBins;
}

constexpr int kSide = 16, kCells = 4, kDirections = 8, kLength = kCells * kCells * kDirections;

// How much a row or column of samples counts in a row or column of cells.
constexpr float shareOf(int sample, int cell) {
  const float distance = (sample + 0.5f) * kCells / kSide - (cell + 0.5f);
  const float share = 1 - (distance < 0 ? -distance : distance);
  return share > 0 ? share : 0;
}

// Gradients summed by direction in 4 x 4 cells, as the roots of their shares (Arandjelović and Zisserman
// 2012).
void summarise(const Patch<kSide>& patch, uint8_t* descriptor) {
  float columns[kCells][kDirections][kSide] = {};
  for (int row = 0; row < kSide; row++) {
    float parts[kDirections][kSide];
    for (int column = 0; column < kSide; column++) {
      // A gradient is the sum of a step along the nearest axis and one along the nearest diagonal.
      const float x = patch.alongX[row * kSide + column], y = patch.alongY[row * kSide + column];
      const float steps[] = {x - fabsf(y),  1.414f * least(x, y),   y - fabsf(x),  1.414f * least(-x, y),
                             -x - fabsf(y), 1.414f * least(-x, -y), -y - fabsf(x), 1.414f * least(x, -y)};
      for (int way = 0; way < kDirections; way++) parts[way][column] = greatest(0.f, steps[way]);
    }
    for (int cell = 0; cell < kCells; cell++) {
      const float share = shareOf(row, cell);
      for (int way = 0; share > 0 && way < kDirections; way++) {
        for (int column = 0; column < kSide; column++)
          columns[cell][way][column] += share * parts[way][column];
      }
    }
  }
  float sums[kCells][kCells * kDirections] = {}, total = 1e-30f;
  for (int cell = 0; cell < kCells; cell++) {
    for (int column = 0; column < kSide; column++) {
      const float share = shareOf(column, cell);
      for (int i = 0; share > 0 && i < kCells * kDirections; i++)
        sums[cell][i] += share * columns[i / kDirections][i % kDirections][column];
    }
    for (float sum : sums[cell]) total += sum;
  }
  for (const auto& ofCell : sums) {
    for (float sum : ofCell) *descriptor++ = least(255.f, 900 * sqrtf(sum / total));
  }
}

// For each blob, given as x, y and σ, 128 bytes that do not change as the picture is turned or brightened.
void describe(Span<const float> plane, int width, int height, Span<const float> blobs, Span<uint8_t> out) {
  expectGrid(plane, width, height);
  expect(blobs.size % 3 == 0 && out.size == blobs.size / 3 * kLength, "128 bytes for each blob");
  for (size_t i = 0; i < blobs.size / 3; i++) {
    const float x = blobs[3 * i], y = blobs[3 * i + 1], sigma = blobs[3 * i + 2];
    const float angle = mainDirection({plane.data, width, height, x, y, 0.8f * sigma, 0});
    summarise({plane.data, width, height, x, y, 0.9f * sigma, angle}, &out[i * kLength]);
  }
}

int difference(const uint8_t* a, const uint8_t* b) {
  int sum = 0;
#pragma GCC unroll 1
  for (int i = 0; i < kLength; i++) sum += abs(a[i] - b[i]);
  return sum;
}

// For each sought descriptor, the most alike of the others that lie within `reach` of where it is expected.
// Writes that one's position (or −1), its difference, and the runner-up's.
void findAlike(Span<const uint8_t> sought, Span<const float> expected, Span<const uint8_t> others,
               Span<const float> places, float reach, Span<int32_t> out) {
  const size_t count = expected.size / 2, otherCount = places.size / 2;
  expect(sought.size == count * kLength && others.size == otherCount * kLength && out.size == 3 * count,
         "a place for each descriptor, and three answers for each that is sought");
  Scratch<uint8_t> nearStore(otherCount);
  uint8_t* __restrict isNear = nearStore.data;
  for (size_t i = 0; i < count; i++) {
    const float x = expected[2 * i], y = expected[2 * i + 1];
    for (size_t j = 0; j < otherCount; j++)
      isNear[j] = (fabsf(places[2 * j] - x) <= reach) & (fabsf(places[2 * j + 1] - y) <= reach);
    int32_t found = -1, best = 255 * kLength, second = best;
    const uint8_t* end = isNear + otherCount;
    for (const uint8_t* next = isNear; next < end; next++) {
      if (!*next && !(next = static_cast<const uint8_t*>(memchr(next, 1, end - next)))) break;
      const int32_t apart = difference(&sought[i * kLength], &others[(next - isNear) * kLength]);
      if (apart >= second) continue;
      second = greatest(best, apart);
      if (apart < best) best = apart, found = next - isNear;
    }
    out[3 * i] = found, out[3 * i + 1] = best, out[3 * i + 2] = second;
  }
}

}  // namespace

KERNEL_FAMILY(keypoints, KERNEL(findBlobs), KERNEL(describe), KERNEL(findAlike));

}  // namespace ISA
