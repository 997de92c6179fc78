// SLIC superpixels (Achanta et al. 2012) on a fixed grid, with a fixed number of rounds. A segment therefore
// depends only on the pixels near it, and blocks that overlap enough agree at their seams.
#include "kernel.h"

namespace ISA {
namespace {

constexpr int kLargestSide = 64;

// Adds a pixel's weight, x, y, values and squared values to its segment's sums.
void addPixels(Planes<const float> planes, int width, int side, Span<const float> labels, size_t segments,
               bool withSquares, double* sums) {
  const size_t terms = 3 + 2 * planes.count, columns = (width + side - 1) / side;
  memset(sums, 0, segments * terms * sizeof(double));
  for (size_t start = 0, end; start < labels.size; start = end) {
    const size_t rowEnd = (start / width + 1) * width;
    for (end = start + 1; end < rowEnd && labels[end] == labels[start];) end++;
    if (!isValid(labels[start])) continue;
    expect(labels[start] >= 0 && labels[start] < segments, "labels of these segments");
    const size_t segment = labels[start];
    // Places count from the segment's own cell, so that they round alike in every block.
    const double count = end - start, x = double(start % width) - double(segment % columns * side);
    double* sum = sums + segment * terms;
    sum[0] += count;
    sum[1] += count * (x + (count - 1) / 2);
    sum[2] += count * (double(start / width) - double(segment / columns * side));
    for (size_t plane = 0; plane < planes.count; plane++) {
      const float* values = planes[plane];
      float total = 0, squares = 0;
      for (size_t i = start; i < end; i++) total += values[i];
      for (size_t i = start; withSquares && i < end; i++) squares += values[i] * values[i];
      sum[3 + plane] += total;
      sum[3 + planes.count + plane] += squares;
    }
  }
}

// Gives each pixel of a row of one cell to the nearest of the nine centres around that cell.
void assignRun(Planes<const float> planes, size_t start, int length, int y, int column, int columns, int rows,
               int side, float placeWeight, const float* centres, float* __restrict labels) {
  const size_t terms = 2 + planes.count;
  float nearest[kLargestSide], distance[kLargestSide];
  for (int x = 0; x < length; x++) nearest[x] = INFINITY, labels[x] = NAN;
  for (int row = greatest(0, y / side - 1); row < least(rows, y / side + 2); row++) {
    for (int other = greatest(0, column - 1); other < least(columns, column + 2); other++) {
      const float *centre = centres + (size_t(row) * columns + other) * terms, label = row * columns + other;
      const float across = (column - other) * side - centre[0], down = (y - row * side) - centre[1];
      for (int x = 0; x < length; x++)
        distance[x] = placeWeight * ((x + across) * (x + across) + down * down);
      for (size_t plane = 0; plane < planes.count; plane++) {
        const float *values = planes[plane] + start, mean = centre[2 + plane];
        for (int x = 0; x < length; x++) distance[x] += (values[x] - mean) * (values[x] - mean);
      }
      for (int x = 0; x < length; x++) {
        labels[x] = distance[x] < nearest[x] ? label : labels[x];
        nearest[x] = least(nearest[x], distance[x]);
      }
    }
  }
}

size_t segmentCount(Span<const float> labels, int width, int height, int side) {
  expectGrid(labels, width, height);
  expect(side >= 2 && side <= kLargestSide, "a side from 2 to 64");
  const size_t count = size_t((width + side - 1) / side) * ((height + side - 1) / side);
  expect(count < 1 << 24, "fewer segments than a float can count");
  return count;
}

// Labels each pixel with the cell that its segment began in. `compactness` is the difference in value that
// counts as much as one cell's distance.
void segment(Planes<const float> planes, int width, int height, int side, float compactness, int rounds,
             Span<float> labels) {
  const size_t count = segmentCount({labels.data, labels.size}, width, height, side),
               terms = 3 + 2 * planes.count;
  expect(planes.size == labels.size && rounds <= 100, "a label for each pixel, and up to 100 rounds");
  const int columns = (width + side - 1) / side, rows = count / columns;
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      const size_t at = size_t(y) * width + x;
      labels[at] = y / side * columns + x / side + 0 * planes[0][at];
    }
  }
  Scratch<double> sums(count * terms);
  Scratch<float> centres(count * (2 + planes.count));
  for (int round = 0; round < rounds; round++) {
    addPixels(planes, width, side, {labels.data, labels.size}, count, false, sums.data);
    for (size_t i = 0; i < count * (2 + planes.count); i++) {
      const double* sum = &sums[i / (2 + planes.count) * terms];
      centres[i] = sum[1 + i % (2 + planes.count)] / sum[0];
    }
    for (int y = 0; y < height; y++) {
      for (int column = 0; column < columns; column++) {
        const size_t start = size_t(y) * width + column * side;
        assignRun(planes, start, least(side, width - column * side), y, column, columns, rows, side,
                  compactness * compactness / (side * side), centres.data, &labels[start]);
      }
    }
  }
}

// Each segment's mean in every plane, and then its standard deviations. An empty segment is invalid.
void describeSegments(Planes<const float> planes, int width, int height, int side, Span<const float> labels,
                      Planes<float> features) {
  const size_t count = segmentCount(labels, width, height, side), terms = 3 + 2 * planes.count;
  expect(planes.size == labels.size && features.size == count && features.count == 2 * planes.count,
         "two features a plane");
  Scratch<double> sums(count * terms);
  addPixels(planes, width, side, labels, count, true, sums.data);
  for (size_t segment = 0; segment < count; segment++) {
    const double* sum = &sums[segment * terms];
    for (size_t plane = 0; plane < planes.count; plane++) {
      const double mean = sum[3 + plane] / sum[0];
      features[plane][segment] = mean;
      features[planes.count + plane][segment] =
          sqrt(greatest(sum[3 + planes.count + plane] / sum[0] - mean * mean, 0.0));
    }
  }
}

}  // namespace

KERNEL_FAMILY(segments, KERNEL(segment), KERNEL(describeSegments));

}  // namespace ISA
