// Comparing two pictures of the same ground: how they are shifted, and how far apart their values are.
#include "kernel.h"

namespace ISA {
namespace {

// The side of the squares in which two pictures are correlated, px.
constexpr size_t kCell = 16;

// The gradient's direction, as a unit vector in two planes. It is zero where the ground is flat or unknown.
void directions(Span<const float> values, int width, int height, Planes<float> out) {
  expectGrid(values, width, height);
  expect(out.count == 2 && out.size == values.size, "two planes of the same size");
  float *right = out[0], *down = out[1];
  for (size_t i = 0; i < values.size; i++) right[i] = down[i] = 0;
  for (size_t row = width; row + width < values.size; row += width) {
    INDEPENDENT_ITERATIONS
    for (size_t i = row + 1; i < row + width - 1; i++) {
      const float x = values[i + 1] - values[i - 1], y = values[i + width] - values[i - width];
      const float length = sqrtf(x * x + y * y);
      right[i] = length > 0 ? x / length : 0;
      down[i] = length > 0 ? y / length : 0;
    }
  }
}

// The length of the gradient of all planes together, for each pixel's step. The border is invalid.
void steepness(Planes<const float> planes, int width, int height, Span<float> out) {
  expectGrid(out, width, height);
  expect(planes.size == out.size, "planes of the output's size");
  for (size_t i = 0; i < out.size; i++) out[i] = NAN;
  for (size_t row = width; row + width < out.size; row += width) {
    const size_t end = row + width - 1;
    for (size_t i = row + 1; i < end; i++) out[i] = 0;
    for (size_t plane = 0; plane < planes.count; plane++) {
      const float* values = planes[plane];
      INDEPENDENT_ITERATIONS
      for (size_t i = row + 1; i < end; i++) {
        const float x = values[i + 1] - values[i - 1], y = values[i + width] - values[i - width];
        out[i] += x * x + y * y;
      }
    }
    for (size_t i = row + 1; i < end; i++) out[i] = sqrtf(out[i]) / 2;
  }
}

// For each cell of `still`, and each shift of up to `reach` px both ways, the mean of still · moving.
// `moving` is larger by `reach` on every side.
void correlateCells(Planes<const float> still, Planes<const float> moving, int columns, int rows, int reach,
                    Span<float> out) {
  expect(columns > 0 && rows > 0 && columns < 4096 && rows < 4096 && reach >= 0 && reach < 256, "cells");
  const size_t width = columns * kCell, stride = width + 2 * reach, shifts = 2 * reach + 1;
  expect(still.size == width * rows * kCell && moving.count == still.count &&
             moving.size == stride * (rows * kCell + 2 * reach) &&
             out.size == shifts * shifts * columns * rows,
         "two pictures, and room for each cell's shifts");
  for (size_t cell = 0, at = 0; cell < size_t(columns) * rows; cell++) {
    const size_t left = cell % columns * kCell, top = cell / columns * kCell;
    for (size_t shift = 0; shift < shifts * shifts; shift++) {
      float lanes[kCell] = {};
      for (size_t plane = 0; plane < still.count; plane++) {
        const float* a = still[plane] + top * width + left;
        const float* b = moving[plane] + (top + shift / shifts) * stride + left + shift % shifts;
        for (size_t y = 0; y < kCell; y++, a += width, b += stride) {
#pragma GCC unroll 1
          for (size_t x = 0; x < kCell; x++) lanes[x] += a[x] * b[x];
        }
      }
      float sum = 0;
      for (float lane : lanes) sum += lane;
      out[at++] = sum / (kCell * kCell);
    }
  }
}

// The distance from each pixel of `a` to the most alike of the nine nearest of `b`, or the other way round,
// whichever is greater. An edge that is a pixel out then differs by nothing.
void tolerantDistance(Planes<const float> a, Planes<const float> b, int width, int height, Span<float> out) {
  expectGrid(out, width, height);
  expect(a.count == b.count && a.size == out.size && b.size == out.size, "two pictures of one size");
  Scratch<float> buffer(3 * size_t(width));
  float* __restrict squares = buffer.data;
  for (int y = 0; y < height; y++) {
    const size_t row = size_t(y) * width;
    for (int way = 0; way < 2; way++) {
      const Planes<const float>&own = way ? b : a, &other = way ? a : b;
      float* __restrict nearest = &buffer[(1 + way) * size_t(width)];
      // The pixel itself comes first, so that one that is invalid in either picture stays so.
      for (int neighbour = 4; neighbour < 13; neighbour++) {
        const int right = neighbour % 3 - 1, below = neighbour % 9 / 3 - 1;
        if (y + below < 0 || y + below >= height) continue;
        const int first = right < 0, end = width - (right > 0);
        for (int x = first; x < end; x++) squares[x] = 0;
        for (size_t plane = 0; plane < a.count; plane++) {
          const float *here = own[plane] + row, *there = other[plane] + size_t(y + below) * width;
          for (int x = first; x < end; x++)
            squares[x] += (here[x] - there[x + right]) * (here[x] - there[x + right]);
        }
        for (int x = first; x < end; x++)
          nearest[x] = neighbour == 4 ? squares[x] : least(nearest[x], squares[x]);
      }
    }
    const float *fromA = &buffer[width], *fromB = fromA + width;
    for (int x = 0; x < width; x++) out[row + x] = sqrtf(greatest(fromA[x], fromB[x]));
  }
}

float sumAt(Planes<const float> planes, size_t at) {
  float sum = 0;
  for (size_t plane = 0; plane < planes.count; plane++) sum += planes[plane][at];
  return sum;
}

// Whether the planes of `darker` add up to over `lit` near a pixel. Eight rays are sampled out to `reach` px,
// and on to three times that for as long as they stay in its shadow.
bool hasLitGround(Planes<const float> darker, Planes<const float> lighter, int width, int height, int x,
                  int y, int reach, float lit) {
  // A shadow leaves less than this share of the light.
  constexpr float kShaded = 0.75f;
  for (int ray = 0; ray < 9; ray++) {
    for (int step = 1; step <= 6; step++) {
      const int distance = step * reach / 2;
      const size_t at = size_t(clamp(y + (ray / 3 - 1) * distance, 0, height - 1)) * width +
                        clamp(x + (ray % 3 - 1) * distance, 0, width - 1);
      const float sum = sumAt(darker, at);
      if (sum > lit) return true;
      if (distance >= reach && !(sum < kShaded * sumAt(lighter, at))) break;
    }
  }
  return false;
}

// Takes up to the share `discount` off each distance where one picture looks like the other in shade. The
// contrasts (a − b) / (a + b) then lie along the unit vector `tint`, and the darker picture has lit ground
// nearby. A white car has the same contrasts with its asphalt, but no such ground.
void discountShade(Planes<const float> a, Planes<const float> b, int width, int height,
                   Span<const float> tint, int reach, float discount, Span<float> distances) {
  expectGrid(distances, width, height);
  expect(a.count == tint.size && b.count == tint.size && a.size == distances.size &&
             b.size == distances.size && reach >= 0 && reach < 256,
         "two pictures of one size, a tint and a reach");
  // Sines of the angle from the tint, up to which it is surely shade, and from which it is not.
  constexpr float kSurely = 0.12f, kNot = 0.26f;
  constexpr float kNoise = 2, kLit = 0.85f;
  for (size_t i = 0; i < distances.size; i++) {
    if (!(distances[i] > kNoise)) continue;
    float along = 0, squares = 0, sumA = 0, sumB = 0;
    for (size_t plane = 0; plane < tint.size; plane++) {
      const float contrast = (a[plane][i] - b[plane][i]) / (a[plane][i] + b[plane][i]);
      along += contrast * tint[plane], squares += contrast * contrast;
      sumA += a[plane][i], sumB += b[plane][i];
    }
    const float sine = sqrtf(greatest(1 - along * along / squares, 0.0f));
    if (!(sine < kNot)) continue;
    const Planes<const float>&darker = sumA < sumB ? a : b, &lighter = sumA < sumB ? b : a;
    if (hasLitGround(darker, lighter, width, height, i % width, i / width, reach,
                     kLit * greatest(sumA, sumB)))
      distances[i] -= discount * least(1.0f, (kNot - sine) / (kNot - kSurely)) * (distances[i] - kNoise);
  }
}

// The quantile of the valid values within `radius` px both ways. Invalid where there are none.
void localQuantile(Span<const float> values, int width, int height, int radius, float share,
                   Span<float> out) {
  expectGrid(values, width, height);
  expectGrid(out, width, height);
  constexpr int kMostRadius = 4;
  expect(radius >= 0 && radius <= kMostRadius && share >= 0 && share <= 1, "a small radius and a share");
  float sorted[(2 * kMostRadius + 1) * (2 * kMostRadius + 1)];
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      int count = 0;
      for (int row = greatest(0, y - radius); row <= least(height - 1, y + radius); row++) {
        for (int column = greatest(0, x - radius); column <= least(width - 1, x + radius); column++) {
          const float value = values[size_t(row) * width + column];
          if (!isValid(value)) continue;
          int at = count++;
          for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
          sorted[at] = value;
        }
      }
      out[size_t(y) * width + x] = count ? sorted[int(share * (count - 1) + 0.5f)] : NAN;
    }
  }
}

// At each pixel, the mean of the lowest third of the valid values in up to nine planes.
void lowestThird(Planes<const float> planes, Span<float> out) {
  expect(planes.count <= 9 && planes.size == out.size, "up to nine planes of the output's length");
  for (size_t i = 0; i < out.size; i++) {
    float first = INFINITY, second = INFINITY, third = INFINITY;
    int count = 0;
    for (size_t plane = 0; plane < planes.count; plane++) {
      const float value = planes[plane][i];
      if (!isValid(value)) continue;
      count++;
      third = least(third, greatest(second, value));
      second = least(second, greatest(first, value));
      first = least(first, value);
    }
    out[i] = count > 6   ? (first + second + third) / 3
             : count > 3 ? (first + second) / 2
             : count     ? first
                         : NAN;
  }
}

}  // namespace

KERNEL_FAMILY(change, KERNEL(directions), KERNEL(steepness), KERNEL(correlateCells), KERNEL(tolerantDistance),
              KERNEL(discountShade), KERNEL(localQuantile), KERNEL(lowestThird));

}  // namespace ISA
