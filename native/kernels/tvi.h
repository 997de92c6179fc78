// The Target Visibility Index of Hupel and Stütz (2023), equation 1.
#pragma once

namespace ISA {

// TVI = (μT − μB)² (1 − 2σT)² (1 − 2σB)², for values in 0..1.
template <typename T>
T tviOf(T contrast, T targetDeviation, T backgroundDeviation) {
  const T root = contrast * (1 - 2 * targetDeviation) * (1 - 2 * backgroundDeviation);
  return root * root;
}

}  // namespace ISA
