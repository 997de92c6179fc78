// Undoes PNG's row filters (ISO 15948, section 9).
#include "kernel.h"

namespace ISA {
namespace {

// A byte depends on those to its left and above, so no two of a row can be found at once. Rows can, if each
// runs one pixel behind the row above. This many are skewed into the lanes of a vector.
constexpr size_t kRows = 64;

// One step of that front. Lane 0 holds the finished row above the group.
struct Step {
  uint8_t lanes[kRows + 1];
};

// Adds each lane's prediction, in bytes and without branches so that it fills the widest vectors.
void advance(uint8_t* __restrict now, const Step& before, const Step& earlier, const uint8_t* filters) {
  for (size_t row = 0; row < kRows; row++) {
    const uint8_t left = before.lanes[row + 1], above = before.lanes[row], corner = earlier.lanes[row];
    const auto gap = [](uint8_t a, uint8_t b) -> uint8_t { return greatest(a, b) - least(a, b); };
    const auto onlyIf = [](bool holds, uint8_t value) -> uint8_t { return -holds & value; };
    // Paeth takes the neighbour nearest to left + above − corner. The corner can win only from between them.
    const uint8_t offLeft = gap(above, corner), offAbove = gap(left, corner);
    const uint8_t offCorner = gap(offLeft, offAbove) | onlyIf((left >= corner) == (above >= corner), 255);
    const uint8_t side = offLeft <= offAbove ? left : above;
    const uint8_t paeth = least(offLeft, offAbove) <= offCorner ? side : corner;
    const uint8_t mean = (left & above) + ((left ^ above) >> 1), filter = filters[row];
    now[row] += onlyIf(filter == 1, left) | onlyIf(filter == 2, above) | onlyIf(filter == 3, mean) |
                onlyIf(filter == 4, paeth);
  }
}

// `filtered` has each row's filter type and then its bytes; `out` starts as zeros and gets the bytes alone.
void unfilter(Span<const uint8_t> filtered, int height, int pixelBytes, Span<uint8_t> out) {
  expect(height > 0 && pixelBytes > 0 && pixelBytes <= 8, "a height and a pixel size");
  expect(out.size > 0 && out.size % height == 0 && filtered.size == out.size + height, "whole rows");
  const size_t rowBytes = out.size / height, lag = pixelBytes, length = rowBytes + (kRows + 1) * lag;
  Scratch<Step> steps(length);

  for (size_t top = 0; top < size_t(height); top += kRows) {
    const size_t rows = least(kRows, height - top);
    const uint8_t* above = top > 0 ? &out[(top - 1) * rowBytes] : out.data;
    const auto rowAt = [&](size_t row) { return &filtered[(top + row) * (rowBytes + 1) + 1]; };
    uint8_t filters[kRows] = {};
    // Zeros below zeros stay zeros under every filter, and most of a label mask is just that.
    bool blank = allZero(above, rowBytes);
    for (size_t row = 0; row < rows; row++) {
      filters[row] = rowAt(row)[-1];
      expect(filters[row] <= 4, "a known filter type");
      blank = blank && allZero(rowAt(row), rowBytes);
    }
    if (blank) continue;

    memset(steps.data, 0, length * sizeof(Step));
    for (size_t lane = 0; lane <= rows; lane++) {
      const uint8_t* bytes = lane == 0 ? above : rowAt(lane - 1);
      Step* skewed = &steps[(lane + 1) * lag];
#pragma GCC unroll 8
      for (size_t x = 0; x < rowBytes; x++) skewed[x].lanes[lane] = bytes[x];
    }
    for (size_t at = 2 * lag; at < length; at++) {
      advance(steps[at].lanes + 1, steps[at - lag], steps[at - 2 * lag], filters);
    }
    for (size_t lane = 1; lane <= rows; lane++) {
      uint8_t* bytes = &out[(top + lane - 1) * rowBytes];
      const Step* skewed = &steps[(lane + 1) * lag];
#pragma GCC unroll 8
      for (size_t x = 0; x < rowBytes; x++) bytes[x] = skewed[x].lanes[lane];
    }
  }
}

}  // namespace

KERNEL_FAMILY(png, KERNEL(unfilter));

}  // namespace ISA
