// Applies decision trees to planes of features.
#include <float.h>

#include "kernel.h"

namespace ISA {
namespace {

constexpr size_t kSamplesAtOnce = 512;
// Steps down a tree between looks at which samples have reached their leaves.
constexpr int kStepsAtOnce = 3;

// A node as it is walked. Both places count from the start of their arrays.
struct Node {
  float threshold;
  uint32_t plane, left, isLeaf;
};

// Finds the leaf of each of a block's samples. They all go down together, a few steps at a time, so no step
// waits for another, and those that have arrived drop out without a branch.
void walk(const Node* nodes, uint32_t root, const float* block, size_t count, uint32_t* reached) {
  uint32_t walking[kSamplesAtOnce];
  for (size_t i = 0; i < count; i++) walking[i] = i, reached[i] = root;
  while (count > 0) {
    size_t still = 0;
    for (size_t i = 0; i < count; i++) {
      const uint32_t sample = walking[i];
      const float* values = block + sample;
      uint32_t at = reached[sample];
      for (int step = 0; step < kStepsAtOnce; step++)
        at = nodes[at].left + (values[nodes[at].plane] > nodes[at].threshold);
      reached[sample] = at;
      walking[still] = sample;
      still += 1 - nodes[at].isLeaf;
    }
    count = still;
  }
}

// A sample's scores are added this many at a time.
constexpr size_t kScoreLanes = 4;
typedef float Scores __attribute__((vector_size(4 * kScoreLanes), aligned(4)));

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
  const size_t stride = (scores.count + kScoreLanes - 1) / kScoreLanes * kScoreLanes;
  Scratch<Node> nodes(left.size);
  for (size_t tree = 0; tree < trees; tree++) {
    const int32_t start = starts[tree], end = starts[tree + 1];
    expect(start >= 0 && start < end && size_t(end) <= left.size, "trees within the nodes");
    bool isSound = true;
    for (int32_t at = start; at < end; at++) {
      const int64_t child = int64_t(start) + left[at];
      const bool isLeaf = (child == at) & (threshold[at] == FLT_MAX);
      isSound &= (isLeaf | ((child > at) & (child < end - 1))) & (size_t(feature[at]) < samples.count);
      nodes[at] = {threshold[at], uint32_t(feature[at] * kSamplesAtOnce), uint32_t(child), isLeaf};
    }
    expect(isSound, "children after their parent, and known features");
  }
  // A leaf's last lanes may reach past the last leaf.
  Scratch<float> leaves(values.size + kScoreLanes);
  memcpy(leaves.data, values.data, values.size * sizeof(float));

  Scratch<float> block(samples.count * kSamplesAtOnce), sums(stride * kSamplesAtOnce);
  for (size_t first = 0; first < samples.size; first += kSamplesAtOnce) {
    const size_t count = least(kSamplesAtOnce, samples.size - first);
    float poison[kSamplesAtOnce] = {};
    for (size_t f = 0; f < samples.count; f++) {
      for (size_t i = 0; i < count; i++) {
        block[f * kSamplesAtOnce + i] = least(FLT_MAX, samples[f][first + i]);
        poison[i] += samples[f][first + i] * 0;
      }
    }
    for (size_t k = 0; k < scores.count; k++) {
      const float* before = scores[k] + first;
      for (size_t i = 0; i < count; i++) sums[i * stride + k] = before[i];
    }
    for (size_t tree = 0; tree < trees; tree++) {
      uint32_t reached[kSamplesAtOnce];
      walk(nodes.data, starts[tree], block.data, count, reached);
      for (size_t i = 0, k = tree % scores.count; width == 1 && i < count; i++)
        sums[i * stride + k] += leaves[reached[i]];
      for (size_t k = 0; width > 1 && k < width; k += kScoreLanes) {
        for (size_t i = 0; i < count; i++)
          *reinterpret_cast<Scores*>(&sums[i * stride + k]) +=
              *reinterpret_cast<Scores*>(&leaves[reached[i] * width + k]);
      }
    }
    for (size_t k = 0; k < scores.count; k++) {
      float* after = scores[k] + first;
      for (size_t i = 0; i < count; i++) after[i] = sums[i * stride + k] + poison[i];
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
