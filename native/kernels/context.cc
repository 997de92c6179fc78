// The counting behind the context state: local binary patterns and grey-level co-occurrence.
#include "kernel.h"

namespace ISA {
namespace {

constexpr int kLevels = 256;
constexpr int kNeighbours = 16;
constexpr int kRadius = 2;
constexpr int kPatterns = kNeighbours + 2;

// Maps low..high to whole grey levels, 0..255. Invalid pixels stay so.
void quantise(Span<float> values, float low, float high) {
  const float scale = high > low ? 255 / (high - low) : 0;
  for (size_t i = 0; i < values.size; i++) {
    const float value = values[i], level = least(255.f, greatest(0.f, (value - low) * scale));
    values[i] = float(int32_t(level + 0.5f)) + value * 0;
  }
}

// A neighbour lies (x, y) from the pixel at offset `corner`, towards the next ones across and down.
struct Neighbour {
  int corner, across, down;
  float x, y;
};
constexpr uint32_t kInvalid = 1 << kNeighbours;

// Sets `bit` where the neighbour is at least the centre. Inlined, GCC would not vectorise it.
__attribute__((noinline)) void compare(const float* centre, Neighbour place, uint32_t bit, size_t count,
                                       uint32_t* __restrict codes) {
  const float *upper = centre + place.corner, *lower = upper + place.down;
  const float *upperNext = upper + place.across, *lowerNext = lower + place.across;
  for (size_t i = 0; i < count; i++) {
    const float top = upper[i] - centre[i] + place.x * (upperNext[i] - upper[i]);
    const float bottom = lower[i] - centre[i] + place.x * (lowerNext[i] - lower[i]);
    const float above = top + place.y * (bottom - top);
    const uint32_t set = above >= 0 ? bit : 0, invalid = isValid(above) ? 0 : kInvalid;
    codes[i] |= set + invalid;
  }
}

// Rotation-invariant uniform patterns (Ojala et al. 2002): bins 0..16 count set bits, and bin 17 is
// non-uniform.
void countPatterns(Span<const float> grey, int width, int height, Span<uint32_t> counts) {
  expectGrid(grey, width, height);
  expect(counts.size == kPatterns, "18 bins");
  const int inner = width - 2 * kRadius;
  if (inner <= 0) return;
  Neighbour places[kNeighbours];
  for (int k = 0; k < kNeighbours; k++) {
    const double angle = 2 * 3.141592653589793 * k / kNeighbours;
    const double x = round(1e5 * kRadius * cos(angle)) / 1e5, y = round(-1e5 * kRadius * sin(angle)) / 1e5;
    places[k] = {int(floor(y)) * width + int(floor(x)), x > floor(x), y > floor(y) ? width : 0,
                 float(x - floor(x)), float(y - floor(y))};
  }
  Scratch<uint32_t> scratch(inner);
  uint32_t* codes = scratch.data;
  // Neighbouring pixels count into different tallies, so that they do not wait for each other.
  uint32_t tallies[4][kPatterns + 1] = {};
  for (int row = kRadius; row < height - kRadius; row++) {
    const float* centre = &grey[size_t(row) * width + kRadius];
    memset(codes, 0, inner * 4);
    for (int k = 0; k < kNeighbours; k++) compare(centre, places[k], 1u << k, inner, codes);
    for (int i = 0; i < inner; i++) {
      const uint32_t code = codes[i];
      uint32_t changes = (code ^ (code >> 1)) & 0x7fff, ones = code - ((code >> 1) & 0x5555);
      changes &= changes - 1, changes &= changes - 1;
      ones = (ones & 0x3333) + ((ones >> 2) & 0x3333), ones = (ones + (ones >> 4)) & 0x0f0f;
      codes[i] = code >= kInvalid ? kPatterns : changes ? kPatterns - 1 : (ones + (ones >> 8)) & 31;
    }
    for (int i = 0; i < inner; i++) tallies[i % 4][codes[i]]++;
  }
  for (int bin = 0; bin < kPatterns; bin++)
    counts[bin] += tallies[0][bin] + tallies[1][bin] + tallies[2][bin] + tallies[3][bin];
}

// Adds to a symmetric 256 x 256 matrix the pairs of valid pixels that lie (dx, dy) apart.
void countPairs(Span<const float> grey, int width, int height, int dx, int dy, Span<int32_t> matrix) {
  expectGrid(grey, width, height);
  expect(matrix.size == kLevels * kLevels && abs(dx) <= 1 && (dy == 0 || dy == 1),
         "256 x 256 counts, and a neighbour");
  // The longer rows keep a column's cells out of one cache set, and their last cell takes the invalid pairs.
  constexpr int kStride = kLevels + 16;
  Scratch<int32_t> ordered(kLevels * kStride), cells(width);
  const int count = width - abs(dx);
  for (int y = 0; y + dy < height; y++) {
    const float *first = &grey[size_t(y) * width + (dx < 0)], *second = first + dy * width + dx;
    for (int x = 0; x < count; x++) {
      const float cell = first[x] * kStride + second[x];
      cells[x] = int32_t((cell >= 0) & (cell < kLevels * kStride) ? cell : kStride - 1);
    }
    for (int x = 0; x < count; x++) ordered[cells[x]]++;
  }
  for (int i = 0; i < kLevels; i++) {
    for (int j = 0; j < kLevels; j++)
      matrix[i * kLevels + j] += ordered[i * kStride + j] + ordered[j * kStride + i];
  }
}

// Of a symmetric matrix of counts c: Σc and Σc² of each row, and Σc by i + j and by |i − j|. Returns Σ c log2
// c.
double sumPairs(Span<const int32_t> matrix, Span<int32_t> rows, Span<double> rowSquares, Span<int32_t> bySum,
                Span<int32_t> byDifference) {
  expect(matrix.size == kLevels * kLevels && rows.size == kLevels && rowSquares.size == kLevels,
         "256 levels");
  expect(bySum.size == 2 * kLevels && byDifference.size == kLevels, "512 sums and 256 differences");
  constexpr uint32_t kSmall = 256;
  double small[kSmall] = {}, information[4] = {};
  for (uint32_t count = 2; count < kSmall; count++) small[count] = count * log2(count);
  const auto informationOf = [&](uint32_t count) {
    return count < kSmall ? small[count] : count * log2(count);
  };
  for (int i = 0; i < kLevels; i++) {
    const int32_t* row = &matrix[i * kLevels];
    int64_t sum = 0, squares = 0;
    for (int j = 0; j < kLevels; j++) sum += row[j], squares += int64_t(row[j]) * row[j];
    rows[i] = sum, rowSquares[i] = squares;
    if (sum == 0) continue;
    for (int j = 0; j < kLevels; j++) bySum[i + j] += row[j];
    for (int j = i + 1; j < kLevels; j++) byDifference[j - i] += 2 * row[j];
    byDifference[0] += row[i];
    information[0] += informationOf(row[i]) / 2;
    int j = i + 1;
    for (; j + 4 <= kLevels; j += 4) {
      for (int lane = 0; lane < 4; lane++) information[lane] += informationOf(row[j + lane]);
    }
    for (; j < kLevels; j++) information[0] += informationOf(row[j]);
  }
  return 2 * (information[0] + information[1] + information[2] + information[3]);
}

// product = matrix · vector, for a symmetric matrix. Single precision would not give six digits of an
// eigenvalue.
void multiply(Span<const int32_t> matrix, Span<const double> vector, Span<double> product) {
  expect(matrix.size == kLevels * kLevels && vector.size == kLevels && product.size == kLevels, "256 levels");
  constexpr int kRun = 32;
  for (int first = 0; first < kLevels; first += kRun) {
    double sums[kRun] = {};
    for (int i = 0; i < kLevels; i++) {
      if (vector[i] == 0) continue;
      for (int j = 0; j < kRun; j++) sums[j] += vector[i] * matrix[i * kLevels + first + j];
    }
    memcpy(&product[first], sums, sizeof sums);
  }
}

}  // namespace

KERNEL_FAMILY(context, KERNEL(quantise), KERNEL(countPatterns), KERNEL(countPairs), KERNEL(sumPairs),
              KERNEL(multiply));

}  // namespace ISA
