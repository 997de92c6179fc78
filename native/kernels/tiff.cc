// TIFF's own codecs and predictors (TIFF 6.0, sections 9, 13 and 14, and Adobe's Technical Note 3).
#include "kernel.h"

namespace ISA {
namespace {

// Decodes until `out` is full or the data ends, and returns the bytes written. Every LZW string is already in
// the output, so the table holds only where each starts: a string ends one byte into the next.
double decodeLzw(Span<const uint8_t> in, Span<uint8_t> out) {
  constexpr uint32_t kClear = 256, kEnd = 257, kFirst = 258, kCodes = 4096, kSlack = 16;
  expect(out.size < UINT32_MAX, "a block under 4 GB");
  uint32_t starts[kCodes + 2];
  uint8_t literals[256 + kSlack] = {};
  for (int value = 0; value < 256; value++) literals[value] = value;
  size_t written = 0, bit = 0;
  // `next` is the code that the string now being decoded will start.
  for (uint32_t next = kFirst, width = 9; written < out.size && bit + width <= in.size * 8;) {
    uint32_t word = 0;
    if (bit / 8 + 4 <= in.size)
      memcpy(&word, &in[bit / 8], 4);
    else
      memcpy(&word, &in[bit / 8], in.size - bit / 8);
    const uint32_t code = __builtin_bswap32(word) << bit % 8 >> (32 - width);
    bit += width;
    if (code == kEnd) break;
    if (code == kClear) {
      next = kFirst, width = 9;
      continue;
    }
    expect(code < next, "a code in the table");
    starts[next] = written;
    // Literals and strings take one path, since noise would defeat the branch predictor.
    const uint32_t isString = -uint32_t(code >= kFirst), entry = greatest(code, kFirst);
    starts[next + 1] = written;
    const size_t length = ((starts[entry + 1] - starts[entry]) & isString) + 1;
    const uint8_t* sources[] = {literals + (code & 255), out.data + starts[entry]};
    const uint8_t* from = sources[isString & 1];
    if (length <= kSlack && code + 1 != next && written + kSlack <= out.size) {
      memmove(&out[written], from, kSlack);
      written += length;
    } else {
      const size_t count = least(length, out.size - written);
      memmove(&out[written], from, count - 1);
      out[written + count - 1] = from[count - 1];
      written += count;
    }
    next += next < kCodes;
    width += next == 1u << width && width < 12;
  }
  return written;
}

// As decodeLzw, for PackBits.
double decodePackBits(Span<const uint8_t> in, Span<uint8_t> out) {
  size_t written = 0;
  for (size_t at = 0; at + 1 < in.size && written < out.size;) {
    const int header = int8_t(in[at++]);
    if (header == -128) continue;
    size_t count = least<size_t>(abs(header) + 1, out.size - written);
    if (header < 0) {
      memset(&out[written], in[at++], count);
    } else {
      count = least(count, in.size - at);
      memcpy(&out[written], &in[at], count);
      at += count;
    }
    written += count;
  }
  return written;
}

// Running sums along a row, one per channel. `differences` has 16 bytes to spare, and so has `sums`.
template <typename Sample>
void accumulate(const uint8_t* differences, size_t rowBytes, size_t channels, uint8_t* sums) {
  typedef Sample Pixel __attribute__((vector_size(16)));
  const size_t pixelBytes = channels * sizeof(Sample);
  if (pixelBytes <= sizeof(Pixel)) {
    // A pixel at a time; the lanes past its end are overwritten by the next.
    Pixel sum = {}, difference;
    for (size_t at = 0; at < rowBytes; at += pixelBytes) {
      memcpy(&difference, differences + at, sizeof(Pixel));
      sum += difference;
      memcpy(sums + at, &sum, sizeof(Pixel));
    }
    return;
  }
  memcpy(sums, differences, rowBytes);
  auto* samples = reinterpret_cast<Sample*>(sums);
  for (size_t i = channels; i < rowBytes / sizeof(Sample); i++) samples[i] += samples[i - channels];
}

size_t expectRows(Span<uint8_t> bytes, uint32_t width, uint32_t channels, uint32_t size) {
  expect(size == 1 || size == 2 || size == 4 || size == 8, "samples of 1, 2, 4 or 8 bytes");
  expect(width > 0 && channels > 0 && double(width) * channels * size <= bytes.size, "a row");
  const size_t rowBytes = size_t(width) * channels * size;
  expect(bytes.size % rowBytes == 0, "whole rows");
  return rowBytes;
}

// Undoes predictor 2 (differences of samples) or 3 (differences of bytes, sorted by significance), in place.
void undoPredictor(Span<uint8_t> bytes, int predictor, uint32_t width, uint32_t channels, uint32_t size) {
  const size_t rowBytes = expectRows(bytes, width, channels, size), count = rowBytes / size;
  Scratch<uint8_t> padded(rowBytes + 16), sums(rowBytes + 16);
  const auto sum = predictor == 3 || size == 1 ? accumulate<uint8_t>
                   : size == 2                 ? accumulate<uint16_t>
                   : size == 4                 ? accumulate<uint32_t>
                                               : accumulate<uint64_t>;
  for (size_t start = 0; start < bytes.size; start += rowBytes) {
    uint8_t* __restrict row = &bytes[start];
    const bool hasSpare = start + rowBytes + 16 <= bytes.size;
    sum(hasSpare ? row : static_cast<uint8_t*>(memcpy(padded.data, row, rowBytes)), rowBytes, channels,
        sums.data);
    const auto interleave = [&](size_t parts) {
      for (size_t i = 0; i < count; i++) {
        for (size_t part = 0; part < parts; part++)
          row[i * parts + part] = sums[(parts - 1 - part) * count + i];
      }
    };
    if (predictor != 3)
      memcpy(row, sums.data, rowBytes);
    else if (size == 4)
      interleave(4);
    else
      interleave(size);
  }
}

template <typename Sample>
void differentiate(const uint8_t* row, size_t rowBytes, uint8_t* __restrict out) {
  memcpy(out, row, sizeof(Sample));
  const auto* samples = reinterpret_cast<const Sample*>(row);
  for (size_t i = 1; i < rowBytes / sizeof(Sample); i++) {
    const Sample difference = samples[i] - samples[i - 1];
    memcpy(out + i * sizeof(Sample), &difference, sizeof(Sample));
  }
}

// The inverse of undoPredictor, for one channel of up to four bytes.
void applyPredictor(Span<uint8_t> bytes, int predictor, uint32_t width, uint32_t size) {
  const size_t rowBytes = expectRows(bytes, width, 1, size);
  expect(predictor == 3 ? size == 4 : size <= 4, "whole samples of up to four bytes, or 32-bit floats");
  Scratch<uint8_t> copy(rowBytes);
  const auto subtract = predictor == 3 || size == 1 ? differentiate<uint8_t>
                        : size == 2                 ? differentiate<uint16_t>
                                                    : differentiate<uint32_t>;
  for (size_t start = 0; start < bytes.size; start += rowBytes) {
    const uint8_t* row = &bytes[start];
    if (predictor != 3) memcpy(copy.data, row, rowBytes);
    for (size_t i = 0, count = predictor == 3 ? width : 0; i < count; i++) {
      for (size_t part = 0; part < 4; part++) copy[(3 - part) * count + i] = row[i * 4 + part];
    }
    subtract(copy.data, rowBytes, &bytes[start]);
  }
}

}  // namespace

KERNEL_FAMILY(tiff, KERNEL(decodeLzw), KERNEL(decodePackBits), KERNEL(undoPredictor), KERNEL(applyPredictor));

}  // namespace ISA
