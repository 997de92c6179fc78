// Sums and extremes of one band. Invalid pixels are skipped.
#include "kernel.h"

namespace ISA {
namespace {

// Partial sums are kept in a fixed number of lanes, so that every instruction set adds in one order.
constexpr size_t kSumLanes = 16;

// Adds to moments = [count, Σv, Σv², min, max], where v is the value clamped to low..high, less origin.
void addMoments(Span<const float> values, float low, float high, double origin, Span<double> moments) {
  expect(moments.size == 5, "five moments");
  double sum[kSumLanes] = {}, squares[kSumLanes] = {};
  float lowest[kSumLanes], highest[kSumLanes];
  uint32_t count[kSumLanes] = {};
  for (size_t lane = 0; lane < kSumLanes; lane++) lowest[lane] = INFINITY, highest[lane] = -INFINITY;

  const auto add = [&](const float* group, size_t lanes) {
#pragma GCC unroll 1
    for (size_t lane = 0; lane < lanes; lane++) {
      const float value = group[lane];
      const double shifted = isValid(value) ? clamp(value, low, high) - origin : 0;
      count[lane] += isValid(value);
      sum[lane] += shifted;
      squares[lane] += shifted * shifted;
      lowest[lane] = least(lowest[lane], value);
      highest[lane] = greatest(highest[lane], value);
    }
  };
  const size_t whole = values.size - values.size % kSumLanes;
  for (size_t i = 0; i < whole; i += kSumLanes) add(values.data + i, kSumLanes);
  add(values.data + whole, values.size - whole);

  for (size_t lane = 0; lane < kSumLanes; lane++) {
    moments[0] += count[lane];
    moments[1] += sum[lane];
    moments[2] += squares[lane];
    moments[3] = least<double>(moments[3], lowest[lane]);
    moments[4] = greatest<double>(moments[4], highest[lane]);
  }
}

// Replaces the root of a heap that has its largest value on top.
void replaceLargest(Span<float> heap, float value) {
  size_t parent = 0;
  for (size_t child = 1; child < heap.size; parent = child, child = 2 * child + 1) {
    if (child + 1 < heap.size && heap[child + 1] > heap[child]) child++;
    if (heap[child] <= value) break;
    heap[parent] = heap[child];
  }
  heap[parent] = value;
}

// Keeps the smallest values seen, and the negated largest, in heaps that start full of +∞.
double keepExtremes(Span<const float> values, Span<float> smallest, Span<float> negatedLargest) {
  expect(smallest.size > 0 && negatedLargest.size > 0, "heaps with room");
  size_t count = 0;
  // Few values are extreme, so a run is first tested as a whole, which vectorises.
  constexpr size_t kRun = 128;
  for (size_t start = 0; start < values.size; start += kRun) {
    const size_t end = least(start + kRun, values.size);
    const float low = smallest[0], high = -negatedLargest[0];
    uint32_t valid = 0, extreme = 0;
    for (size_t i = start; i < end; i++) {
      valid += isValid(values[i]);
      extreme += (values[i] < low) | (values[i] > high);
    }
    count += valid;
    for (size_t i = start; extreme && i < end; i++) {
      if (values[i] < smallest[0]) replaceLargest(smallest, values[i]);
      if (-values[i] < negatedLargest[0]) replaceLargest(negatedLargest, -values[i]);
    }
  }
  return count;
}

// Copies the values at the given indices.
void gather(Span<const float> values, Span<const int32_t> indices, Span<float> picked) {
  expect(picked.size == indices.size, "an output for each index");
  for (size_t i = 0; i < indices.size; i++) {
    expect(size_t(indices[i]) < values.size, "indices within the values");
    picked[i] = values[indices[i]];
  }
}

}  // namespace

KERNEL_FAMILY(statistics, KERNEL(addMoments), KERNEL(keepExtremes), KERNEL(gather));

}  // namespace ISA
