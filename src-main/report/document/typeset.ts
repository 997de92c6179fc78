import type { Bidi } from 'bidi-js';
import { requireNow } from '#main/require-now';
import { Fonts, type Typeface } from './fonts';

/** Text of one face and one direction, which is shaped as a whole. Its width is in points. */
export interface TextRun {
  typed: string;
  /** As it is handed to the shaper. */
  text: string;
  face: Typeface;
  /** Unicode's embedding level: odd is right to left. */
  level: number;
  width: number;
}

/** Runs from left to right. */
export interface Line {
  runs: TextRun[];
  width: number;
}

export type Measure = (text: string, face: Typeface) => number;

const characters = new Intl.Segmenter('en', { granularity: 'grapheme' });
const charactersOf = (text: string): string[] =>
  Array.from(characters.segment(text), ({ segment }) => segment);
const widthOf = (runs: TextRun[]): number => runs.reduce((sum, { width }) => sum + width, 0);
/** Spaces at the end of a line take no room. */
const inked = (runs: TextRun[]): TextRun[] => runs.slice(0, runs.findLastIndex((run) => run.text.trim()) + 1);

/** Text that needs no ordering, and that our own faces have: most of every report. */
const PLAIN_TEXT = /^[ -~\u00a0-\u017f–—‘’“”…]*$/;
/** The shaper takes a run's script from its first letter, so Latin is kept apart from the rest. */
const BY_SCRIPT = /[\p{Script=Latin}\p{M}]*\p{Script=Latin}\p{M}*|[^\p{Script=Latin} ]+| +/gu;

/** Rule L2 of Unicode's bidirectional algorithm: from the highest level down, each stretch at or above it is reversed. */
function inVisualOrder(runs: TextRun[]): TextRun[] {
  const ordered = [...runs];
  for (let level = Math.max(0, ...runs.map((run) => run.level)); level > 0; level--) {
    for (let start = 0, end = 0; start < ordered.length; start = end + 1) {
      for (end = start; ordered[end]?.level >= level; ) end++;
      ordered.splice(start, end - start, ...ordered.slice(start, end).reverse());
    }
  }
  return ordered;
}

/** Plain words of one face become one run, which keeps the file small. */
function joinPlain(runs: TextRun[]): TextRun[] {
  const joined: TextRun[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    if (last?.face === run.face && PLAIN_TEXT.test(last.text + run.text))
      joined[joined.length - 1] = { ...last, text: last.text + run.text, width: last.width + run.width };
    else joined.push(run);
  }
  return joined;
}

/** Breaks text of any script into lines of runs. */
export class Typesetter {
  readonly fonts: Fonts = new Fonts();
  private readonly bidi: Bidi = requireNow('bidi-js')();

  lines(text: string, width: number, isBold: boolean, measure: Measure): Line[] {
    return text.split('\n').flatMap((typed) => {
      const paragraph = typed.normalize().replace(/\p{Cc}/gu, ' ');
      const lines: TextRun[][] = [[]];
      for (const word of this.words(paragraph, width, isBold, measure)) {
        const line = lines[lines.length - 1];
        if (line.length && widthOf(line) + widthOf(inked(word)) > width) lines.push(word);
        else line.push(...word);
      }
      return lines.map((runs) => {
        const kept = inked(runs);
        return { runs: joinPlain(inVisualOrder(kept)), width: widthOf(kept) };
      });
    });
  }

  /** The runs between each two places where a line may break. A word that is wider than a line may break anywhere. */
  private words(paragraph: string, width: number, isBold: boolean, measure: Measure): TextRun[][] {
    const { LineBreaker }: typeof import('linebreak') = requireNow('linebreak');
    const levels = PLAIN_TEXT.test(paragraph) ? null : this.bidi.getEmbeddingLevels(paragraph).levels;
    const runsOf = (text: string, start: number): TextRun[] =>
      this.pieces(text, levels?.subarray(start, start + text.length)).flatMap((piece) =>
        this.faced(piece.text, isBold, paragraph).map(({ text: own, face }) => {
          const shaped = levels ? this.directed(own, face, piece.level) : own;
          return { typed: own, text: shaped, face, level: piece.level, width: measure(shaped, face) };
        }),
      );
    let start = 0;
    return [...new LineBreaker(paragraph)].flatMap(({ position }) => {
      const word = paragraph.slice(start, position);
      const from = start;
      start = position;
      const whole = runsOf(word, from);
      if (widthOf(inked(whole)) <= width) return [whole];
      return Array.from(characters.segment(word), ({ segment, index }) => runsOf(segment, from + index));
    });
  }

  /** A word, cut wherever its level or its script changes. */
  private pieces(word: string, levels?: Uint8Array): { text: string; level: number }[] {
    if (!levels) return (word.match(/[^ ]+| +/g) ?? []).map((text) => ({ text, level: 0 }));
    const starts = [...levels.keys()].filter((at) => levels[at] !== levels[at - 1]);
    return starts.flatMap((start, at) =>
      (word.slice(start, starts[at + 1]).match(BY_SCRIPT) ?? []).map((text) => ({
        text,
        level: levels[start],
      })),
    );
  }

  /** One face for all of a piece if any has it all, since letters join only within a run. */
  private faced(text: string, isBold: boolean, paragraph: string): { text: string; face: Typeface }[] {
    if (PLAIN_TEXT.test(text)) return [{ text, face: this.fonts.usual(isBold) }];
    const each = charactersOf(text).map((own) => ({
      text: own,
      face: this.fonts.find(own, isBold, paragraph),
    }));
    const face = this.fonts.known(text, isBold);
    return face ? [{ text, face }] : each;
  }

  /** The shaper takes its direction from the script alone, and mirrors no bracket, so digits and punctuation need help. */
  private directed(text: string, { font }: Typeface, level: number): string {
    const isRightToLeft = level % 2 === 1;
    const shown = charactersOf(text).map(
      (own) => (isRightToLeft && this.bidi.getMirroredCharacter(own)) || own,
    );
    const isShapedSo = (font.layout(text).direction === 'rtl') === isRightToLeft;
    return (isShapedSo ? shown : shown.reverse()).join('');
  }
}
