// Statistics of one shape moved to many places, as grading needs.
#include "whitening.h"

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

// Mean absolute Haar coefficients of level 1, undecimated, of each plane: approximation, horizontal, vertical
// and diagonal.
void haarMeans(Planes<const float> planes, int width, Span<const int32_t> indices, Span<double> means) {
  expect(width > 0 && means.size == 4 * planes.count, "a width, and four means for each plane");
  Scratch<uint32_t> corners(indices.size);
  size_t squares = 0;
  uint32_t rowStart = 0;
  for (size_t i = 0; i < indices.size; i++) {
    const uint32_t at = indices[i];
    if (at - rowStart >= uint32_t(width)) rowStart = at - at % uint32_t(width);
    corners[squares] = at;
    squares += size_t(at) + width + 1 < planes.size && at - rowStart + 1 != uint32_t(width);
  }
  typedef float Four __attribute__((vector_size(16)));
  typedef int32_t Bits __attribute__((vector_size(16)));
  // Sums of this many floats lose nothing that matters, and are quicker than doubles.
  constexpr size_t CHUNK = 64;
  for (size_t plane = 0; plane < planes.count; plane++) {
    double sums[4] = {};
    size_t count = 0;
    for (size_t first = 0; first < squares; first += CHUNK) {
      Four part = {};
      for (size_t i = first; i < least(squares, first + CHUNK); i++) {
        const float *above = planes[plane] + corners[i], *below = above + width;
        // The sum and the step along each of the square's rows, and then those of the two rows.
        const Four signs = {1, 1, -1, -1};
        const Four top = above[0] + signs * above[1], bottom = below[0] + signs * below[1];
        const Four coefficients = top + Four{1, -1, 1, -1} * bottom;
        if (!isValid(coefficients[0])) continue;
        part += Four(Bits(coefficients) & INT32_MAX);
        count++;
      }
      for (int kind = 0; kind < 4; kind++) sums[kind] += part[kind];
    }
    for (int kind = 0; kind < 4; kind++) means[4 * plane + kind] = sums[kind] / (2.0 * count);
  }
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

// The mean of the `count` largest distances, from their squares. Those within about a thousandth count as
// equal.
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

// The mean of the `judged` largest Mahalanobis distances among the first `count` pixels, on some of their
// planes.
double furthestDistance(Planes<const float> planes, uint32_t count, Span<const int32_t> chosen,
                        Span<const double> mean, Span<const double> covariance, uint32_t judged) {
  expect(count <= planes.size && mean.size == planes.count, "pixels within the planes, and their mean");
  expectGrid(covariance, planes.count, planes.count);
  const size_t size = chosen.size;
  Scratch<Argument> items(size);
  Scratch<double> origin(size), marginal(size * size), matrix(size * size);
  for (size_t i = 0; i < size; i++) expect(size_t(chosen[i]) < planes.count, "a choice among the planes");
  for (size_t i = 0; i < size; i++) {
    items[i] = planes.items[chosen[i]];
    origin[i] = mean[chosen[i]];
    for (size_t j = 0; j < size; j++)
      marginal[i * size + j] = covariance[chosen[i] * planes.count + chosen[j]];
  }
  whitening({marginal.data, size * size}, size, {matrix.data, size * size});
  Scratch<float> squares(count);
  squaredNorms({items.data, size, count}, {origin.data, size}, {matrix.data, size * size},
               {squares.data, count});
  return meanOfFurthest({squares.data, count}, judged);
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

KERNEL_FAMILY(patches, KERNEL(placeShape), KERNEL(haarMeans), KERNEL(gatherMeans), KERNEL(furthestDistance),
              KERNEL(clearInvalid));

}  // namespace ISA
