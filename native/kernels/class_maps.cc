// From class scores to a map, and filters on the map. A class is a whole number in a float; NaN is no data.
#include "kernel.h"

namespace ISA {
namespace {

constexpr size_t kChunk = 256;

// What scores mean: shares of a vote, log-likelihoods, or squared distances negated.
enum Meaning { kShares, kLogLikelihoods, kDistances };

// Each pixel's class by the highest gain · score + bias, the first among equals. `confidence` may be empty.
void decide(Planes<const float> scores, float gain, Span<const float> biases, int meaning,
            Span<float> classes, Span<float> confidence) {
  expect(biases.size == scores.count && classes.size == scores.size, "a bias for each class, and an output");
  expect(confidence.size == 0 || confidence.size == scores.size, "a confidence for each pixel, or none");
  for (size_t start = 0; start < scores.size; start += kChunk) {
    const size_t length = least(kChunk, scores.size - start);
    float best[kChunk], second[kChunk];
    float* __restrict winner = &classes[start];
    for (size_t i = 0; i < length; i++) best[i] = second[i] = -INFINITY, winner[i] = NAN;
    for (size_t label = 0; label < scores.count; label++) {
      const float *own = scores[label] + start, bias = biases[label], number = label;
      for (size_t i = 0; i < length; i++) {
        const float score = gain * own[i] + bias;
        winner[i] = score > best[i] ? number : winner[i];
        second[i] = greatest(second[i], least(score, best[i]));
        best[i] = greatest(best[i], score);
      }
    }
    for (size_t i = 0; confidence.size && i < length; i++) {
      float sure = best[i];
      if (meaning == kDistances) sure = second[i] < 0 ? 1 - sqrtf(least(best[i], 0.0f) / second[i]) : 0;
      if (meaning == kLogLikelihoods) {
        float total = 0;
        for (size_t label = 0; label < scores.count; label++) {
          const float behind = gain * scores[label][start + i] + biases[label] - best[i];
          total += behind > -16 ? expf(behind) : 0;
        }
        sure = 1 / total;
      }
      confidence[start + i] = isValid(winner[i]) ? sure : NAN;
    }
  }
}

// Adds a vote to `first` where the decision is positive, and to `second` elsewhere.
void vote(Span<const float> decisions, Span<float> first, Span<float> second) {
  expect(first.size == decisions.size && second.size == decisions.size, "planes of one length");
  for (size_t i = 0; i < decisions.size; i++) {
    const float isFirst = float(decisions[i] > 0) + 0 * decisions[i];
    first[i] += isFirst;
    second[i] += 1 - isFirst;
  }
}

// Sets `label` where `values` is at or below the limit.
void labelUpTo(Span<const float> values, float limit, float label, Span<float> classes) {
  expect(values.size == classes.size, "planes of one length");
  for (size_t i = 0; i < values.size; i++) classes[i] = values[i] <= limit ? label : classes[i];
}

// Gives `label` to each pixel that still has `open` and meets the condition. An invalid condition is no data.
void applyRule(Span<const float> condition, float open, float label, Span<float> classes) {
  expect(condition.size == classes.size, "planes of one length");
  for (size_t i = 0; i < classes.size; i++) {
    const float verdict = isValid(condition[i]) ? (condition[i] != 0 ? label : open) : NAN;
    classes[i] = classes[i] == open ? verdict : classes[i];
  }
}

// Replaces each position in a table by the table's entry.
void lookUp(Span<const float> table, Span<float> values) {
  expect(table.size > 0, "a table");
  const float size = table.size;
  for (size_t i = 0; i < values.size; i++) {
    const bool isListed = (values[i] >= 0) & (values[i] < size);
    const float entry = table[int(isListed ? values[i] : 0)];
    values[i] = isListed ? entry : NAN;
  }
}

// The commonest class within `radius`. A pixel keeps its own against a tie.
void majority(Span<const float> classes, int width, int height, int radius, int classCount, Span<float> out) {
  expectGrid(classes, width, height);
  expectGrid(out, width, height);
  expect(radius > 0 && radius < 16 && classCount > 0 && classCount <= 256, "a radius and a number of classes");
  Scratch<float> columns(width + 2 * radius), counts(width), best(width);
  for (int y = 0; y < height; y++) {
    const float* own = &classes[size_t(y) * width];
    float* __restrict winner = &out[size_t(y) * width];
    for (int x = 0; x < width; x++) best[x] = 0, winner[x] = NAN;
    for (float label = 0; label < classCount; label++) {
      memset(columns.data, 0, (width + 2 * radius) * sizeof(float));
      for (int row = greatest(0, y - radius); row < least(height, y + radius + 1); row++) {
        const float* from = &classes[size_t(row) * width];
        for (int x = 0; x < width; x++) columns[x + radius] += from[x] == label;
      }
      for (int x = 0; x < width; x++) counts[x] = own[x] == label ? 0.5f : 0 * own[x];
      for (int dx = 0; dx <= 2 * radius; dx++) {
        for (int x = 0; x < width; x++) counts[x] += columns[x + dx];
      }
      for (int x = 0; x < width; x++) {
        winner[x] = counts[x] > best[x] ? label : winner[x];
        best[x] = greatest(best[x], counts[x]);
      }
    }
  }
}

// Gives each 4-connected patch of fewer than `smallest` pixels the class with which it shares most of its
// border.
void sieve(Span<const float> classes, int width, int height, int smallest, int classCount, Span<float> out) {
  expectGrid(classes, width, height);
  expectGrid(out, width, height);
  expect(smallest > 0 && classCount > 0 && classCount <= 256, "a size and a number of classes");
  memcpy(out.data, classes.data, classes.size * sizeof(float));
  Scratch<uint8_t> seen(classes.size);
  Scratch<uint32_t> patch(classes.size), borders(classCount);
  for (size_t first = 0; first < classes.size; first++) {
    if (seen[first] || !isValid(classes[first])) continue;
    memset(borders.data, 0, classCount * sizeof(uint32_t));
    size_t size = 0;
    const auto visit = [&](size_t at) {
      if (classes[at] == classes[first] && !seen[at]) seen[at] = 1, patch[size++] = at;
      if (classes[at] != classes[first] && classes[at] >= 0 && classes[at] < classCount)
        borders[int(classes[at])]++;
    };
    visit(first);
    for (size_t next = 0; next < size; next++) {
      const uint32_t at = patch[next], x = at % uint32_t(width);
      if (x > 0) visit(at - 1);
      if (x + 1 < uint32_t(width)) visit(at + 1);
      if (at >= uint32_t(width)) visit(at - width);
      if (size_t(at) + width < classes.size) visit(at + width);
    }
    if (size >= size_t(smallest)) continue;
    int longest = 0;
    for (int label = 1; label < classCount; label++)
      longest = borders[label] > borders[longest] ? label : longest;
    for (size_t next = 0; borders[longest] > 0 && next < size; next++) out[patch[next]] = longest;
  }
}

// Grows the valid pixels outward by `reach`, each new one copying a neighbour, and sets the rest to 0.
void fillGaps(Span<float> values, int width, int height, int reach) {
  expectGrid(values, width, height);
  expect(reach <= 64, "a reach of up to 64 pixels");
  bool isWhole = true;
  for (size_t i = 0; i < values.size; i++) isWhole &= isValid(values[i]);
  if (isWhole) return;
  Scratch<float> before(values.size);
  for (int step = 0; step < reach; step++) {
    memcpy(before.data, values.data, values.size * sizeof(float));
    for (size_t i = 0; i < values.size; i++) {
      if (isValid(before[i])) continue;
      const size_t x = i % width;
      const float around[] = {x > 0 ? before[i - 1] : NAN, x + 1 < size_t(width) ? before[i + 1] : NAN,
                              i >= size_t(width) ? before[i - width] : NAN,
                              i + width < values.size ? before[i + width] : NAN};
      for (float value : around) values[i] = isValid(values[i]) ? values[i] : value;
    }
  }
  for (size_t i = 0; i < values.size; i++) values[i] = isValid(values[i]) ? values[i] : 0;
}

}  // namespace

KERNEL_FAMILY(class_maps, KERNEL(decide), KERNEL(vote), KERNEL(labelUpTo), KERNEL(applyRule), KERNEL(lookUp),
              KERNEL(majority), KERNEL(sieve), KERNEL(fillGaps));

}  // namespace ISA
