// Reading a plane between its pixels, whose centres are whole numbers.
#pragma once

#include "kernel.h"

namespace ISA {

template <typename T, int kLanes>
struct VectorOf {
  typedef T Type __attribute__((vector_size(sizeof(T) * kLanes)));
};

// Where some points, side by side in vectors, each fall among four pixels.
template <int kPoints>
struct BilinearPoints {
  using Coordinates = typename VectorOf<double, kPoints>::Type;
  using Values = typename VectorOf<float, kPoints>::Type;
  using Places = typename VectorOf<int32_t, kPoints>::Type;

  Places at, right, below;
  // `down` is NaN for a point outside the plane.
  Values across, down;

  // Up to half a pixel beyond the outer centres, the edge's own value holds.
  BilinearPoints(Coordinates x, Coordinates y, int width, int height) {
    const Coordinates zero = {};
    const auto isInside = (x >= -0.5) & (x <= width - 0.5) & (y >= -0.5) & (y <= height - 0.5);
    x = isInside ? clamp(x, zero, zero + (width - 1.0)) : zero;
    y = isInside ? clamp(y, zero, zero + (height - 1.0)) : zero;
    const Places column = __builtin_convertvector(x, Places), row = __builtin_convertvector(y, Places);
    x -= __builtin_convertvector(column, Coordinates);
    y -= __builtin_convertvector(row, Coordinates);
    across = __builtin_convertvector(x, Values);
    down = __builtin_convertvector(isInside ? y : zero + double(NAN), Values);
    at = row * width + column;
    right = (across > 0) & 1;
    below = (down > 0) & width;
  }

  Values of(const float* plane) const {
    const auto gather = [plane](Places places) {
      Values values;
      for (int point = 0; point < kPoints; point++) values[point] = plane[places[point]];
      return values;
    };
    const auto alongRow = [&](Places left) {
      const Values start = gather(left);
      return start + across * (gather(left + right) - start);
    };
    const Values upper = alongRow(at);
    return upper + down * (alongRow(at + below) - upper);
  }
};

// The same for one point.
struct Bilinear : BilinearPoints<1> {
  Bilinear(double x, double y, int width, int height)
      : BilinearPoints(Coordinates{x}, Coordinates{y}, width, height) {}

  float of(const float* plane) const { return BilinearPoints::of(plane)[0]; }
};

}  // namespace ISA
