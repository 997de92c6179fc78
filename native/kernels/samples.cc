// Stored samples to planes and back.
#include <limits>

#include "kernel.h"

namespace ISA {
namespace {

// Calls `use` with a value of the sample type at that position of SAMPLE_TYPES.
template <typename Use>
void withSampleType(int type, Use use) {
  switch (type) {
    case 0:
      return use(int8_t{});
    case 1:
      return use(uint8_t{});
    case 2:
      return use(int16_t{});
    case 3:
      return use(uint16_t{});
    case 4:
      return use(int32_t{});
    case 5:
      return use(uint32_t{});
    case 6:
      return use(float{});
    case 7:
      return use(double{});
    default:
      failKernel("a sample type");
  }
}

// Where a rectangle of values lies in an array, counted in values.
struct Layout {
  size_t first, pixelStep, rowStep;
  void expectWithin(size_t size, size_t width, size_t height) const {
    expect(width > 0 && height > 0, "a rectangle with pixels");
    expect(first + double(height - 1) * rowStep + double(width - 1) * pixelStep < size,
           "a rectangle in its array");
  }
};

template <typename Sample>
Sample sampleAt(const uint8_t* bytes, size_t index) {
  Sample sample;
  memcpy(&sample, bytes + index * sizeof(Sample), sizeof(Sample));
  return sample;
}

// No-data is compared in the sample's own type, or in one that holds it exactly. Infinities are invalid too.
template <typename Sample, typename Value>
void unpackRow(const uint8_t* bytes, size_t step, size_t width, double noData, Value* __restrict out) {
  using Exact = std::conditional_t<sizeof(Sample) <= 2 || std::is_same_v<Sample, float>, float, double>;
  const Exact missing = noData;
  const auto convert = [&](Sample sample) -> Value {
    const Value value = sample;
    const bool finite = std::is_integral_v<Sample> || value - value == 0;
    return (Exact(sample) != missing) & finite ? value : NAN;
  };
  if (step == 1) {
    for (size_t x = 0; x < width; x++) out[x] = convert(sampleAt<Sample>(bytes, x));
    return;
  }
  // Picking the samples out first lets the conversion vectorise.
  constexpr size_t kRun = 256;
  Sample picked[kRun];
  for (size_t start = 0; start < width; start += kRun) {
    const size_t count = least(kRun, width - start);
#pragma GCC unroll 8
    for (size_t x = 0; x < count; x++) picked[x] = sampleAt<Sample>(bytes, (start + x) * step);
    for (size_t x = 0; x < count; x++) out[start + x] = convert(picked[x]);
  }
}

// Copies one band of a rectangle of samples into a plane. `noData` is NaN where there is none.
template <typename Value>
void unpack(Span<const uint8_t> bytes, int type, uint32_t first, uint32_t pixelStep, uint32_t rowStep,
            uint32_t width, uint32_t height, double noData, Span<Value> plane, uint32_t planeFirst,
            uint32_t planeWidth) {
  withSampleType(type, [&](auto sample) {
    Layout{first, pixelStep, rowStep}.expectWithin(bytes.size / sizeof(sample), width, height);
    Layout{planeFirst, 1, planeWidth}.expectWithin(plane.size, width, height);
    for (size_t y = 0; y < height; y++) {
      unpackRow<decltype(sample)>(&bytes[(first + y * rowStep) * sizeof(sample)], pixelStep, width, noData,
                                  &plane[planeFirst + y * planeWidth]);
    }
  });
}

// Fills the top left of a square tile from a rectangle of a plane. Whole types are rounded and clamped to
// low..high, and a valid value that would equal `noData` moves off it by one.
void pack(Span<const float> plane, uint32_t first, uint32_t planeWidth, uint32_t width, uint32_t height,
          int type, double low, double high, double noData, Span<uint8_t> tile, uint32_t side) {
  Layout{first, 1, planeWidth}.expectWithin(plane.size, width, height);
  withSampleType(type, [&](auto sample) {
    using Sample = decltype(sample);
    using Exact = std::conditional_t<sizeof(Sample) <= 2 || std::is_same_v<Sample, float>, float, double>;
    expect(width <= side && height <= side && tile.size == size_t(side) * side * sizeof(Sample),
           "a whole tile");
    if constexpr (std::is_integral_v<Sample>) {
      // Processors differ in what they make of a number that the type cannot hold.
      constexpr double kLeast = std::numeric_limits<Sample>::min(),
                       kMost = std::numeric_limits<Sample>::max();
      expect(kLeast <= low && low < high && high <= kMost && !(noData < kLeast || noData > kMost),
             "limits and a no-data value that the type holds");
    }
    const Exact lowest = low, highest = high, missing = noData;
    const Exact filler = std::is_integral_v<Sample> && noData != noData ? 0 : noData;
    const Exact beside = noData == high ? noData - 1 : noData + 1;
    for (size_t y = 0; y < height; y++) {
      const float* __restrict row = &plane[first + y * planeWidth];
      uint8_t* __restrict out = &tile[y * side * sizeof(Sample)];
      for (size_t x = 0, end = width; x < end; x++) {
        Exact value = row[x];
        if constexpr (std::is_integral_v<Sample>) {
          value = clamp<Exact>(sizeof(Exact) == 4 ? rintf(value) : rint(value), lowest, highest);
          value = value == missing ? beside : value;
        }
        const Sample stored = isValid(row[x]) ? value : filler;
        memcpy(out + x * sizeof(Sample), &stored, sizeof(Sample));
      }
    }
  });
}

// Widens samples of 1 to 16 bits, packed from the high bit with each row starting on a byte, to one or two
// bytes.
void widenBits(Span<const uint8_t> packed, uint32_t bits, uint32_t rowSamples, uint32_t rows,
               Span<uint8_t> out) {
  const size_t rowBytes = (size_t(rowSamples) * bits + 7) / 8, size = bits > 8 ? 2 : 1;
  expect(bits >= 1 && bits <= 16 && packed.size >= rowBytes * rows, "whole rows of packed samples");
  expect(out.size == size_t(rowSamples) * rows * size, "room for every sample");
  for (size_t y = 0; y < rows; y++) {
    const uint8_t* next = packed.data + y * rowBytes;
    uint32_t held = 0, heldBits = 0;
    for (size_t x = 0; x < rowSamples; x++) {
      for (; heldBits < bits; heldBits += 8) held = held << 8 | *next++;
      heldBits -= bits;
      const uint16_t sample = (held >> heldBits) & ((1u << bits) - 1);
      memcpy(&out[(y * rowSamples + x) * size], &sample, size);
    }
  }
}

// Makes the plane invalid wherever `coverage`, an alpha band or a mask, is not above zero.
template <typename Value>
void keepCovered(Span<const Value> coverage, Span<Value> plane) {
  expect(coverage.size == plane.size, "planes of one length");
  for (size_t i = 0; i < plane.size; i++) plane[i] = coverage[i] > 0 ? plane[i] : NAN;
}

// Adds one to counts[v] for each value v that is an index of it.
void countValues(Span<const float> values, Span<uint32_t> counts) {
  const float end = least<size_t>(counts.size, 1 << 24);
  // Class maps repeat themselves, so neighbours go to different tallies, and none waits on one counter.
  constexpr size_t kTallies = 4, kRun = 256;
  Scratch<uint32_t> tallies(kTallies * (size_t(end) + 1));
  for (size_t start = 0; start < values.size; start += kRun) {
    const size_t length = least(kRun, values.size - start);
    int32_t places[kRun];
    for (size_t i = 0; i < length; i++) {
      const float value = values[start + i];
      places[i] = int32_t((value >= 0) & (value < end) ? value : end) * kTallies + int32_t(i % kTallies);
    }
    for (size_t i = 0; i < length; i++) tallies[places[i]]++;
  }
  for (size_t at = 0; at < kTallies * size_t(end); at++) counts[at / kTallies] += tallies[at];
}

}  // namespace

KERNEL_FAMILY(samples, KERNEL(pack), KERNEL(widenBits), KERNEL(countValues),
              Kernel{"unpack", &Adapter<&unpack<float>>::call},
              Kernel{"unpackExact", &Adapter<&unpack<double>>::call},
              Kernel{"keepCovered", &Adapter<&keepCovered<float>>::call},
              Kernel{"keepCoveredExact", &Adapter<&keepCovered<double>>::call});

}  // namespace ISA
