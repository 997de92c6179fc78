// For kernels that move down a plane and work on whole registers of pixels.
#pragma once

#include "lanes.h"

namespace ISA {

inline Floats loadFloats(const float* from) {
  Floats lanes;
  memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

// The last `count` rows, by their place in the plane. Each starts on a cache line, and is zero at first.
class RowRing {
 public:
  RowRing(size_t count, size_t length)
      : count_(count), stride_(padded(length) + 16), rows_(count * stride_ + 16) {}

  float* operator[](size_t row) const {
    return rows_.data + (-reinterpret_cast<uintptr_t>(rows_.data) % 64) / sizeof(float) +
           row % count_ * stride_;
  }

 private:
  const size_t count_, stride_;
  Scratch<float> rows_;
};

}  // namespace ISA
