// Applies decision trees to planes of features.
#include <float.h>

#include "kernel.h"

namespace ISA {
namespace {

constexpr size_t kSamplesAtOnce = 512;
// Samples that go down a tree together, so that their memory reads overlap.
constexpr size_t kAbreast = 8;

// Adds the leaves that each sample reaches to `scores`. Tree t holds nodes starts[t] to starts[t + 1]. A
// sample goes to `left`, or to the node after it when above the threshold; a leaf points to itself. Leaves
// hold a value for each score, or else one value, and the trees then take the scores in turn. An invalid
// sample's scores become NaN.
void addLeaves(Planes<const float> samples, Span<const int32_t> starts, Span<const int32_t> feature,
               Span<const float> threshold, Span<const int32_t> left, Span<const float> values,
               Planes<float> scores) {
  expect(starts.size > 1 && left.size > 0 && scores.size == samples.size,
         "trees, and scores for each sample");
  expect(feature.size == left.size && threshold.size == left.size, "a feature and threshold for each node");
  const size_t width = values.size / left.size, trees = starts.size - 1;
  expect(width == 1 || width == scores.count, "one value in a leaf, or one for each score");
  for (size_t tree = 0; tree < trees; tree++) {
    const int32_t start = starts[tree], end = starts[tree + 1];
    expect(start >= 0 && start < end && size_t(end) <= left.size, "trees within the nodes");
    bool isSound = true;
    for (int32_t node = 0; node < end - start; node++) {
      const int32_t child = left[start + node];
      const bool isLeaf = (child == node) & (threshold[start + node] == FLT_MAX);
      isSound &= (isLeaf | ((child > node) & (child < end - start - 1))) &
                 (size_t(feature[start + node]) < samples.count);
    }
    expect(isSound, "children after their parent, and known features");
  }

  Scratch<float> block(samples.count * kSamplesAtOnce);
  for (size_t first = 0; first < samples.size; first += kSamplesAtOnce) {
    const size_t count = least(kSamplesAtOnce, samples.size - first);
    float poison[kSamplesAtOnce] = {};
    for (size_t f = 0; f < samples.count; f++) {
      for (size_t i = 0; i < count; i++) {
        block[f * kSamplesAtOnce + i] = least(FLT_MAX, samples[f][first + i]);
        poison[i] += samples[f][first + i] * 0;
      }
    }
    for (size_t tree = 0; tree < trees; tree++) {
      const int32_t *features = &feature[starts[tree]], *lefts = &left[starts[tree]];
      const float *thresholds = &threshold[starts[tree]], *leaves = &values[starts[tree] * width];
      uint32_t reached[kSamplesAtOnce];
      for (size_t run = 0; run < count; run += kAbreast) {
        uint32_t nodes[kAbreast] = {};
        for (uint32_t moved = 1; moved;) {
          moved = 0;
          for (size_t i = 0; i < kAbreast; i++) {
            const uint32_t node = nodes[i];
            nodes[i] = lefts[node] + (block[features[node] * kSamplesAtOnce + run + i] > thresholds[node]);
            moved |= nodes[i] ^ node;
          }
        }
        for (size_t i = 0; i < kAbreast; i++) reached[run + i] = nodes[i];
      }
      for (size_t k = 0; k < width; k++) {
        float *sums = scores[width == 1 ? tree % scores.count : k] + first;
        for (size_t i = 0; i < count; i++) sums[i] += leaves[reached[i] * width + k] + poison[i];
      }
    }
  }
}

// The position of each sample's highest score, the first among equals; NaN where the scores are.
void argMax(Planes<const float> scores, Span<float> winners) {
  expect(winners.size == scores.size, "a winner for each sample");
  for (size_t first = 0; first < winners.size; first += kSamplesAtOnce) {
    const size_t count = least(kSamplesAtOnce, winners.size - first);
    float top[kSamplesAtOnce];
    for (size_t i = 0; i < count; i++)
      top[i] = scores[0][first + i], winners[first + i] = isValid(top[i]) ? 0 : NAN;
    for (size_t k = 1; k < scores.count; k++) {
      for (size_t i = 0; i < count; i++) {
        const float score = scores[k][first + i];
        winners[first + i] = score > top[i] ? float(k) : winners[first + i];
        top[i] = greatest(top[i], score);
      }
    }
  }
}

}  // namespace

KERNEL_FAMILY(trees, KERNEL(addLeaves), KERNEL(argMax));

}  // namespace ISA
