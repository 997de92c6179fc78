// Background subtractors that keep a mixture of Gaussians for each pixel. A weight of 0 marks an unused one.
// Each rank is a plane of its own, so that ranks which a run of pixels does not use are never read.
#include "lanes.h"

namespace ISA {
namespace {

constexpr int MAX_GAUSSIANS = 20;
constexpr Floats ZERO = {};

struct Gaussian {
  Floats weight, mean, variance;
};

struct RankedGaussian : Gaussian {
  // Weight over standard deviation, at its last match.
  Floats fitness;
};

void exchange(Ints where, Floats& a, Floats& b) {
  const Floats first = a;
  a = where ? b : a;
  b = where ? first : b;
}

void exchange(Ints where, Gaussian& a, Gaussian& b) {
  exchange(where, a.weight, b.weight);
  exchange(where, a.mean, b.mean);
  exchange(where, a.variance, b.variance);
}

void assign(Ints where, Gaussian& gaussian, Floats weight, Floats mean, Floats variance) {
  gaussian.weight = where ? weight : gaussian.weight;
  gaussian.mean = where ? mean : gaussian.mean;
  gaussian.variance = where ? variance : gaussian.variance;
}

Floats squareRoot(Floats values) {
  for (size_t lane = 0; lane < FLOAT_LANES; lane++) values[lane] = sqrtf(values[lane]);
  return values;
}

// Zivkovic (2004), "Improved adaptive Gaussian mixture model for background subtraction", equations 4 to 14.
// Shadows follow Prati et al. (2003): the background, darkened by at most half. The model takes 61 B a pixel.
void mog2(Frame frame, Span<uint8_t> bytes, float rate, float varThreshold, int shadows,
          Span<uint8_t> response) {
  constexpr int GAUSSIANS = 5;
  constexpr float BACKGROUND_SHARE = 0.9f, MATCH = 9, PRIOR = 0.05f;
  constexpr float NEW_VARIANCE = 15, LEAST_VARIANCE = 4, GREATEST_VARIANCE = 75;
  const size_t runs = padded(frame.size) / FLOAT_LANES;
  Model model{bytes};
  uint8_t* counts = model.take<uint8_t>(runs);
  Gaussian* planes = model.take<Gaussian>(runs * GAUSSIANS);
  const float keep = 1 - rate, prior = rate * PRIOR;

  forEachRun<FLOAT_LANES>(frame, response, [=](size_t run, const uint8_t* levels, uint8_t* answers) {
    const auto at = [=](int rank) -> Gaussian& { return planes[rank * runs + run]; };
    const Floats level = toFloats(levels);
    int count = least<int>(counts[run], GAUSSIANS);
    Ints matched = {}, background = {};
    Floats total = {};
    for (int rank = 0; rank < count; rank++) {
      Gaussian& gaussian = at(rank);
      const Floats offset = level - gaussian.mean, square = offset * offset;
      const Ints open = (gaussian.weight > 0) & ~matched;
      background |= open & (total < BACKGROUND_SHARE) & (square < varThreshold * gaussian.variance);
      const Ints owns = open & (square < MATCH * gaussian.variance);
      const Floats weight = keep * gaussian.weight - prior + (owns ? ZERO + rate : ZERO);
      const Floats step = owns ? rate / weight : ZERO;
      Floats variance = gaussian.variance + step * (square - gaussian.variance);
      variance = variance < LEAST_VARIANCE ? ZERO + LEAST_VARIANCE : variance;
      gaussian.variance = variance > GREATEST_VARIANCE ? ZERO + GREATEST_VARIANCE : variance;
      gaussian.mean += step * offset;
      gaussian.weight = weight < prior ? ZERO : weight;
      total += gaussian.weight;
      matched |= owns;
    }
    const Floats scale = total > 0 ? (matched ? ZERO + 1 : ZERO + keep) / total : ZERO;
    for (int rank = 0; rank < count; rank++) at(rank).weight *= scale;
    if (anyLane(~matched)) {
      // The last rank is unused or the weakest, and the sort below lifts the newcomer to its place.
      count = least(count + 1, GAUSSIANS);
      assign(~matched, at(count - 1), total > 0 ? ZERO + rate : ZERO + 1, level, ZERO + NEW_VARIANCE);
    }
    for (int rank = count - 1; rank > 0; rank--) {
      exchange(at(rank).weight > at(rank - 1).weight, at(rank), at(rank - 1));
    }
    counts[run] = count - (count > 1 && !anyLane(at(count - 1).weight > 0));

    Ints shadow = {};
    if (shadows && anyLane(~background)) {
      Floats before = {};
      for (int rank = 0; rank < count; before += at(rank++).weight) {
        const Floats mean = at(rank).mean;
        shadow |= (at(rank).weight > 0) & (before <= BACKGROUND_SHARE) & (level > 0) & (level <= mean) &
                  (level >= 0.5f * mean);
      }
    }
    storeLevels(~background & (shadow ? Ints{} + SHADOW : Ints{} + FOREGROUND), answers);
  });
}

// KaewTraKulPong and Bowden (2001), "An improved adaptive background mixture model for real-time tracking".
// The model takes 16 B a pixel for each Gaussian, and one more.
void mog(Frame frame, Span<uint8_t> bytes, float rate, int gaussians, float backgroundShare, float noiseSigma,
         Span<uint8_t> response) {
  expect(gaussians >= 1 && gaussians <= MAX_GAUSSIANS, "1 to 20 Gaussians");
  constexpr float MATCH = 2.5f * 2.5f, NEW_WEIGHT = 0.05f, NEW_SIGMA = 30, NEGLIGIBLE = 1.1920929e-7f;
  const size_t runs = padded(frame.size) / FLOAT_LANES;
  Model model{bytes};
  uint8_t* counts = model.take<uint8_t>(runs);
  RankedGaussian* planes = model.take<RankedGaussian>(runs * gaussians);
  const Floats leastVariance = ZERO + noiseSigma * noiseSigma;

  forEachRun<FLOAT_LANES>(frame, response, [=](size_t run, const uint8_t* levels, uint8_t* answers) {
    const auto at = [=](int rank) -> RankedGaussian& { return planes[rank * runs + run]; };
    const Floats level = toFloats(levels);
    int count = 0;
    // The rank that takes this pixel: its first match, or else the first unused rank, or else the last.
    Ints owner = Ints{} - 1, matched = {};
    do {
      RankedGaussian& gaussian = at(count);
      const Floats offset = level - gaussian.mean, square = offset * offset;
      const Ints open = owner < 0, unused = gaussian.weight < NEGLIGIBLE;
      const Ints owns = open & ~unused & (square < MATCH * gaussian.variance);
      const Ints replaced = open & ~owns & (count == gaussians - 1 ? open : unused);
      Floats variance = gaussian.variance + rate * (square - gaussian.variance);
      variance = variance < leastVariance ? leastVariance : variance;
      gaussian.fitness = owns ? gaussian.weight / squareRoot(variance) : gaussian.fitness;
      gaussian.fitness = replaced ? ZERO + NEW_WEIGHT / NEW_SIGMA : gaussian.fitness;
      assign(owns, gaussian, gaussian.weight + rate * (1 - gaussian.weight), gaussian.mean + rate * offset,
             variance);
      assign(replaced, gaussian, ZERO + NEW_WEIGHT, level, ZERO + NEW_SIGMA * NEW_SIGMA);
      owner = (owns | replaced) ? Ints{} + count : owner;
      matched |= owns;
    } while (++count < gaussians && anyLane(owner < 0));
    for (int rank = count - 1; rank > 0; rank--) {
      const Ints rises = matched & (owner == rank) & (at(rank).fitness > at(rank - 1).fitness);
      exchange(rises, at(rank), at(rank - 1));
      exchange(rises, at(rank).fitness, at(rank - 1).fitness);
      owner += rises;
    }
    counts[run] = count = clamp<int>(counts[run], count, gaussians);

    Floats total = {}, before = {};
    for (int rank = 0; rank < count; rank++) total += at(rank).weight;
    const Floats scale = 1 / total;
    Ints foreground = {};
    for (int rank = 0; rank < count; rank++) {
      foreground |= (owner == rank) & (before > backgroundShare);
      // Weights left to fade would become denormal, which is slow.
      const Floats weight = at(rank).weight * scale;
      const Ints lives = weight > 1e-20f;
      before += at(rank).weight = lives ? weight : ZERO;
      at(rank).fitness = lives ? at(rank).fitness * scale : ZERO;
    }
    storeLevels(foreground, answers);
  });
}

}  // namespace

KERNEL_FAMILY(mixtures, KERNEL(mog2), KERNEL(mog));

}  // namespace ISA
