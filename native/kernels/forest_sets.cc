// A forest's votes for many samples at once. Each node holds the set of samples that reach it, a bit for
// each, so one split costs a few instructions for thousands of pixels. `learning/forest-sets.ts` prepares the
// forest.
#include <float.h>

#include "rows.h"

namespace ISA {
namespace {

constexpr size_t kSamples = 2048, kRegisters = kSamples / 8 / REGISTER_BYTES;

union alignas(64) Set {
  Ints registers[kRegisters];
  uint32_t words[kSamples / 32];
};

// Empty sets that start on a cache line.
struct Sets {
  explicit Sets(size_t count)
      : room(sizeof(Set) * (count + 1)),
        data(reinterpret_cast<Set*>(room.data + (-uintptr_t(room.data) & 63))) {}
  Set& operator[](size_t index) const { return data[index]; }

  Scratch<uint8_t> room;
  Set* const data;
};

// Finds how many of one feature's rising thresholds a value is above. An even grid tells where to start
// looking.
class Ranker {
 public:
  // The last threshold is FLT_MAX, which no value is above.
  void prepare(const float* thresholds, size_t count) {
    thresholds_ = thresholds;
    lowest_ = thresholds[0];
    scale_ = count > 2 ? least((kCells - 1) / (thresholds[count - 2] - lowest_), FLT_MAX) : 0;
    for (size_t i = 0; i + 1 < count; i++) starts_[cellOf(thresholds[i]) + 1]++;
    for (size_t cell = 0; cell < kCells; cell++) starts_[cell + 1] += starts_[cell];
  }

  // Puts each sample in the set of its rank.
  void sort(const float* samples, size_t count, Set* byRank) const {
    float values[kSamples];
    int32_t cells[kSamples];
    for (size_t i = 0; i < count; i++) cells[i] = cellOf(values[i] = least(FLT_MAX, samples[i]));
    for (size_t i = 0; i < count; i++) {
      uint32_t rank = starts_[cells[i]];
      rank += values[i] > thresholds_[rank];
      while (__builtin_expect(values[i] > thresholds_[rank], 0)) rank++;
      byRank[rank].words[i / 32] |= 1u << i % 32;
    }
  }

 private:
  static constexpr size_t kCells = 2048;

  int32_t cellOf(float value) const {
    return least<float>(kCells - 1, greatest(0.0f, (value - lowest_) * scale_));
  }

  const float* thresholds_;
  float lowest_, scale_;
  uint32_t starts_[kCells + 1];
};

// Moves the samples of one slot on to two others, by a test.
struct Split {
  uint32_t from, test, above, below;
};

void apply(Split split, const Sets& passing, const Sets& slots) {
  Ints *from = slots[split.from].registers, *above = slots[split.above].registers,
       *below = slots[split.below].registers;
  for (size_t part = 0; part < kRegisters; part++) {
    const Ints reached = from[part], passes = passing[split.test].registers[part];
    from[part] = Ints{};
    above[part] |= reached & passes;
    below[part] |= reached & ~passes;
  }
}

// Adds a vote for each sample of a set.
void addSet(const Set& set, float* votes) {
  Ints bits;
  for (size_t lane = 0; lane < FLOAT_LANES; lane++) bits[lane] = 1 << lane;
  for (size_t i = 0; i < kSamples; i += FLOAT_LANES) {
    const Floats before = loadFloats(votes + i);
    const Floats after = (int32_t(set.words[i / 32] >> i % 32) & bits) != 0 ? before + 1 : before;
    memcpy(votes + i, &after, sizeof after);
  }
}

// The same for a leaf that shares its vote among the classes.
void addShares(const Set& set, const float* shares, size_t classes, float* votes) {
  for (size_t word = 0; word < kSamples / 32; word++) {
    for (uint32_t bits = set.words[word]; bits; bits &= bits - 1) {
      for (size_t k = 0; k < classes; k++) votes[k * kSamples + 32 * word + __builtin_ctz(bits)] += shares[k];
    }
  }
}

// Where a tree's splits and mixed leaves end among all the trees', and the slot of its root.
struct Tree {
  uint32_t splitsEnd, mixedEnd, root;
};

// Sets `votes` to the sum of the leaves that each sample reaches, or to NaN for an invalid sample. A test is
// a position in `thresholds`, where those of feature f end at `featureEnds[f]`. The first slots are the
// classes', and take their pure leaves. The next are a tree's mixed leaves, whose votes are in `shares`.
void countVotes(Planes<const float> samples, Span<const float> thresholds, Span<const uint32_t> featureEnds,
                Span<const uint32_t> treeFields, Span<const uint32_t> splitFields, Span<const float> shares,
                uint32_t slotCount, Planes<float> votes) {
  const size_t classes = votes.count, treeCount = treeFields.size / 3, splitCount = splitFields.size / 4;
  const auto* trees = reinterpret_cast<const Tree*>(treeFields.data);
  const auto* splits = reinterpret_cast<const Split*>(splitFields.data);
  expect(votes.size == samples.size && featureEnds.size == samples.count,
         "votes for each sample, and thresholds for each feature");
  bool isSound = classes <= slotCount;
  for (size_t i = 0; i < splitCount; i++)
    isSound &= (greatest(splits[i].from, greatest(splits[i].above, splits[i].below)) < slotCount) &
               (splits[i].test < thresholds.size);
  for (size_t t = 0, mixed = 0; t < treeCount; mixed = trees[t++].mixedEnd) {
    isSound &= trees[t].splitsEnd <= splitCount && trees[t].root < slotCount && trees[t].mixedEnd >= mixed &&
               classes + trees[t].mixedEnd - mixed <= slotCount && trees[t].mixedEnd * classes <= shares.size;
  }
  expect(isSound, "splits and leaves within the slots");
  Scratch<Ranker> rankers(samples.count);
  for (size_t f = 0, start = 0; f < samples.count; start = featureEnds[f++]) {
    const size_t end = featureEnds[f];
    expect(start < end && end <= thresholds.size && thresholds[end - 1] == FLT_MAX,
           "thresholds up to FLT_MAX");
    rankers[f].prepare(&thresholds[start], end - start);
  }

  const Sets passing(thresholds.size), slots(slotCount);
  Scratch<float> sums(classes * kSamples);
  for (size_t first = 0; first < samples.size; first += kSamples) {
    const size_t count = least(kSamples, samples.size - first);
    float poison[kSamples] = {};
    memset(passing.data, 0, thresholds.size * sizeof(Set));
    for (size_t f = 0, start = 0; f < samples.count; start = featureEnds[f++]) {
      for (size_t i = 0; i < count; i++) poison[i] += samples[f][first + i] * 0;
      rankers[f].sort(samples[f] + first, count, &passing[start]);
      // The samples that pass a test are those of all the higher ranks.
      Set higher = {};
      for (size_t test = featureEnds[f]; test-- > start;) {
        for (size_t part = 0; part < kRegisters; part++) {
          const Ints own = passing[test].registers[part];
          passing[test].registers[part] = higher.registers[part];
          higher.registers[part] |= own;
        }
      }
    }
    for (size_t k = 0; k < classes; k++) memcpy(&sums[k * kSamples], poison, sizeof poison);
    for (size_t t = 0, split = 0, mixed = 0; t < treeCount; t++) {
      memset(&slots[trees[t].root], 0xff, sizeof(Set));
      for (const size_t end = trees[t].splitsEnd; split < end; split++) apply(splits[split], passing, slots);
      size_t slot = 0;
      for (; slot < classes; slot++) addSet(slots[slot], &sums[slot * kSamples]);
      for (; mixed < trees[t].mixedEnd; mixed++)
        addShares(slots[slot++], &shares[mixed * classes], classes, sums.data);
      memset(slots.data, 0, slot * sizeof(Set));
    }
    for (size_t k = 0; k < classes; k++) memcpy(votes[k] + first, &sums[k * kSamples], count * sizeof(float));
  }
}

}  // namespace

KERNEL_FAMILY(forest_sets, KERNEL(countVotes));

}  // namespace ISA
