// Drawing a mosaic. Where a capture lies is given at the nodes of a mesh, `step` px apart, the first of them
// at the centre of the first pixel.
#include "bilinear.h"

namespace ISA {
namespace {

// Values at the nodes over a window.
struct Mesh {
  int step;
  size_t columns, rows;

  Mesh(int width, int height, int step) : step(step) {
    expect(width > 0 && height > 0 && step > 0, "a window and a step");
    columns = (width - 1) / step + 2, rows = (height - 1) / step + 2;
  }

  // Calls visit(x, y, values) for each pixel of the cells whose corners are all known.
  template <size_t count, typename Visit>
  void forEachPixel(Planes<const float> nodes, int width, int height, Visit visit) const {
    expect(nodes.count >= count && nodes.size == columns * rows, "values at each node");
    for (int y = 0; y < height; y++) {
      const float down = float(y % step) / step;
      for (size_t cell = 0; cell + 1 < columns; cell++) {
        float left[count], slope[count], values[count];
        for (size_t k = 0; k < count; k++) {
          const float* at = nodes[k] + y / step * columns + cell;
          left[k] = at[0] + down * (at[columns] - at[0]);
          slope[k] = (at[1] + down * (at[columns + 1] - at[1]) - left[k]) / step;
        }
        if (!isValid(slope[0])) continue;
        const size_t first = cell * step, length = least<size_t>(step, width - first);
        for (size_t x = 0; x < length; x++) {
          for (size_t k = 0; k < count; k++) values[k] = left[k] + slope[k] * x;
          visit(first + x, y, values);
        }
      }
    }
  }
};

// Gives `capture` each pixel for which its cost, the one plane of `nodes`, is the least so far.
void claim(Planes<const float> nodes, int step, int capture, int width, int height, Span<float> costs,
           Span<int32_t> owners) {
  expectGrid(costs, width, height);
  expectGrid(owners, width, height);
  Mesh(width, height, step).forEachPixel<1>(nodes, width, height, [&](size_t x, size_t y, const float* cost) {
    const size_t pixel = y * width + x;
    if (*cost < costs[pixel]) costs[pixel] = *cost, owners[pixel] = capture;
  });
}

// Fills the pixels that `capture` owns from its planes. `nodes` are x and y in those planes. Each band's
// values are multiplied by a gain for their column and one for their row, which follow each other in its
// plane of `gains`.
void draw(Planes<const float> planes, int planeWidth, int planeHeight, Planes<const float> gains,
          Planes<const float> nodes, int step, int capture, int width, int height, Span<const int32_t> owners,
          Planes<float> out) {
  expectGrid(owners, width, height);
  expect(planeWidth > 0 && planeHeight > 0 && planes.size == size_t(planeWidth) * planeHeight &&
             out.size == owners.size && out.count == planes.count && gains.count == planes.count &&
             gains.size == size_t(width) + height,
         "gains and an output for each plane");
  Mesh(width, height, step).forEachPixel<2>(nodes, width, height, [&](size_t x, size_t y, const float* at) {
    const size_t pixel = y * width + x;
    if (owners[pixel] != capture) return;
    const Bilinear place(at[0], at[1], planeWidth, planeHeight);
    for (size_t band = 0; band < planes.count; band++)
      out[band][pixel] = gains[band][x] * gains[band][width + y] * place.of(planes[band]);
  });
}

}  // namespace

KERNEL_FAMILY(mosaic, KERNEL(claim), KERNEL(draw));

}  // namespace ISA
