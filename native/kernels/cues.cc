// What the default detector measures at each pixel, and how it pools that over octaves. Invalid pixels stay
// invalid.
#include "rows.h"

namespace ISA {
namespace {

// The harmonic mean of floor + |x − neighbour|² over the valid neighbours at `offsets`, which are pairs of dx
// and dy. It is high only where a pixel is unlike all of them, so not on an edge or a line.
void isolation(Planes<const float> planes, int width, int height, Span<const int32_t> offsets, float floor,
               Span<float> out) {
  expectGrid(out, width, height);
  expect(planes.size == out.size && offsets.size % 2 == 0, "planes of one length, and pairs of offsets");
  int reach = 0;
  for (size_t at = 0; at < offsets.size; at++) reach = greatest(reach, abs(clamp(offsets[at], -99, 99)));
  expect(reach <= 64, "offsets within 64 px");
  // A row holds each plane in turn, with invalid pixels on both sides.
  const size_t length = padded(width), stride = length + 2 * reach;
  RowRing rows(2 * reach + 1, planes.count * stride);
  Scratch<const float*> neighbours(offsets.size / 2);
  Scratch<float> means(length);
  for (int y = 0, loaded = 0; y < height; y++) {
    for (; loaded < least(height, y + reach + 1); loaded++) {
      for (size_t plane = 0; plane < planes.count; plane++) {
        float* row = rows[loaded] + plane * stride;
        for (size_t x = 0; loaded <= 2 * reach && x < stride; x++) row[x] = NAN;
        memcpy(row + reach, planes[plane] + size_t(loaded) * width, width * sizeof(float));
      }
    }
    size_t used = 0;
    for (size_t at = 0; at < offsets.size; at += 2) {
      const int row = y + offsets[at + 1];
      if (row >= 0 && row < height) neighbours[used++] = rows[row] + reach + offsets[at];
    }
    const float* own = rows[y] + reach;
    for (size_t x = 0; x < size_t(width); x += 2 * FLOAT_LANES) {
      Floats sums[2] = {}, counts[2] = {};
      for (size_t neighbour = 0; neighbour < used; neighbour++) {
        Floats squares[2] = {Floats{} + floor, Floats{} + floor};
        for (size_t at = x; at < planes.count * stride; at += stride) {
          for (int part = 0; part < 2; part++) {
            const size_t place = at + part * FLOAT_LANES;
            const Floats step = loadFloats(own + place) - loadFloats(neighbours[neighbour] + place);
            squares[part] += step * step;
          }
        }
        for (int part = 0; part < 2; part++) {
          const Ints valid = squares[part] == squares[part];
          sums[part] += valid ? 1 / squares[part] : Floats{};
          counts[part] += valid ? Floats{} + 1 : Floats{};
        }
      }
      for (int part = 0; part < 2; part++) {
        const size_t place = x + part * FLOAT_LANES;
        const Floats mean =
            counts[part] > 0 ? counts[part] / sums[part] : floor + 0 * loadFloats(own + place);
        memcpy(&means[place], &mean, sizeof mean);
      }
    }
    memcpy(&out[size_t(y) * width], means.data, width * sizeof(float));
  }
}

// Lists the valid pixels from the lowest value up, by radix, and counts them.
size_t sortPixels(Span<const float> values, int32_t* order) {
  constexpr int kBits = 8, kBuckets = 1 << kBits;
  Scratch<uint32_t> keys(values.size);
  Scratch<int32_t> spare(values.size);
  size_t count = 0;
  for (size_t i = 0; i < values.size; i++) {
    memcpy(&keys[i], &values[i], sizeof(float));
    keys[i] = keys[i] >> 31 ? ~keys[i] : keys[i] | 0x80000000u;
    if (isValid(values[i])) order[count++] = i;
  }
  for (int shift = 0; shift < 32; shift += kBits) {
    const int32_t* from = shift / kBits % 2 ? spare.data : order;
    int32_t* to = shift / kBits % 2 ? order : spare.data;
    size_t starts[kBuckets + 1] = {};
    for (size_t i = 0; i < count; i++) starts[(keys[from[i]] >> shift) % kBuckets + 1]++;
    for (int bucket = 0; bucket < kBuckets; bucket++) starts[bucket + 1] += starts[bucket];
    for (size_t i = 0; i < count; i++) to[starts[(keys[from[i]] >> shift) % kBuckets]++] = from[i];
  }
  return count;
}

// Adds how far each pixel stands above (sign 1) or below (sign −1) the level at which its 8-connected region
// first holds `area` pixels: the top-hat of an area opening or closing, by union-find.
void addProminence(Span<const float> values, int width, int height, int area, int sign, Span<float> out) {
  expectGrid(values, width, height);
  expectGrid(out, width, height);
  expect(area > 0 && area < 65536 && (sign == 1 || sign == -1), "an area and a sign");
  Scratch<int32_t> order(values.size), parent(values.size), sizes(values.size);
  const size_t count = sortPixels(values, order.data);
  const auto inTurn = [&](size_t turn) { return order[sign > 0 ? count - 1 - turn : turn]; };
  const auto rootOf = [&](int32_t pixel) {
    while (parent[pixel] != pixel) pixel = parent[pixel] = parent[parent[pixel]];
    return pixel;
  };
  for (size_t turn = 0; turn < count; turn++) {
    const int32_t pixel = inTurn(turn), x = pixel % width, y = pixel / width;
    int32_t size = 1;
    parent[pixel] = pixel;
    for (int row = greatest(0, y - 1); row < least(height, y + 2); row++) {
      for (int column = greatest(0, x - 1); column < least(width, x + 2); column++) {
        const int32_t neighbour = row * width + column;
        if (sizes[neighbour] == 0) continue;
        const int32_t root = rootOf(neighbour);
        if (root == pixel) continue;
        if (sizes[root] < area) parent[root] = pixel;
        size += sizes[root];
      }
    }
    sizes[pixel] = least(size, area);
  }
  for (size_t i = 0; i < values.size; i++)
    out[i] += isValid(values[i]) ? sign * (values[i] - values[rootOf(i)]) : NAN;
}

// out = p · a + q · b. It may be either of them.
void mix(float p, Span<const float> a, float q, Span<const float> b, Span<float> out) {
  expect(a.size == out.size && b.size == out.size, "planes of one length");
  INDEPENDENT_ITERATIONS
  for (size_t i = 0; i < out.size; i++) out[i] = p * a[i] + q * b[i];
}

// total += e^(values + offset), to about 1e-5, for exponents within ±80.
void addExponential(Span<const float> values, float offset, Span<float> total) {
  expect(values.size == total.size, "planes of one length");
  for (size_t i = 0; i < values.size; i++) {
    const float exponent = values[i] + offset;
    const float twos = clamp(isValid(exponent) ? exponent : 0.0f, -80.0f, 80.0f) * 1.44269504f;
    const int32_t biased = twos + 127.5f, bits = biased << 23;
    const float t = (twos - (biased - 127)) * 0.69314718f;
    float power;
    memcpy(&power, &bits, sizeof power);
    const float series = 1 + t * (1 + t * (1 / 2.0f + t * (1 / 6.0f + t * (1 / 24.0f + t * (1 / 120.0f)))));
    total[i] += isValid(exponent) ? power * series : NAN;
  }
}

// In planes of half the size, makes invalid each pixel whose 2 x 2 square of `fine` has under three valid.
void clearSparse(Span<const float> fine, int width, int height, Planes<float> coarse) {
  expectGrid(fine, width, height);
  const int halfWidth = (width + 1) / 2, halfHeight = (height + 1) / 2;
  expect(coarse.size == size_t(halfWidth) * halfHeight, "planes of half the size");
  const auto validAt = [&](int x, int y) {
    return x < width && y < height && isValid(fine[size_t(y) * width + x]);
  };
  for (int y = 0; y < height; y += 2) {
    for (int x = 0; x < width; x += 2) {
      if (validAt(x, y) + validAt(x + 1, y) + validAt(x, y + 1) + validAt(x + 1, y + 1) >= 3) continue;
      for (size_t plane = 0; plane < coarse.count; plane++)
        coarse[plane][size_t(y / 2) * halfWidth + x / 2] = NAN;
    }
  }
}

// Adds a plane of half the size, enlarged bilinearly. Its invalid pixels count as 0.
void addEnlarged(Span<const float> coarse, int width, int height, Span<float> fine) {
  expectGrid(fine, width, height);
  const int halfWidth = (width + 1) / 2, halfHeight = (height + 1) / 2;
  expectGrid(coarse, halfWidth, halfHeight);
  Scratch<float> between(halfWidth + 2);
  const auto orZero = [](float value) { return isValid(value) ? value : 0.0f; };
  for (int y = 0; y < height; y++) {
    const float* near = &coarse[size_t(y / 2) * halfWidth];
    const float* far = &coarse[size_t(clamp(y / 2 + (y % 2 ? 1 : -1), 0, halfHeight - 1)) * halfWidth];
    float* __restrict mixed = between.data + 1, * __restrict row = &fine[size_t(y) * width];
    for (int x = 0; x < halfWidth; x++) mixed[x] = 0.75f * orZero(near[x]) + 0.25f * orZero(far[x]);
    mixed[-1] = mixed[0];
    mixed[halfWidth] = mixed[halfWidth - 1];
    for (int x = 0; x < width / 2; x++) {
      row[2 * x] += 0.75f * mixed[x] + 0.25f * mixed[x - 1];
      row[2 * x + 1] += 0.75f * mixed[x] + 0.25f * mixed[x + 1];
    }
    if (width % 2) row[width - 1] += 0.75f * mixed[halfWidth - 1] + 0.25f * mixed[halfWidth - 2];
  }
}

}  // namespace

KERNEL_FAMILY(cues, KERNEL(isolation), KERNEL(addProminence), KERNEL(mix), KERNEL(addExponential),
              KERNEL(clearSparse), KERNEL(addEnlarged));

}  // namespace ISA
