// Writes zlib streams (RFC 1950 and 1951) of literals and runs. Sensor noise has no other repeats that are
// worth a search. zlib's own Z_RLE gives the same size, at a tenth of the speed.
#include "kernel.h"

namespace ISA {
namespace {

constexpr int kLongestCode = 15;
constexpr int kEndOfBlock = 256, kFirstLength = 257, kLengthSymbols = 29;
constexpr int kLiteralAndLengthSymbols = kFirstLength + kLengthSymbols;
constexpr size_t kShortestMatch = 3, kLongestMatch = 258;

// A block's code lengths are themselves coded. The lengths of that code come in this order.
constexpr int kHeaderSymbols = 19;
constexpr uint8_t kHeaderOrder[kHeaderSymbols] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};

// The values that a symbol stands for: `base` plus a number of `extraBits` bits.
struct Range {
  uint32_t base, extraBits;
};

// `index` counts from the first length symbol.
Range lengthRange(uint32_t index) {
  if (index == kLengthSymbols - 1) return {kLongestMatch, 0};
  if (index < 4) return {3 + index, 0};
  const uint32_t extraBits = index / 4 - 1;
  return {3 + ((4 + index % 4) << extraBits), extraBits};
}

// Huffman codes are packed from their highest bit, and everything else from its lowest.
uint32_t reverseBits(uint32_t code, int length) {
  code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
  code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
  code = (code & 0x0f0f) << 4 | (code >> 4 & 0x0f0f);
  return __builtin_bswap16(code) >> (16 - length);
}

// The canonical code of some code lengths, as it is packed.
void findCodes(const uint8_t* lengths, uint16_t* codes) {
  uint32_t counts[kLongestCode + 1] = {}, next[kLongestCode + 1] = {};
  for (int symbol = 0; symbol < kLiteralAndLengthSymbols; symbol++) counts[lengths[symbol]]++;
  for (int length = 2; length <= kLongestCode; length++)
    next[length] = (next[length - 1] + counts[length - 1]) << 1;
  for (int symbol = 0; symbol < kLiteralAndLengthSymbols; symbol++)
    codes[symbol] = reverseBits(next[lengths[symbol]]++, lengths[symbol]);
}

// Adler's sums, A = 1 + Σ x and B = Σ A, modulo 65,521. Each lane takes every 64th byte.
uint32_t adler32(const uint8_t* bytes, size_t size) {
  constexpr size_t kLanes = 64, kRounds = 4096, kModulus = 65521;
  uint64_t a = 1, b = 0;
  size_t at = 0;
  while (size - at >= kLanes) {
    const size_t rounds = least(kRounds, (size - at) / kLanes);
    uint32_t sums[kLanes] = {}, sumsOfSums[kLanes] = {};
    for (size_t round = 0; round < rounds; round++, at += kLanes) {
      for (size_t lane = 0; lane < kLanes; lane++) sumsOfSums[lane] += sums[lane] += bytes[at + lane];
    }
    b += a * rounds * kLanes;
    for (size_t lane = 0; lane < kLanes; lane++) {
      a += sums[lane];
      b += uint64_t(sumsOfSums[lane]) * kLanes - lane * sums[lane];
    }
    a %= kModulus;
    b %= kModulus;
  }
  for (; at < size; at++) b += a += bytes[at];
  return uint32_t(b % kModulus << 16 | a % kModulus);
}

// Four literals then fit in a word, beside the bits that are left over.
constexpr int kLongestWritten = 14;
constexpr size_t kWord = 8;
// Each block has a code of its own. Its counts fit in 16 bits, and so does the length of one that is stored.
constexpr size_t kBlock = 65535;
// A block's header is at most 74 bits, and 4 for each of its codes.
constexpr size_t kHeaderBytes = 160;

struct BitWriter {
  uint8_t* next;
  uint64_t held = 0;
  uint32_t count = 0;

  void add(uint64_t bits, uint32_t length) { held |= bits << count, count += length; }
  // Leaves at most 7 bits held. It needs a word of room.
  void flush() {
    memcpy(next, &held, kWord);
    next += count / 8, held >>= count & ~7u, count %= 8;
  }
  void put(uint64_t bits, uint32_t length) { add(bits, length), flush(); }
  void endByte() { put(0, -count % 8); }
};

// Huffman's code lengths. Where one would be too long, the counts are evened out and it is tried again.
void findLengths(const uint32_t* counts, uint8_t* lengths) {
  constexpr int kSymbols = kLiteralAndLengthSymbols;
  // The symbols that occur, from the rarest up, by a radix sort of their counts.
  uint16_t order[kSymbols], sorted[kSymbols];
  int leaves = 0;
  for (int symbol = 0; symbol < kSymbols; symbol++) order[leaves] = symbol, leaves += counts[symbol] > 0;
  for (int shift = 0; shift < 16; shift += 8) {
    uint16_t starts[257] = {};
    for (int i = 0; i < leaves; i++) starts[1 + (counts[order[i]] >> shift & 255)]++;
    for (int digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
    for (int i = 0; i < leaves; i++) sorted[starts[counts[order[i]] >> shift & 255]++] = order[i];
    memcpy(order, sorted, leaves * sizeof *order);
  }
  for (uint32_t floor = 1, longest = UINT32_MAX; longest > kLongestWritten; floor *= 4) {
    uint32_t weights[2 * kSymbols];
    uint16_t parents[2 * kSymbols], depths[2 * kSymbols];
    for (int i = 0; i < leaves; i++) weights[i] = greatest(floor, counts[order[i]]);
    // Joined nodes come in rising order too, so the lightest is always at the head of one of two queues.
    const int root = 2 * leaves - 2;
    for (int node = leaves, leaf = 0, joined = leaves; node <= root; node++) {
      weights[node] = 0;
      for (int child = 0; child < 2; child++) {
        const bool isLeaf = leaf < leaves && (joined == node || weights[leaf] <= weights[joined]);
        const int lightest = isLeaf ? leaf++ : joined++;
        weights[node] += weights[lightest];
        parents[lightest] = node;
      }
    }
    depths[root] = longest = 0;
    for (int node = root - 1; node >= 0; node--)
      longest = greatest<uint32_t>(longest, depths[node] = depths[parents[node]] + 1);
    for (int i = 0; i < leaves; i++) lengths[order[i]] = depths[i];
  }
}

// Bytes that repeat the one before them.
struct Run {
  uint16_t start, length;
  uint8_t lengthIndex;
};

uint8_t lengthIndexOf(uint32_t length) {
  if (length == kLongestMatch) return kLengthSymbols - 1;
  const uint32_t above = length - kShortestMatch, extraBits = 29 - __builtin_clz(above | 4);
  return 4 * extraBits + (above >> extraBits);
}

uint64_t wordAt(const uint8_t* bytes) {
  uint64_t word;
  memcpy(&word, bytes, kWord);
  return word;
}

// Counts a block's symbols, and lists its runs, which start where a whole word repeats. Returns how many.
size_t findRuns(const uint8_t* bytes, size_t size, Run* runs, uint32_t* counts) {
  // Several tallies, so that equal bytes do not wait on one counter.
  uint16_t tallies[kWord][256] = {};
  size_t found = 0, at = 1;
  counts[bytes[0]]++;
  while (at + kWord <= size) {
    const uint64_t word = wordAt(bytes + at);
    if (word != wordAt(bytes + at - 1)) {
      for (size_t i = 0; i < kWord; i++) tallies[i][word >> 8 * i & 255]++;
      at += kWord;
      continue;
    }
    const size_t most = least(kLongestMatch, size - at);
    size_t length = kWord;
    while (length + kWord <= most && wordAt(bytes + at + length) == word) length += kWord;
    while (length < most && bytes[at + length] == bytes[at]) length++;
    runs[found] = {uint16_t(at), uint16_t(length), lengthIndexOf(length)};
    counts[kFirstLength + runs[found++].lengthIndex]++;
    at += length;
  }
  for (; at < size; at++) counts[bytes[at]]++;
  for (const auto& tally : tallies) {
    for (int value = 0; value < 256; value++) counts[value] += tally[value];
  }
  counts[kEndOfBlock] = 1;
  return found;
}

// The lengths 0 to 15 are written in four bits each. The one distance, which is 1, has a code of one bit.
void writeHeader(BitWriter& out, const uint8_t* lengths) {
  out.put(kLengthSymbols, 5);
  out.put(0, 5);
  out.put(kHeaderSymbols - 4, 4);
  for (const uint8_t symbol : kHeaderOrder) out.put(symbol <= kLongestCode ? 4 : 0, 3);
  for (int symbol = 0; symbol < kLiteralAndLengthSymbols; symbol++)
    out.put(reverseBits(lengths[symbol], 4), 4);
  out.put(reverseBits(1, 4), 4);
}

void writeBlock(BitWriter& writer, const uint8_t* bytes, size_t size, Run* runs) {
  uint32_t counts[kLiteralAndLengthSymbols] = {};
  uint8_t lengths[kLiteralAndLengthSymbols] = {};
  const size_t runCount = findRuns(bytes, size, runs, counts);
  findLengths(counts, lengths);
  // A run's distance and extra bits are at most 6 more.
  size_t bits = 6 * runCount;
  for (int symbol = 0; symbol < kLiteralAndLengthSymbols; symbol++)
    bits += size_t(counts[symbol]) * lengths[symbol];
  if (bits / 8 + kHeaderBytes >= size) {
    writer.put(0, 2);
    writer.endByte();
    writer.put(size | (size ^ 0xffff) << 16, 32);
    memcpy(writer.next, bytes, size);
    writer.next += size;
    return;
  }
  uint16_t codes[kLiteralAndLengthSymbols];
  findCodes(lengths, codes);

  // A copy can stay in registers, since no byte that is written can alias it.
  BitWriter out = writer;
  out.put(2, 2);
  writeHeader(out, lengths);
  for (size_t run = 0, at = 0; run <= runCount; run++) {
    const size_t end = run < runCount ? runs[run].start : size;
    for (; at + 4 <= end; at += 4) {
      for (size_t i = at; i < at + 4; i++) out.add(codes[bytes[i]], lengths[bytes[i]]);
      out.flush();
    }
    for (; at < end; at++) out.put(codes[bytes[at]], lengths[bytes[at]]);
    if (run == runCount) break;
    const auto [start, length, index] = runs[run];
    const Range range = lengthRange(index);
    out.add(codes[kFirstLength + index], lengths[kFirstLength + index]);
    out.put(length - range.base, range.extraBits + 1);
    at = start + length;
  }
  out.put(codes[kEndOfBlock], lengths[kEndOfBlock]);
  writer = out;
}

// Returns the bytes written. `out` needs a thousandth more room than `data`, and 32 bytes.
double deflate(Span<const uint8_t> data, Span<uint8_t> out) {
  expect(data.size > 0 && out.size >= data.size + data.size / 1000 + 32, "data, and room for it");
  Scratch<Run> runs(least(data.size, kBlock) / kWord);
  BitWriter writer{out.data};
  writer.put(0x0178, 16);
  for (size_t at = 0; at < data.size; at += kBlock) {
    writer.put(at + kBlock >= data.size, 1);
    writeBlock(writer, &data[at], least(kBlock, data.size - at), runs.data);
  }
  writer.endByte();
  writer.put(__builtin_bswap32(adler32(data.data, data.size)), 32);
  return writer.next - out.data;
}

}  // namespace

KERNEL_FAMILY(zlib, KERNEL(deflate));

}  // namespace ISA
