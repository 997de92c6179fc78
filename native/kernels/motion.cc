// What surrounds a background subtractor: noise, counting, coarse masks and track-before-detect.
#include "lanes.h"

namespace ISA {
namespace {

// Adds to each pixel one of the 65,536 `deviates`, chosen at random, and clips to 0..255.
void addNoise(Span<uint8_t> frame, Span<const int16_t> deviates, uint32_t time, uint32_t seed) {
  expect(deviates.size == 65536, "65,536 deviates");
  const uint32_t key = randomBits(time, seed);
  uint16_t picks[GROUP];
  for (size_t first = 0; first < frame.size; first += GROUP) {
    for (uint32_t i = 0; i < GROUP; i++) picks[i] = randomBits(uint32_t(first) + i, key);
    uint8_t* levels = &frame[first];
    for (size_t i = 0, count = least(GROUP, frame.size - first); i < count; i++) {
      levels[i] = clamp(levels[i] + deviates[picks[i]], 0, 255);
    }
  }
}

// Adds each level's pixels to `counts`. A mask has three levels, which are counted many pixels at a time.
void countLevels(Frame levels, Span<double> counts) {
  expect(counts.size == 256, "256 counts");
  uint32_t still = 0, shadow = 0, moving = 0;
  for (size_t i = 0; i < levels.size; i++) {
    still += levels[i] == 0, shadow += levels[i] == SHADOW, moving += levels[i] == FOREGROUND;
  }
  if (still + shadow + moving == levels.size) {
    counts[0] += still, counts[SHADOW] += shadow, counts[FOREGROUND] += moving;
    return;
  }
  uint32_t partial[4][256] = {};
  for (size_t i = 0; i < levels.size; i++) partial[i % 4][levels[i]]++;
  for (int level = 0; level < 256; level++) {
    counts[level] += partial[0][level] + partial[1][level] + partial[2][level] + partial[3][level];
  }
}

// For each square cell of `side` px, how many responses exceed the threshold, and 1 where any does.
void countCells(Frame response, int width, int height, uint8_t threshold, int side, Span<uint8_t> counts,
                Span<uint8_t> occupied) {
  expectGrid(response, width, height);
  expect(side >= 1 && side <= 15, "a side of 1 to 15 px");
  const int columns = (width + side - 1) / side;
  expectGrid(counts, columns, (height + side - 1) / side);
  expect(occupied.size == counts.size, "as many cells as counts");
  memset(counts.data, 0, counts.size);
  for (int y = 0; y < height; y++) {
    const uint8_t* row = &response[size_t(y) * width];
    uint8_t* cells = &counts[size_t(y / side) * columns];
    for (int first = 0; first < width; first += GROUP) {
      const int end = least<int>(first + GROUP, width);
      if (allZero(row + first, end - first)) continue;
      for (int x = first; x < end; x++) {
        if (row[x] > threshold) cells[x / side]++;
      }
    }
  }
  for (size_t i = 0; i < counts.size; i++) occupied[i] = counts[i] > 0;
}

// Track-before-detect by a bank of velocity filters: P_v(x, t) = a P_v(x - v, t - 1) + z(x, t), where z is
// the spot-filtered change from the mean background, in its own standard deviations. Each P_v is stored in a
// frame that moves with v, `offsets[v]` pixels along. The response is max |P_v| in tenths of its standard
// deviation under noise. The model takes 2 B a pixel for each velocity, and 24 more.
void accumulateTracks(Frame frame, int width, int height, Span<uint8_t> bytes, int time,
                      Span<const int32_t> offsets, Span<uint8_t> response) {
  expectGrid(frame, width, height);
  expectGrid(response, width, height);
  // a = 15/16, so noise adds up to 1 / sqrt(1 - a²) deviations. The cap keeps one bright flash from making a
  // track.
  constexpr float UNIT = 256, NOISE_GAIN = 2.874f, CAP = 3, SLOWEST_RATE = 1.f / 40;
  const size_t pixels = frame.size;
  Model model{bytes};
  float* __restrict mean = model.take<float>(pixels), * __restrict variance = model.take<float>(pixels);
  float* __restrict change = model.take<float>(pixels), * __restrict spot = model.take<float>(pixels);
  int16_t* __restrict z = model.take<int16_t>(pixels), * __restrict best = model.take<int16_t>(pixels);
  int16_t* sums = model.take<int16_t>(pixels * offsets.size);

  const float rate = greatest(1.f / (time + 1.f), SLOWEST_RATE);
  for (size_t i = 0; i < pixels; i++) {
    change[i] = time == 0 ? 0 : frame[i] - mean[i];
    mean[i] += rate * (frame[i] - mean[i]);
  }
  // A 3 px mean less a 9 px mean passes spots and stops drifting cloud.
  boxSums<1, float>(change, width, height, [=](size_t start, const float* row) {
    for (int x = 0; x < width; x++) spot[start + x] = row[x] / 9;
  });
  boxSums<4, float>(change, width, height, [=](size_t start, const float* row) {
    for (int x = 0; x < width; x++) spot[start + x] -= row[x] / 81;
  });
  double power = 0;
  size_t probes = 0;
  for (size_t i = 0; i < pixels; i += 13, probes++) power += spot[i] * spot[i];
  const float floor = greatest(power / probes, 0.25);
  for (size_t i = 0; i < pixels; i++) {
    z[i] = UNIT * clamp(spot[i] / sqrtf(greatest(variance[i], floor)), -CAP, CAP);
    variance[i] += rate * (spot[i] * spot[i] - variance[i]) + 1e-20f;
    best[i] = 0;
  }
  const auto accumulate = [=](int16_t* __restrict sum, size_t from, size_t count) {
    for (size_t i = 0; i < count; i++) {
      sum[i] += z[from + i] - (int16_t(sum[i] + 8) >> 4);
      best[from + i] = greatest<int16_t>(best[from + i], sum[i] < 0 ? -sum[i] : sum[i]);
    }
  };
  for (size_t v = 0; v < offsets.size; v++) {
    const size_t offset = offsets[v];
    expect(offset < pixels, "offsets inside the frame");
    accumulate(sums + v * pixels, offset, pixels - offset);
    accumulate(sums + (v + 1) * pixels - offset, 0, offset);
  }
  for (size_t i = 0; i < pixels; i++) response[i] = best[i] * (10 / UNIT / NOISE_GAIN);
}

}  // namespace

KERNEL_FAMILY(motion, KERNEL(addNoise), KERNEL(countLevels), KERNEL(countCells), KERNEL(accumulateTracks));

}  // namespace ISA
