// Connected regions of a label picture, and distances from a region.
#include "kernel.h"

namespace ISA {
namespace {

// Writes each horizontal run of one non-black colour as [y, first x, x after the last, 0xRRGGBB].
// Pixels are grey or RGB, with or without alpha; transparent ones are black.
// Returns the number of runs, which may exceed the room given.
double colourRuns(Span<const uint8_t> samples, int width, int height, int channels, Span<int32_t> runs) {
  expect(width > 0 && height > 0 && channels >= 1 && channels <= 4, "a size and one to four channels");
  const size_t rowBytes = size_t(width) * channels;
  expect(samples.size == rowBytes * height, "width x height pixels");
  size_t count = 0;
  for (int y = 0; y < height; y++) {
    const uint8_t* row = &samples[y * rowBytes];
    if (allZero(row, rowBytes)) continue;
    const auto colourAt = [row, channels](int x) {
      const uint8_t* pixel = row + size_t(x) * channels;
      if (channels % 2 == 0 && pixel[channels - 1] == 0) return 0;
      return channels < 3 ? pixel[0] * 0x010101 : pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    };
    for (int x = 0; x < width;) {
      const int start = x, colour = colourAt(x);
      while (x < width && colourAt(x) == colour) x++;
      if (colour == 0) continue;
      const int32_t run[] = {y, start, x, colour};
      if (++count * 4 <= runs.size) memcpy(&runs[(count - 1) * 4], run, sizeof run);
    }
  }
  return count;
}

// Squared Euclidean distance from each pixel to the nearest set cell, in px².
// Meijster, Roerdink and Hesselink (2000): columns first, then the lower envelope of parabolas per row.
void squaredDistances(Span<const uint8_t> cells, int width, int height, Span<float> distances) {
  expectGrid(cells, width, height);
  expectGrid(distances, width, height);
  const float far = width + height;
  for (size_t i = 0; i < cells.size; i++) {
    distances[i] = cells[i] ? 0 : i < size_t(width) ? far : distances[i - width] + 1;
  }
  for (size_t i = cells.size - width; i-- > 0;) distances[i] = least(distances[i], distances[i + width] + 1);

  Scratch<int64_t> rise(width), apex(width), start(width);
  const auto parabola = [&](int64_t x, int64_t at) { return (x - at) * (x - at) + rise[at]; };
  for (int y = 0; y < height; y++) {
    float* row = &distances[size_t(y) * width];
    for (int x = 0; x < width; x++) rise[x] = int64_t(row[x]) * int64_t(row[x]);
    int top = -1;
    for (int64_t x = 0; x < width; x++) {
      while (top >= 0 && parabola(start[top], apex[top]) > parabola(start[top], x)) top--;
      const int64_t from =
          top < 0 ? 0 : 1 + (parabola(0, x) - parabola(0, apex[top])) / (2 * (x - apex[top]));
      if (from < width) top++, apex[top] = x, start[top] = from;
    }
    for (int x = width - 1; x >= 0; x--) {
      row[x] = parabola(x, apex[top]);
      if (x == start[top]) top--;
    }
  }
}

}  // namespace

KERNEL_FAMILY(regions, KERNEL(colourRuns), KERNEL(squaredDistances));

}  // namespace ISA
