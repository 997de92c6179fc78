// What an x64 processor runs. __builtin_cpu_supports would need compiler-rt, which Visual Studio does not
// link.
#pragma once

#include <cpuid.h>

struct CpuidLeaf {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  // A leaf that the processor lacks stays zero.
  explicit CpuidLeaf(unsigned leaf) { __get_cpuid_count(leaf, 0, &eax, &ebx, &ecx, &edx); }
};

inline bool hasAll(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

// The registers that the system saves when it switches threads, as bits of XCR0. No others may be used.
inline unsigned savedRegisters() {
  if (!hasAll(CpuidLeaf(1).ecx, bit_OSXSAVE)) return 0;
  unsigned low, high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

// What -march=x86-64-v3 may use.
inline bool runsAvx2() {
  constexpr unsigned kXmmAndYmm = 0x06;
  return hasAll(savedRegisters(), kXmmAndYmm) &&
         hasAll(CpuidLeaf(1).ecx, bit_AVX | bit_FMA | bit_F16C | bit_MOVBE) &&
         hasAll(CpuidLeaf(7).ebx, bit_AVX2 | bit_BMI | bit_BMI2) &&
         hasAll(CpuidLeaf(0x80000001).ecx, bit_LZCNT);
}

// What -march=x86-64-v4 may use.
inline bool runsAvx512() {
  constexpr unsigned kMasksAndZmm = 0xe0;
  return runsAvx2() && hasAll(savedRegisters(), kMasksAndZmm) &&
         hasAll(CpuidLeaf(7).ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL);
}
