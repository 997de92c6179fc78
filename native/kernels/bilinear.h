// Reading a plane between its pixels, whose centres are whole numbers.
#pragma once

#include "kernel.h"

namespace ISA {

// Where a point falls among four pixels.
struct Bilinear {
  size_t at, right, below;
  float across, down;
  bool isInside;

  // Up to half a pixel beyond the outer centres, the edge's own value holds.
  Bilinear(double x, double y, int width, int height) {
    isInside = x >= -0.5 && x <= width - 0.5 && y >= -0.5 && y <= height - 0.5;
    x = isInside ? clamp(x, 0.0, width - 1.0) : 0;
    y = isInside ? clamp(y, 0.0, height - 1.0) : 0;
    const int column = x, row = y;
    across = x - column, down = y - row;
    at = size_t(row) * width + column, right = across > 0, below = down > 0 ? width : 0;
  }

  float of(const float* plane) const {
    const float upper = plane[at] + across * (plane[at + right] - plane[at]);
    const float lower = plane[at + below] + across * (plane[at + below + right] - plane[at + below]);
    return isInside ? upper + down * (lower - upper) : NAN;
  }
};

}  // namespace ISA
