// Statistics of one shape moved to many places, as grading needs.
#include "kernel.h"

namespace ISA {
namespace {

// Moves a shape, given as x and y offsets, to (x, y), and lists the usable pixels that it covers there.
double placeShape(Span<const uint8_t> usable, int width, int height, Planes<const int32_t> offsets, int x,
                  int y, Span<int32_t> indices) {
  expectGrid(usable, width, height);
  expect(offsets.count == 2 && indices.size >= offsets.size, "x and y offsets, and room for them");
  const int32_t *right = offsets[0], *down = offsets[1];
  size_t count = 0;
  for (size_t i = 0; i < offsets.size; i++) {
    const size_t column = int64_t(x) + right[i], row = int64_t(y) + down[i];
    if (column >= size_t(width) || row >= size_t(height)) continue;
    indices[count] = row * width + column;
    count += usable[row * width + column] != 0;
  }
  return count;
}

// Mean absolute Haar coefficients of level 1, undecimated: approximation, horizontal, vertical, diagonal.
void haarMeans(Span<const float> plane, int width, Span<const int32_t> indices, Span<double> means) {
  expect(width > 0 && means.size == 4, "a width and four means");
  // Sums of this many floats lose nothing that matters, and are quicker than doubles.
  constexpr size_t CHUNK = 64;
  double sums[4] = {}, count = 0;
  uint32_t rowStart = 0;
  for (size_t first = 0; first < indices.size; first += CHUNK) {
    float part[4] = {};
    int valid = 0;
    for (size_t i = first; i < indices.size && i < first + CHUNK; i++) {
      const uint32_t at = indices[i];
      if (at - rowStart >= uint32_t(width)) rowStart = at - at % uint32_t(width);
      if (size_t(at) + width + 1 >= plane.size || at - rowStart + 1 == uint32_t(width)) continue;
      const float a = plane[at], b = plane[at + 1], c = plane[at + width], d = plane[at + width + 1];
      const float top = a + b, bottom = c + d, topStep = a - b, bottomStep = c - d;
      if (!isValid(top + bottom)) continue;
      part[0] += fabsf(top + bottom);
      part[1] += fabsf(top - bottom);
      part[2] += fabsf(topStep + bottomStep);
      part[3] += fabsf(topStep - bottomStep);
      valid++;
    }
    for (int kind = 0; kind < 4; kind++) sums[kind] += part[kind];
    count += valid;
  }
  for (int kind = 0; kind < 4; kind++) means[kind] = sums[kind] / (2 * count);
}

// Copies the indexed pixels of each plane to the start of its output, and gives their means.
void gatherMeans(Planes<const float> planes, Span<const int32_t> indices, Planes<float> picked,
                 Span<double> means) {
  expect(picked.count == planes.count && means.size == planes.count, "an output for each plane");
  expect(picked.size >= indices.size, "room for every index");
  uint32_t highest = 0;
  for (size_t i = 0; i < indices.size; i++) highest = greatest<uint32_t>(highest, indices[i]);
  expect(highest < planes.size, "indices within the planes");
  for (size_t plane = 0; plane < planes.count; plane++) {
    const float* from = planes[plane];
    float* to = picked[plane];
    double sums[4] = {};
    size_t i = 0;
    for (; i + 4 <= indices.size; i += 4) {
      for (size_t lane = 0; lane < 4; lane++) sums[lane] += to[i + lane] = from[indices[i + lane]];
    }
    for (; i < indices.size; i++) sums[0] += to[i] = from[indices[i]];
    for (; i < picked.size; i++) to[i] = NAN;
    means[plane] = (sums[0] + sums[1] + sums[2] + sums[3]) / indices.size;
  }
}

// The mean of the `count` largest distances, from their squares. Those within about a thousandth count as equal.
double meanOfFurthest(Span<const float> squares, uint32_t count) {
  expect(count > 0 && count <= squares.size, "a count of at least one, and at most all");
  // The bits of floats that are not negative sort as the floats do, so the limit is found bit by bit.
  Scratch<int32_t> bits(squares.size);
  memcpy(bits.data, squares.data, squares.size * sizeof(float));
  int32_t limit = 0;
  for (int32_t bit = 1 << 30; bit >= 1 << 14; bit >>= 1) {
    uint32_t reaching = 0;
    for (size_t i = 0; i < squares.size; i++) reaching += bits.data[i] >= (limit | bit);
    if (reaching >= count) limit |= bit;
  }
  float lowest;
  memcpy(&lowest, &limit, sizeof lowest);
  double sum = 0, taken = 0;
  for (size_t i = 0; i < squares.size; i++) {
    if (bits[i] >= limit) sum += sqrtf(squares[i]), taken++;
  }
  return (sum - (taken - count) * sqrtf(lowest)) / count;
}

// Clears the cells where any plane is invalid.
void clearInvalid(Planes<const float> planes, Span<uint8_t> cells) {
  expect(cells.size == planes.size, "a cell for each pixel");
  uint8_t* __restrict kept = cells.data;
  for (size_t plane = 0; plane < planes.count; plane++) {
    const float* values = planes[plane];
    for (size_t i = 0; i < planes.size; i++) kept[i] &= -isValid(values[i]);
  }
}

}  // namespace

KERNEL_FAMILY(patches, KERNEL(placeShape), KERNEL(haarMeans), KERNEL(gatherMeans), KERNEL(meanOfFurthest),
              KERNEL(clearInvalid));

}  // namespace ISA
