// GSOC, the background subtractor that matches a pixel against a bag of samples which spread to its
// neighbours.
#include "lanes.h"

namespace ISA {
namespace {

// Samples are grey levels in 128ths, so that they can drift.
constexpr int FINE = 128;

// The summed distance between a frame and the one before, moved by (dx, dy), on every eighth row.
double mismatch(const uint8_t* frame, const uint8_t* before, int width, int height, int reach, int dx,
                int dy) {
  uint64_t total = 0;
  for (int y = reach; y < height - reach; y += 8) {
    const uint8_t *now = frame + size_t(y) * width, *then = before + size_t(y - dy) * width - dx;
    int sum = 0;
    for (int x = reach; x < width - reach; x++) sum += abs(now[x] - then[x]);
    total += sum;
  }
  return total;
}

// How far the picture has moved since the frame before, as an offset in pixels of reading order.
ptrdiff_t cameraShift(const uint8_t* frame, const uint8_t* before, int width, int height) {
  constexpr int REACH = 8;
  // Noise alone must not move the model, so a shift has to fit clearly better than none.
  double best = 0.9 * mismatch(frame, before, width, height, REACH, 0, 0);
  ptrdiff_t shift = 0;
  for (int dy = -REACH; dy <= REACH; dy++) {
    for (int dx = -REACH; dx <= REACH; dx++) {
      const double found = mismatch(frame, before, width, height, REACH, dx, dy);
      if (found < best) best = found, shift = ptrdiff_t(dy) * width + dx;
    }
  }
  return shift;
}

template <typename T>
void shiftPlane(T* plane, size_t pixels, ptrdiff_t shift) {
  const size_t by = shift < 0 ? -shift : shift;
  memmove(plane + (shift > 0 ? by : 0), plane + (shift < 0 ? by : 0), (pixels - by) * sizeof(T));
}

// Flips the 8-connected regions of `value` that have fewer than `leastPixels`. Masks hold 0 and 255.
void flipSpecks(uint8_t* mask, int width, int height, uint8_t value, uint32_t leastPixels) {
  struct Run {
    uint32_t start, end, parent, pixels;
  };
  size_t changes = 0;
  for (size_t i = 1; i < size_t(width) * height; i++) changes += mask[i] != mask[i - 1];
  Scratch<Run> runs(changes / 2 + height + 1);
  const auto rootOf = [&](uint32_t run) {
    while (runs[run].parent != run) run = runs[run].parent = runs[runs[run].parent].parent;
    return run;
  };
  const auto next = [mask](uint8_t sought, uint32_t from, uint32_t end) -> uint32_t {
    const void* found = memchr(mask + from, sought, end - from);
    return found ? static_cast<const uint8_t*>(found) - mask : end;
  };
  uint32_t count = 0, above = 0;
  for (int y = 0; y < height; y++) {
    const uint32_t rowEnd = uint32_t(y + 1) * width, first = count;
    for (uint32_t start = next(value, rowEnd - width, rowEnd); start < rowEnd; count++) {
      const uint32_t end = next(~value, start, rowEnd);
      runs[count] = {start, end, count, end - start};
      while (above < first && runs[above].end + width < start) above++;
      for (uint32_t other = above; other < first && runs[other].start + width <= end; other++) {
        const uint32_t root = rootOf(other);
        if (root != count) runs[root].parent = count, runs[count].pixels += runs[root].pixels;
      }
      start = next(value, end, rowEnd);
    }
    above = first;
  }
  for (uint32_t run = 0; run < count; run++) {
    if (runs[rootOf(run)].pixels < leastPixels)
      memset(mask + runs[run].start, ~value, runs[run].end - runs[run].start);
  }
}

// Removes specks and holes, then rounds outlines with a 5 px binomial blur.
void tidy(uint8_t* mask, int width, int height) {
  const size_t pixels = size_t(width) * height;
  flipSpecks(mask, width, height, FOREGROUND, 0.0004 * pixels);
  if (allZero(mask, pixels)) return;
  flipSpecks(mask, width, height, 0, 0.0008 * pixels);
  Scratch<uint8_t> columns(width + 4), source(pixels);
  for (size_t i = 0; i < pixels; i++) source[i] = mask[i] & 1;
  for (int y = 0; y < height; y++) {
    const auto row = [&](int dy) { return &source[size_t(clamp(y + dy, 0, height - 1)) * width]; };
    const uint8_t *a = row(-2), *b = row(-1), *c = row(0), *d = row(1), *e = row(2);
    uint8_t* __restrict sums = columns.data + 2, * __restrict out = mask + size_t(y) * width;
    for (int x = 0; x < width; x++) sums[x] = a[x] + 4 * b[x] + 6 * c[x] + 4 * d[x] + e[x];
    sums[-2] = sums[-1] = sums[0];
    sums[width + 1] = sums[width] = sums[width - 1];
    for (int x = 0; x < width; x++) {
      out[x] =
          sums[x - 2] + 4 * sums[x - 1] + 6 * sums[x] + 4 * sums[x + 1] + sums[x + 2] >= 128 ? FOREGROUND : 0;
    }
  }
}

// The model takes 8 B a pixel for each sample, and 13 more.
void gsoc(Frame frame, int width, int height, Span<uint8_t> bytes, uint32_t time, uint32_t seed,
          int compensate, int samples, float replaceRate, float propagationRate, int hitsThreshold,
          Span<uint8_t> response) {
  expectGrid(frame, width, height);
  expectGrid(response, width, height);
  expect(samples >= 1 && samples <= 255 && frame.size < 1u << 31, "1 to 255 samples");
  // The threshold is ALPHA x the usual distance + BETA, in squared distance over three channels of 0..1.
  constexpr float RATE = 0.1f, ALPHA = 0.01f, BETA = 0.0022f,
                  SQUARED_UNIT = 3.f / (255 * FINE) / (255 * FINE);
  constexpr float BLINK_DECAY = 0.1f, BLINK_RENEWAL = 0.1f;
  const size_t pixels = frame.size, plane = padded(pixels);
  Model model{bytes};
  int16_t* levels = model.take<int16_t>(plane * samples);
  uint16_t* hits = model.take<uint16_t>(plane * samples);
  uint32_t* seen = model.take<uint32_t>(plane * samples);
  float *usual = model.take<float>(plane), *blinking = model.take<float>(plane);
  uint8_t *before = model.take<uint8_t>(plane), *wasMoving = model.take<uint8_t>(plane);

  if (time == 0) {
    for (size_t i = 0; i < pixels; i++) levels[i] = frame[i] * FINE, usual[i] = 0.005f;
    for (int k = 1; k < samples; k++) memcpy(levels + k * plane, levels, plane * sizeof *levels);
  } else if (const ptrdiff_t shift = compensate ? cameraShift(frame.data, before, width, height) : 0) {
    for (size_t at = 0; at < plane * samples; at += plane) {
      shiftPlane(levels + at, pixels, shift), shiftPlane(hits + at, pixels, shift),
          shiftPlane(seen + at, pixels, shift);
    }
  }
  memcpy(before, frame.data, pixels);

  const auto replaceOldest = [=](size_t pixel, int16_t level, uint16_t count) {
    size_t oldest = pixel;
    uint32_t earliest = seen[pixel];
    for (size_t at = pixel + plane; at < plane * samples; at += plane) {
      oldest = seen[at] < earliest ? at : oldest;
      earliest = least(earliest, seen[at]);
    }
    levels[oldest] = level, hits[oldest] = count, seen[oldest] = time;
  };
  const uint32_t key = randomBits(time, seed);
  forEachRun<GROUP>(
      frame, response, [=](size_t run, const uint8_t* __restrict grey, uint8_t* __restrict answers) {
        const size_t first = run * GROUP;
        int16_t nearest[GROUP], which[GROUP] = {};
        for (size_t i = 0; i < GROUP; i++) nearest[i] = INT16_MAX;
        for (int16_t k = 0; k < samples; k++) {
          const int16_t* sample = levels + k * plane + first;
#pragma GCC unroll 1
          for (size_t i = 0; i < GROUP; i++) {
            const int16_t apart = distance<int16_t>(grey[i] * FINE, sample[i]);
            which[i] = apart < nearest[i] ? k : which[i];
            nearest[i] = least(apart, nearest[i]);
          }
        }
        int32_t renews[GROUP], spreads[GROUP];
        float* __restrict usualHere = usual + first, * __restrict blinks = blinking + first;
        uint8_t* __restrict was = wasMoving + first;
        for (uint32_t i = 0; i < GROUP; i++) {
          const float square = SQUARED_UNIT * nearest[i] * nearest[i];
          // The tiny terms keep fading values from becoming denormal.
          usualHere[i] += RATE * (square - usualHere[i]) + 1e-20f;
          const int32_t moving = square > ALPHA * usualHere[i] + BETA;
          blinks[i] = BLINK_DECAY * blinks[i] + (1 - BLINK_DECAY) * (moving ^ was[i]) + 1e-20f;
          const uint32_t bits = randomBits(uint32_t(first) + i, key);
          const float draw = int32_t(bits & 0xffff) + 0.5f, blinkDraw = int32_t(bits >> 16) + 0.5f;
          renews[i] =
              (moving & (draw < 65536 * replaceRate)) | (blinkDraw < 65536 * BLINK_RENEWAL * blinks[i]);
          spreads[i] = draw < 65536 * propagationRate;
          was[i] = moving;
          answers[i] = -moving;
        }
        for (size_t i = 0, pixel = first; i < GROUP && pixel < pixels; i++, pixel++) {
          if (!answers[i]) {
            const size_t at = which[i] * plane + pixel;
            const int16_t level = levels[at] += (grey[i] * FINE - levels[at]) / int(1 / RATE + 0.5f);
            const uint16_t count = hits[at] += hits[at] < UINT16_MAX;
            seen[at] = time;
            if (spreads[i] && count > hitsThreshold) {
              if (pixel >= size_t(width)) replaceOldest(pixel - width, level, count);
              if (pixel + width < pixels) replaceOldest(pixel + width, level, count);
              if (pixel % width > 0) replaceOldest(pixel - 1, level, count);
              if ((pixel + 1) % width > 0) replaceOldest(pixel + 1, level, count);
            }
          }
          if (renews[i]) replaceOldest(pixel, grey[i] * FINE, 0);
        }
      });
  tidy(response.data, width, height);
}

}  // namespace

KERNEL_FAMILY(consensus, KERNEL(gsoc));

}  // namespace ISA
