import { expect } from 'vitest';

const plain = (markup) =>
  markup
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
const rowsOf = (markup) =>
  [...markup.matchAll(/<tr>(.*?)<\/tr>/gs)]
    .map(([, row]) => [...row.matchAll(/<td>(.*?)<\/td>/gs)].map(([, cell]) => plain(cell)))
    .filter((row) => row.length);

/** The pages of a report in HTML, each with its text and the cells of its tables. */
export function pagesOf(html) {
  return html
    .split('<section>')
    .slice(1)
    .map((page) => ({
      title: plain(/<h1.*?<\/h1>/s.exec(page)[0]),
      lead: plain(/<p class="lead">.*?<\/p>/s.exec(page)?.[0] ?? ''),
      text: plain(page.replace(/<svg.*?<\/svg>/gs, '')),
      rows: rowsOf(page),
    }));
}

const OBSERVERS = ['Eye', 'Near-infrared', 'Thermal', 'All bands'];
const OPENINGS = [
  'To the eye',
  'To a near-infrared camera',
  'To a thermal camera',
  /^(In all bands|An automatic search)/,
];
/** The words by which a sentence blames each single sensor's bands. */
const BLAMES = [/(blue|green|red) light/, /near-infrared light|beyond red/, /warmer|colder/];
const DEGREES = {
  A: /like natural ground/,
  B: /a little|automatic search/,
  C: /^(?!.*(a little|clearly|far |very|natural))/,
  D: /clearly/,
  E: /far |very/,
  F: /far |very/,
};
const letterOf = (cell) => /^([A-F]) /.exec(cell)?.[1] ?? null;

/** Reads a report of all four observers as a commander would, and holds every sentence against the grades beside it. */
export function expectNoContradiction(html) {
  const [first, ...rest] = pagesOf(html);
  const listed = [first, ...rest.filter(({ title }) => title === 'The other assets')].flatMap(({ rows }) =>
    rows.filter((row) => row.length === 6),
  );
  const overall = listed.map((row) => letterOf(row[1]));
  const stated = (words) => Number(new RegExp(`(\\d+) (is |are )?${words}`).exec(first.lead)?.[1] ?? 0);
  expect(['plainly visible', 'noticeable', 'hidden', 'could not be assessed'].map(stated)).toEqual(
    [/[DEF]/, /C/, /[AB]/, /null/].map(
      (letters) => overall.filter((letter) => letters.test(`${letter}`)).length,
    ),
  );
  expect(overall.filter(Boolean)).toEqual(overall.filter(Boolean).sort().reverse());
  expect(first.text).not.toMatch(/\b(LWIR|EIR|NIR)\b/);

  for (const [rank, row] of listed.entries()) {
    if (!overall[rank]) continue;
    const letters = row.slice(2).map(letterOf);
    expect(overall[rank], row[0]).toBe(letters.filter(Boolean).sort().at(-1));
    const page = rest.find(({ title }) => title.startsWith(`${rank + 1}. `));
    const reasons = OBSERVERS.map((observer) => page.rows.find(([name]) => name === observer));
    expect(reasons.map(([, cell]) => letterOf(cell))).toEqual(letters);
    for (const [at, [, , sentence]] of reasons.entries()) {
      if (!letters[at]) continue;
      expect(sentence).toMatch(OPENINGS[at]);
      expect(sentence, letters[at]).toMatch(DEGREES[letters[at]]);
      for (const [sensor, words] of BLAMES.entries())
        if (words.test(sentence) && sensor !== at)
          expect([at, letters[sensor] > 'B'], sentence).toEqual([3, true]);
    }
    const worstReasons = reasons
      .filter((_, at) => letters[at] === overall[rank])
      .map(([, , sentence]) => sentence);
    expect(page.lead[0]).toBe(overall[rank]);
    expect(worstReasons).toContain(page.lead.replace(/^.*?\. /, ''));
    expect(page.text.includes('No change is needed')).toBe(overall[rank] === 'A');
    const spot = /suit it better: about ([A-F])/.exec(page.text)?.[1];
    if (spot) expect(spot < overall[rank]).toBe(true);
    const action = first.rows.find(([assets]) => new RegExp(`^Assets? ${rank + 1}\\b`).test(assets));
    if (action) expect(page.text).toContain(`What to change ${action[1]}`);
  }
  return listed;
}
