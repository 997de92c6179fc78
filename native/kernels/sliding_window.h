// Running sums over a plane of whole numbers. They are exact, so no value depends on where a block starts.
#pragma once

#include "kernel.h"

namespace ISA {

// Count, sum and sum of squares.
constexpr int kMoments = 3;

// Sums over a square window that slides down a plane one row at a time, clipped at the edges.
class SlidingWindow {
 public:
  SlidingWindow(const float* steps, int width, int height, int radius)
      : steps_(steps),
        width_(width),
        height_(height),
        radius_(radius),
        stride_(width + 2 * size_t(radius) + 1),
        columns_(kMoments * size_t(width)),
        totals_(kMoments * stride_) {
    for (int y = 0; y < radius; y++) addRow(y, 1);
  }

  void centreOn(int y) {
    addRow(y + radius_, 1);
    addRow(y - radius_ - 1, -1);
    double running[kMoments] = {};
    for (int x = 0; x < width_; x++) {
      for (int m = 0; m < kMoments; m++) {
        totals_[m * stride_ + radius_ + 1 + x] = running[m] += columns_[size_t(m) * width_ + x];
      }
    }
    for (int m = 0; m < kMoments; m++) {
      for (size_t x = stride_ - radius_; x < stride_; x++) totals_[m * stride_ + x] = running[m];
    }
  }

  double sum(int moment, size_t x) const {
    const double* totals = &totals_[moment * stride_];
    return totals[x + 2 * size_t(radius_) + 1] - totals[x];
  }

 private:
  void addRow(int y, double sign) {
    if (y < 0 || y >= height_) return;
    const float* row = steps_ + size_t(y) * width_;
    double *count = columns_.data, *sum = count + width_, *squares = sum + width_;
    for (int x = 0; x < width_; x++) {
      const double value = isValid(row[x]) ? row[x] : 0.0f;
      count[x] += isValid(row[x]) ? sign : 0;
      sum[x] += sign * value;
      squares[x] += sign * value * value;
    }
  }

  const float* steps_;
  const int width_, height_, radius_;
  const size_t stride_;
  Scratch<double> columns_, totals_;
};

}  // namespace ISA
