// Pixels side by side in one register. Each lane is a pixel of its own, so the width never changes a result.
#pragma once

#include "kernel.h"

namespace ISA {

#if defined(__AVX512F__)
constexpr size_t REGISTER_BYTES = 64;
#elif defined(__AVX2__)
constexpr size_t REGISTER_BYTES = 32;
#else
constexpr size_t REGISTER_BYTES = 16;
#endif
constexpr size_t FLOAT_LANES = REGISTER_BYTES / 4;
// Frames are padded to whole groups of this many pixels inside a model.
constexpr size_t GROUP = 64;

typedef float Floats __attribute__((vector_size(REGISTER_BYTES)));
typedef int32_t Ints __attribute__((vector_size(REGISTER_BYTES)));
typedef uint8_t Bytes __attribute__((vector_size(REGISTER_BYTES)));

using Frame = Span<const uint8_t>;

// What a subtractor answers for a pixel.
constexpr uint8_t SHADOW = 127, FOREGROUND = 255;

template <typename Lanes>
bool anyLane(Lanes lanes) {
  uint64_t words[REGISTER_BYTES / 8], bits = 0;
  memcpy(words, &lanes, REGISTER_BYTES);
  for (uint64_t word : words) bits |= word;
  return bits != 0;
}

inline Floats toFloats(const uint8_t* levels) {
  Ints whole;
  for (size_t lane = 0; lane < FLOAT_LANES; lane++) whole[lane] = levels[lane];
  return __builtin_convertvector(whole, Floats);
}

inline void storeLevels(Ints lanes, uint8_t* levels) {
  typedef uint8_t Narrow __attribute__((vector_size(FLOAT_LANES)));
  const Narrow narrow = __builtin_convertvector(lanes, Narrow);
  memcpy(levels, &narrow, sizeof narrow);
}

inline Bytes toBytes(const uint8_t* levels) {
  Bytes lanes;
  memcpy(&lanes, levels, sizeof lanes);
  return lanes;
}

template <typename T>
T distance(T a, T b) {
  return (a > b ? a : b) - (a > b ? b : a);
}

// Calls `step(index, levels, answers)` for each run of `lanes` pixels. The last run is padded.
template <size_t lanes, typename Step>
void forEachRun(Frame frame, Span<uint8_t> response, Step step) {
  expect(response.size == frame.size, "a response for each pixel");
  const size_t whole = frame.size / lanes, rest = frame.size % lanes;
  uint8_t levels[lanes] = {}, answers[lanes];
  memcpy(levels, frame.data + whole * lanes, rest);
  for (size_t run = 0; run < whole + (rest > 0); run++) {
    step(run, run < whole ? &frame[run * lanes] : levels, run < whole ? &response[run * lanes] : answers);
  }
  memcpy(response.data + whole * lanes, answers, rest);
}

inline size_t padded(size_t pixels) { return (pixels + GROUP - 1) / GROUP * GROUP; }

// Hands out aligned arrays from the zeroed bytes that JavaScript keeps between frames.
struct Model {
  Span<uint8_t> bytes;
  size_t used = 0;

  template <typename T>
  T* take(size_t count) {
    const size_t start = used + (-reinterpret_cast<uintptr_t>(bytes.data + used) & (GROUP - 1));
    used = start + count * sizeof(T);
    expect(used <= bytes.size, "a model large enough for the frame");
    return reinterpret_cast<T*>(bytes.data + start);
  }
};

// Random bits that depend only on a place and a key, and so not on the order of work.
inline uint32_t randomBits(uint32_t place, uint32_t key) {
  uint32_t bits = place * 0x9e3779b1u + key;
  bits = (bits ^ bits >> 16) * 0x85ebca6bu;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
  return bits ^ bits >> 16;
}

// Sums over a square of 2 x radius + 1 pixels a side, with the edge pixels repeated outwards.
template <int radius, typename Sum, typename Value, typename Row>
void boxSums(const Value* values, int width, int height, Row takeRow) {
  Scratch<Sum> columnStore(width + 2 * radius), sumStore(width);
  Sum* __restrict columns = columnStore.data, * __restrict sums = sumStore.data;
  for (int y = 0; y < height; y++) {
    const Value* rows[2 * radius + 1];
    for (int k = 0; k <= 2 * radius; k++)
      rows[k] = values + size_t(clamp(y + k - radius, 0, height - 1)) * width;
    for (int x = 0; x < width; x++) {
      Sum sum = 0;
      for (int k = 0; k <= 2 * radius; k++) sum += rows[k][x];
      columns[x + radius] = sum;
    }
    for (int k = 0; k < radius; k++) {
      columns[k] = columns[radius];
      columns[width + radius + k] = columns[width + radius - 1];
    }
    for (int x = 0; x < width; x++) {
      Sum sum = 0;
      for (int k = 0; k <= 2 * radius; k++) sum += columns[x + k];
      sums[x] = sum;
    }
    takeRow(size_t(y) * width, sums);
  }
}

}  // namespace ISA
