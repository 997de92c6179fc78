// Resampling through a homography, and the derivatives that alignment needs. Pixel centres are whole numbers
// here.
#include "bilinear.h"
#include "lanes.h"

namespace ISA {
namespace {

constexpr int kPoints = REGISTER_BYTES / sizeof(double);
using Points = BilinearPoints<kPoints>;
using Coordinates = Points::Coordinates;
using Values = Points::Values;

// A run of a row's pixels, from column `first` on in steps, and where a homography takes them.
struct WarpedRun {
  Coordinates x, scale, u, v;

  WarpedRun(Span<const double> h, int first, int step, int y) {
    for (int point = 0; point < kPoints; point++) x[point] = point;
    x = (x + double(first)) * double(step);
    scale = 1 / (h[6] * x + h[7] * y + h[8]);
    u = (h[0] * x + h[1] * y + h[2]) * scale;
    v = (h[3] * x + h[4] * y + h[5]) * scale;
  }
};

Values narrow(Coordinates wide) { return __builtin_convertvector(wide, Values); }
Coordinates widen(Values values) { return __builtin_convertvector(values, Coordinates); }

// Stores as many of the values as the row has `room` for.
void store(Values values, int room, float* out) {
  if (room >= kPoints)
    memcpy(out, &values, sizeof values);
  else
    for (int point = 0; point < room; point++) out[point] = values[point];
}

// out(x, y) = values(H · (x, y, 1)).
void resample(Span<const float> values, int width, int height, Span<const double> h, int outWidth,
              int outHeight, Span<float> out) {
  expectGrid(values, width, height);
  expectGrid(out, outWidth, outHeight);
  expect(h.size == 9, "a 3 x 3 matrix");
  for (int y = 0; y < outHeight; y++) {
    for (int x = 0; x < outWidth; x += kPoints) {
      const WarpedRun run(h, x, 1, y);
      store(Points(run.u, run.v, width, height).of(values.data), outWidth - x,
            &out[size_t(y) * outWidth + x]);
    }
  }
}

// Central differences along x and y, and the root of their magnitude. The border is invalid.
void gradients(Span<const float> values, int width, int height, Planes<float> out) {
  expectGrid(values, width, height);
  expect(out.count == 3 && out.size == values.size, "three planes of the same size");
  float *alongX = out[0], *alongY = out[1], *strength = out[2];
  for (size_t i = 0; i < values.size; i++) alongX[i] = alongY[i] = NAN;
  for (size_t row = width; row + width < values.size; row += width) {
    for (size_t i = row + 1; i + 1 < row + width; i++) {
      alongX[i] = (values[i + 1] - values[i - 1]) / 2;
      alongY[i] = (values[i + width] - values[i - width]) / 2;
    }
  }
  for (size_t i = 0; i < values.size; i++)
    strength[i] = sqrtf(sqrtf(alongX[i] * alongX[i] + alongY[i] * alongY[i]));
}

// out(x, y) = values(x + right, y + below), at every `step`th pixel. All pixels share their weights, so this
// is several times as fast as a general warp.
void sampleShifted(const float* values, int width, int height, double right, double below, int step,
                   float* __restrict out) {
  const int columns = (width + step - 1) / step, left = floor(right), top = floor(below);
  const float across = right - left, down = below - top;
  const int nextColumn = across > 0, nextRow = down > 0;
  const int first = least(columns, (greatest(0, -left) + step - 1) / step);
  const int end = clamp((width - nextColumn - left + step - 1) / step, first, columns);
  for (int y = 0; y < height; y += step, out += columns) {
    for (int x = 0; x < columns; x++) out[x] = NAN;
    if (y + top < 0 || y + top + nextRow >= height || first == end) continue;
    const float* upper = values + size_t(y + top) * width + (first * step + left);
    const float* lower = upper + nextRow * width;
    for (size_t x = 0, at = 0; x < size_t(end - first); x++, at += step) {
      const float high = upper[at] + across * (upper[at + nextColumn] - upper[at]);
      const float low = lower[at] + across * (lower[at + nextColumn] - lower[at]);
      out[first + x] = high + down * (low - high);
    }
  }
}

// At every `step`th pixel both ways: the reference, the warped picture, and that picture's derivative by each
// of the parameters h2, h5 (translation), h0, h1, h3, h4 (affine), h6, h7 (perspective), as many as `out` has
// room for. `moving` is a picture and its two gradients.
void linearise(Span<const float> reference, Planes<const float> moving, int width, int height,
               Span<const double> h, int step, Planes<float> out) {
  expectGrid(reference, width, height);
  expect(moving.count == 3 && moving.size == reference.size && h.size == 9 && step > 0 &&
             step <= greatest(width, height),
         "a picture, gradients and a matrix");
  expect(out.count <= 10 && out.size == size_t((width + step - 1) / step) * ((height + step - 1) / step),
         "room for the sample");
  if (out.count > 0) sampleShifted(reference.data, width, height, 0, 0, step, out[0]);
  const bool isShift =
      h[0] == 1 && h[1] == 0 && h[3] == 0 && h[4] == 1 && h[6] == 0 && h[7] == 0 && h[8] == 1;
  if (isShift && out.count <= 4 && fabs(h[2]) < width && fabs(h[5]) < height) {
    for (size_t term = 1; term < out.count; term++)
      sampleShifted(moving[term - 1], width, height, h[2], h[5], step, out[term]);
    return;
  }
  const int columns = (width + step - 1) / step;
  for (int y = 0; y < height; y += step) {
    for (int column = 0; column < columns; column += kPoints) {
      const WarpedRun run(h, column, step, y);
      const Points places(run.u, run.v, width, height);
      const Values dx = narrow(widen(places.of(moving[1])) * run.scale);
      const Values dy = narrow(widen(places.of(moving[2])) * run.scale);
      const Values dw = narrow(-(widen(dx) * run.u + widen(dy) * run.v));
      const Values x = narrow(run.x), row = Values{} + float(y);
      const Values terms[] = {
          places.of(moving[0]), dx, dy, dx * x, dx * row, dy * x, dy * row, dw * x, dw * row};
      const size_t sample = size_t(y / step) * columns + column;
      for (size_t term = 1; term < out.count; term++)
        store(terms[term - 1], columns - column, out[term] + sample);
    }
  }
}

}  // namespace

KERNEL_FAMILY(warp, KERNEL(resample), KERNEL(gradients), KERNEL(linearise));

}  // namespace ISA
