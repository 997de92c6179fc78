import { significant } from './wording';

/** The longest round length that fits in some pixels: in metres where `gsd` is known, and otherwise in pixels. */
export function roundLength(mostPixels: number, gsd: number | null): { pixels: number; label: string } {
  const longest = mostPixels * (gsd ?? 1);
  const decade = 10 ** Math.floor(Math.log10(longest));
  const length = decade * ([5, 2].find((multiple) => multiple * decade <= longest) ?? 1);
  const label =
    gsd === null
      ? `${significant(length)} px`
      : length >= 1000
        ? `${length / 1000} km`
        : `${significant(length)} m`;
  return { pixels: length / (gsd ?? 1), label };
}
