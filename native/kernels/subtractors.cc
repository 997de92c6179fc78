// Background subtractors that count or remember a pixel's grey levels. `time` is the frame's index, from 0.
#include "lanes.h"

namespace ISA {
namespace {

// Zeevi's CNT: a level is background once it has been steady for long enough. With history, a background
// level earns credit, which another level must outlast to replace it. The model takes 8 B a pixel.
void cnt(Frame frame, Span<uint8_t> bytes, int time, int16_t leastSteady, int16_t mostCredit, int useHistory,
         Span<uint8_t> response) {
  constexpr int16_t STEADY_WITHIN = 15, NEWCOMER_WITHIN = 5, BACKGROUND_WITHIN = 30;
  struct Group {
    int16_t previous[GROUP], background[GROUP], steady[GROUP], credit[GROUP];
  };
  Group* groups = Model{bytes}.take<Group>(padded(frame.size) / GROUP);
  forEachRun<GROUP>(
      frame, response, [=](size_t run, const uint8_t* __restrict levels, uint8_t* __restrict answers) {
        Group& __restrict group = groups[run];
        if (time == 0) {
          for (size_t i = 0; i < GROUP; i++) group.previous[i] = group.background[i] = levels[i];
        }
        if (!useHistory) {
          for (size_t i = 0; i < GROUP; i++) {
            const bool same = distance<int16_t>(levels[i], group.previous[i]) < STEADY_WITHIN;
            group.steady[i] = same ? least<int16_t>(group.steady[i] + 1, leastSteady) : 0;
            group.previous[i] = levels[i];
            answers[i] = group.steady[i] == leastSteady ? 0 : FOREGROUND;
          }
          return;
        }
        for (size_t i = 0; i < GROUP; i++) {
          // Conditions are 0 or 1 in 16 bits, which keeps the loop free of branches.
          const int16_t level = levels[i], credit = group.credit[i], background = group.background[i];
          const int16_t known = distance(level, background) < BACKGROUND_WITHIN;
          const int16_t same = (1 - known) & (distance(level, group.previous[i]) < NEWCOMER_WITHIN);
          const int16_t steady = same * least<int16_t>(group.steady[i] + 1, mostCredit);
          const int16_t settled = steady > leastSteady, takesOver = settled & (steady >= credit);
          const int16_t loses = (1 - known) & (settled | (1 - same));
          const int16_t earned = clamp<int16_t>(credit + known - loses, 0, mostCredit);
          group.credit[i] = takesOver ? steady : earned;
          group.background[i] = takesOver ? level : background;
          group.steady[i] = steady;
          group.previous[i] = level;
          answers[i] = (takesOver | (known & (earned > leastSteady))) - 1;
        }
      });
}

// Godbehere, Matsukawa and Goldberg (2012): a fading histogram for each pixel, Bayes' rule, and a 7 px
// median. Instead of fading every bin, each frame adds more than the last, so that one bin is touched. 69 B a
// pixel.
void gmg(Frame frame, int width, int height, Span<uint8_t> bytes, int time, int trainingFrames,
         double decision, Span<uint8_t> response) {
  expectGrid(frame, width, height);
  expectGrid(response, width, height);
  constexpr int LEVELS = 16, RESCALE_FRAMES = 1024;
  constexpr double RATE = 0.025, PRIOR = 0.8;
  const size_t pixels = frame.size;
  Model model{bytes};
  double& total = *model.take<double>(1);
  float* bins = model.take<float>(pixels * (LEVELS + 1));
  uint8_t* unlikely = model.take<uint8_t>(pixels);
  // OpenCV, which the paper used, is seen to learn nothing from these frames, and to start from the next.
  if (time < trainingFrames) return void(memset(response.data, 0, pixels));
  if (time % RESCALE_FRAMES == RESCALE_FRAMES - 1 && total > 0) {
    for (size_t i = 0; i < pixels * (LEVELS + 1); i++)
      bins[i] = bins[i] > 1e-20 * total ? bins[i] / total : 0;
    total = 1;
  }
  // P(foreground) > decision, solved for the bin's share.
  const double odds = (1 - PRIOR) * (1 - decision);
  const bool empty = total == 0;
  const float cutoff = (empty ? 1 : total) * odds / (odds + decision * PRIOR);
  const float added = empty ? 1 : total * RATE / (1 - RATE);
  total += added;
  for (size_t i = 0; i < pixels; i++) {
    float& bin = bins[frame[i] * LEVELS / 255 * pixels + i];
    unlikely[i] = bin < cutoff;
    bin += added;
  }
  boxSums<3, uint8_t>(unlikely, width, height, [=](size_t start, const uint8_t* sums) {
    for (int x = 0; x < width; x++) response[start + x] = sums[x] > 49 / 2 ? FOREGROUND : 0;
  });
}

// Zivkovic and van der Heijden (2006), section 3: background has two near neighbours among the samples that
// were themselves near others. Samples pass through a short, a middle and a long memory, each renewed once in
// its period, at a moment drawn for each group of pixels. The model takes 43 B a pixel.
void knn(Frame frame, Span<uint8_t> bytes, Span<const int32_t> periods, uint32_t seed, float squaredReach,
         int shadows, Span<uint8_t> response) {
  constexpr int MEMORIES = 3, SAMPLES = 7, NEIGHBOURS = 2;
  expect(periods.size == MEMORIES && squaredReach > 0, "three periods and a positive threshold");
  struct Sample {
    Bytes level, trusted;
  };
  struct Clock {
    uint32_t tick, period, round;
  };
  const size_t runs = padded(frame.size) / REGISTER_BYTES;
  Model model{bytes};
  Clock* clocks = model.take<Clock>(MEMORIES);
  uint8_t* oldest = model.take<uint8_t>(runs * MEMORIES);
  Sample* planes = model.take<Sample>(runs * MEMORIES * SAMPLES);
  const uint8_t reach = least(255.f, ceilf(sqrtf(squaredReach)) - 1);

  forEachRun<REGISTER_BYTES>(frame, response, [=](size_t run, const uint8_t* levels, uint8_t* answers) {
    const auto at = [=](int sample) -> Sample& { return planes[sample * runs + run]; };
    const Bytes level = toBytes(levels);
    Bytes near = {}, nearTrusted = {}, brighter = {};
    for (int sample = 0; sample < MEMORIES * SAMPLES; sample++) {
      const Bytes isNear = Bytes(distance(level, at(sample).level) <= reach) & 1;
      near += isNear;
      nearTrusted += isNear & at(sample).trusted;
      if (sample % 3 == 2 && !anyLane(nearTrusted < NEIGHBOURS)) break;
    }
    const Bytes moving = Bytes(nearTrusted < NEIGHBOURS);
    if (shadows && anyLane(moving)) {
      for (int sample = 0; sample < MEMORIES * SAMPLES; sample++) {
        const Bytes lit = at(sample).level;
        brighter += Bytes((level <= lit) & (lit - level <= level) & (level > 0)) & at(sample).trusted;
      }
    }
    const Bytes answer = moving & (brighter >= NEIGHBOURS ? Bytes{} + SHADOW : Bytes{} + FOREGROUND);
    memcpy(answers, &answer, sizeof answer);

    uint8_t* next = oldest + run * MEMORIES;
    for (int memory = MEMORIES - 1; memory >= 0; memory--) {
      const Clock clock = clocks[memory];
      const uint64_t draw =
          randomBits(run * REGISTER_BYTES / GROUP, randomBits(clock.round * MEMORIES + memory, seed));
      if (draw * clock.period >> 32 != clock.tick) continue;
      at(memory * SAMPLES + next[memory] % SAMPLES) =
          memory == 0 ? Sample{level, Bytes(near >= NEIGHBOURS) & 1}
                      : at((memory - 1) * SAMPLES + next[memory - 1] % SAMPLES);
      next[memory] = (next[memory] + 1) % SAMPLES;
    }
  });
  for (int memory = 0; memory < MEMORIES; memory++) {
    Clock& clock = clocks[memory];
    if (++clock.tick >= uint32_t(periods[memory])) clock = {0, uint32_t(periods[memory]), clock.round + 1};
  }
}

// The distance from the lower median of the last `history` frames taken, one in every `delta`, where that
// distance exceeds `decision`. Samples are kept sorted, so one pass exchanges one. The model takes 2 x
// history + 1 B a pixel.
void median(Frame frame, Span<uint8_t> bytes, int time, int history, int delta, uint8_t decision,
            Span<uint8_t> response) {
  expect(time >= 0 && history >= 1 && delta >= 1, "a time, a history and a step");
  const size_t runs = padded(frame.size) / REGISTER_BYTES;
  Model model{bytes};
  Bytes* medians = model.take<Bytes>(runs);
  Bytes* arrivals = model.take<Bytes>(runs * history) + time / delta % history * runs;
  Bytes* ordered = model.take<Bytes>(runs * history);
  const int held = least(time / delta, history), count = least(held + 1, history);
  const Bytes top = Bytes{} + 255;

  forEachRun<REGISTER_BYTES>(frame, response, [=](size_t run, const uint8_t* levels, uint8_t* answers) {
    const Bytes level = toBytes(levels), change = distance(level, time == 0 ? level : medians[run]);
    const Bytes answer = change > decision ? change : Bytes{};
    memcpy(answers, &answer, sizeof answer);
    if (time % delta != 0) return;
    Bytes* sorted = ordered + run * history;
    // While the history fills, what leaves is a placeholder above every sample.
    if (held < history) sorted[held] = arrivals[run] = top;
    const Bytes leaving = arrivals[run];
    Bytes below = {};
    for (int k = 0; k < count; k++) {
      const Bytes kept = k + 1 == count ? top : sorted[k] < leaving ? sorted[k] : sorted[k + 1];
      const Bytes capped = kept < level ? kept : level;
      sorted[k] = capped > below ? capped : below;
      below = kept;
    }
    arrivals[run] = level;
    medians[run] = sorted[(count - 1) / 2];
  });
}

}  // namespace

KERNEL_FAMILY(subtractors, KERNEL(cnt), KERNEL(gmg), KERNEL(knn), KERNEL(median));

}  // namespace ISA
