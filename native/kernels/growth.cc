// Grows one decision tree on binned features. Each sample adds a weight W, and a value S to one output. A
// split maximises Σ S² / (W + λ) over its two sides, which is variance for regression, Gini impurity for
// classes, and XGBoost's gain for gradients.
#include <float.h>

#include "kernel.h"

namespace ISA {
namespace {

constexpr size_t kBins = 256;
constexpr size_t kFeatureLanes = 16;
// The smaller child takes a new histogram and the larger keeps its parent's, so log2(samples) are enough.
constexpr size_t kHistograms = 26;

// Sums by [bin][weight, then each output][feature], so that a scan takes many features at once. Only bins
// that are marked hold anything.
struct Histogram {
  float* sums;
  bool marked[kBins];
};

struct Limits {
  float depth, leafWeight, splitWeight, lambda, featuresPerSplit, shrinkage;
};

struct Split {
  float score;
  int feature;
  int bin;
};

struct Grower {
  const uint8_t* bins;
  const float *edges, *weights, *values;
  const int32_t* outputOf;
  size_t features, outputs, tried, lanes;
  Limits limits;
  int32_t *splitFeature, *left;
  float *threshold, *leafValues, *fitted;
  double* gains;
  uint32_t random;
  int32_t* order;
  float *totals, *running;
  Histogram* histograms;
  int32_t nodes = 1;

  size_t stride() const { return (outputs + 1) * lanes; }

  void fill(Histogram& histogram, const int32_t* samples, size_t count, const int32_t* chosen,
            size_t width) const {
    const size_t step = stride();
    for (size_t i = 0; i < count; i++) {
      const uint8_t* row = bins + samples[i] * features;
      const float weight = weights[samples[i]], value = values[samples[i]];
      float *weightSums = histogram.sums, *valueSums = weightSums + (outputOf[samples[i]] + 1) * lanes;
      for (size_t lane = 0; lane < width; lane++) {
        const size_t bin = row[chosen[lane]];
        weightSums[bin * step + lane] += weight;
        valueSums[bin * step + lane] += value;
        histogram.marked[bin] = true;
      }
    }
  }

  template <typename Visit>
  void forMarked(const Histogram& histogram, Visit visit) const {
    for (size_t run = 0; run < kBins; run += 8) {
      uint64_t marks;
      memcpy(&marks, histogram.marked + run, 8);
      for (; marks; marks &= marks - 1) visit(run + __builtin_ctzll(marks) / 8);
    }
  }

  void clear(Histogram& histogram) const {
    forMarked(histogram, [&](size_t bin) { memset(histogram.sums + bin * stride(), 0, stride() * 4); });
    memset(histogram.marked, 0, kBins);
  }

  void subtract(Histogram& whole, const Histogram& part) const {
    const size_t step = stride();
    forMarked(part, [&](size_t bin) {
      for (size_t i = bin * step; i < (bin + 1) * step; i++) whole.sums[i] -= part.sums[i];
    });
  }

  // `fixedOutputs` is 1 where that is known, which keeps the running sums in registers.
  template <size_t fixedOutputs>
  void scan(const Histogram& histogram, const int32_t* chosen, size_t width, Split& best) const {
    const float total = totals[0], leafWeight = limits.leafWeight, lambda = limits.lambda;
    for (size_t first = 0; first < width; first += kFeatureLanes) {
      float weight[kFeatureLanes] = {}, top[kFeatureLanes] = {}, single[kFeatureLanes] = {};
      int32_t topBin[kFeatureLanes] = {};
      float* __restrict below = fixedOutputs ? single : running;
      if (!fixedOutputs) memset(running, 0, outputs * kFeatureLanes * 4);
      forMarked(histogram, [&](size_t bin) {
        const float* sums = histogram.sums + bin * stride() + first;
        float lower[kFeatureLanes] = {}, upper[kFeatureLanes] = {};
        for (size_t output = 0; output < (fixedOutputs ? fixedOutputs : outputs); output++) {
          const float all = totals[output + 1];
          if (!fixedOutputs && all == 0) continue;
#pragma GCC unroll 1
          for (size_t lane = 0; lane < kFeatureLanes; lane++) {
            const float sum = below[output * kFeatureLanes + lane] += sums[(output + 1) * lanes + lane];
            lower[lane] += sum * sum;
            upper[lane] += (all - sum) * (all - sum);
          }
        }
#pragma GCC unroll 1
        for (size_t lane = 0; lane < kFeatureLanes; lane++) {
          const float w = weight[lane] += sums[lane], a = w + lambda, b = total - w + lambda;
          const float score = (lower[lane] * b + upper[lane] * a) / (a * b);
          const bool isBetter = (least(w, total - w) >= leafWeight) & (score > top[lane]);
          topBin[lane] = isBetter ? int32_t(bin) : topBin[lane];
          top[lane] = isBetter ? score : top[lane];
        }
      });
      for (size_t lane = 0; lane < least(kFeatureLanes, width - first); lane++) {
        if (top[lane] > best.score) best = {top[lane], chosen[first + lane], topBin[lane]};
      }
    }
  }

  // With a subset of features, further subsets are drawn until one can split the node.
  void search(Histogram& histogram, bool isFilled, const int32_t* samples, size_t count, Split& best) {
    for (size_t first = 0; first < features && best.feature < 0; first += tried) {
      const size_t width = least(tried, features - first);
      for (size_t i = first; tried < features && i < first + width; i++) {
        random = random * 1664525 + 1013904223;
        const size_t pick = i + (uint64_t(random) * (features - i) >> 32);
        const int32_t feature = order[pick];
        order[pick] = order[i], order[i] = feature;
      }
      if (!isFilled) fill(histogram, samples, count, order + first, width);
      outputs == 1 ? scan<1>(histogram, order + first, width, best)
                   : scan<0>(histogram, order + first, width, best);
      if (tried < features) clear(histogram);
    }
  }

  // Writes the node as a leaf, which points to itself, and returns its score.
  float makeLeaf(int32_t node, const int32_t* samples, size_t count) {
    memset(totals, 0, (outputs + 1) * 4);
    float weight = 0, score = 0;
    for (size_t i = 0; i < count; i++) {
      weight += weights[samples[i]];
      totals[outputOf[samples[i]] + 1] += values[samples[i]];
    }
    totals[0] = weight;
    for (size_t output = 0; output < outputs; output++) {
      const float mean = totals[output + 1] / (weight + limits.lambda);
      leafValues[node * outputs + output] = limits.shrinkage * mean;
      score += mean * totals[output + 1];
    }
    splitFeature[node] = 0, threshold[node] = FLT_MAX, left[node] = node;
    return score;
  }

  bool isPure(const int32_t* samples, size_t count) const {
    const int32_t first = samples[0];
    for (size_t i = 1; i < count; i++) {
      const int32_t other = samples[i];
      if (outputOf[other] != outputOf[first]) return false;
      if (values[other] * weights[first] != values[first] * weights[other]) return false;
    }
    return true;
  }

  // Moves the left side's samples to the front and counts them. The cut goes midway between the two sides.
  size_t partition(int32_t* samples, size_t count, Split& split) const {
    size_t leftCount = 0;
    int lastLeft = 0, firstRight = kBins - 1;
    for (size_t i = 0; i < count; i++) {
      const int32_t sample = samples[i], bin = bins[sample * features + split.feature];
      const int rightMask = (split.bin - bin) >> 31;
      samples[i] = samples[leftCount], samples[leftCount] = sample;
      leftCount += 1 + rightMask;
      lastLeft = greatest(lastLeft, bin & ~rightMask);
      firstRight = least(firstRight, bin | (~rightMask & 0xff));
    }
    split.bin = (lastLeft + firstRight - 1) / 2;
    return leftCount;
  }

  void grow(int32_t node, int32_t* samples, size_t count, int depth, Histogram* histogram, bool isFilled) {
    for (;; depth++) {
      const float leafScore = makeLeaf(node, samples, count);
      Split best{leafScore * (1 + 4 * FLT_EPSILON), -1, 0};
      if (depth < limits.depth && totals[0] >= greatest(limits.splitWeight, 2 * limits.leafWeight) &&
          !isPure(samples, count)) {
        search(*histogram, isFilled, samples, count, best);
      }
      const size_t leftCount = best.feature < 0 ? 0 : partition(samples, count, best);
      if (leftCount == 0 || leftCount == count) break;

      gains[best.feature] += best.score - leafScore;
      splitFeature[node] = best.feature, threshold[node] = edges[best.feature * kBins + best.bin],
      left[node] = nodes;
      nodes += 2;
      const bool leftIsSmaller = 2 * leftCount < count;
      const size_t smallCount = leftIsSmaller ? leftCount : count - leftCount;
      int32_t* small = leftIsSmaller ? samples : samples + leftCount;
      isFilled = tried == features && depth + 1 < limits.depth;
      if (isFilled)
        fill(histogram[1], small, smallCount, order, features), subtract(*histogram, histogram[1]);
      grow(left[node] + !leftIsSmaller, small, smallCount, depth + 1, histogram + 1, isFilled);
      node = left[node] + leftIsSmaller, samples += leftIsSmaller ? leftCount : 0, count -= smallCount;
    }
    for (size_t i = 0; i < count; i++) fitted[samples[i]] = leafValues[node * outputs];
    clear(*histogram);
  }
};

// `bins` is [sample][feature] and `edges` is [feature][256]: each bin's upper edge. Samples of weight 0 are
// left out. `fitted` receives each sample's first leaf value, and `gains` grows by each feature's gain.
// `workspace` starts and ends as zeros. Returns the number of nodes.
int growTree(Span<const uint8_t> bins, Span<const float> edges, Span<const float> weights,
             Span<const float> values, Span<const int32_t> outputOf, Span<const float> limitValues,
             uint32_t seed, Span<float> workspace, Planes<int32_t> links, Span<float> threshold,
             Span<float> leafValues, Span<float> fitted, Span<double> gains) {
  const size_t count = weights.size, features = gains.size;
  expect(count > 0 && count < 1 << (kHistograms - 2) && features > 0,
         "1 to 16 million samples, and features");
  expect(bins.size == count * features && edges.size == features * kBins, "bins and edges for each feature");
  expect(values.size == count && outputOf.size == count && fitted.size == count, "values for each sample");
  expect(links.count == 2 && links.size == 2 * count && threshold.size == links.size,
         "two nodes for each sample");
  expect(limitValues.size == 6 && limitValues[4] >= 1 && limitValues[4] <= features, "six limits");
  const auto limits = *reinterpret_cast<const Limits*>(limitValues.data);
  const size_t outputs = leafValues.size / links.size, tried = limits.featuresPerSplit;
  const size_t lanes = (tried + kFeatureLanes - 1) / kFeatureLanes * kFeatureLanes;
  const size_t histogramSize = kBins * (outputs + 1) * lanes, levels = 65 - __builtin_clzll(count);
  expect(workspace.size >= levels * histogramSize, "a histogram for each halving of the samples");

  Scratch<int32_t> samples(count), order(features);
  size_t used = 0;
  for (size_t i = 0; i < count; i++) {
    expect(size_t(outputOf[i]) < outputs, "outputs within the leaf values");
    samples[used] = i, used += weights[i] > 0;
  }
  expect(used > 0, "a sample with weight");
  for (size_t f = 0; f < features; f++) order[f] = f;
  Scratch<float> totals(outputs + 1), running(outputs * kFeatureLanes);
  Histogram histograms[kHistograms] = {};
  for (size_t level = 0; level < levels; level++) histograms[level].sums = &workspace[level * histogramSize];

  Grower grower{bins.data,      edges.data,      weights.data, values.data, outputOf.data, features,
                outputs,        tried,           lanes,        limits,      links[0],      links[1],
                threshold.data, leafValues.data, fitted.data,  gains.data,  seed,          order.data,
                totals.data,    running.data,    histograms};
  grower.grow(0, samples.data, used, 0, histograms, false);
  return grower.nodes;
}

}  // namespace

KERNEL_FAMILY(growth, KERNEL(growTree));

}  // namespace ISA
