import presets from '../../../resources/object-kinds.json';
import type { ObjectKind, ViewMarks } from '../target';

/** A longer word may begin a class's name, as in "tarpgreen". A shorter one must stand alone: a carpet is no car. */
const SHORTEST_PREFIX = 4;

const KINDS = Object.entries(presets) as [ObjectKind, { words: string[]; classes: string[] }][];

function kindOfWord(typed: string): ObjectKind | undefined {
  const isTyped = (word: string): boolean =>
    word.length < SHORTEST_PREFIX ? [word, `${word}s`].includes(typed) : typed.startsWith(word);
  return KINDS.find(([, { words }]) => words.some(isTyped))?.[0];
}

/**
 * The kind that a class's name suggests. A "car under a net" is its cover, which is what can be changed. Otherwise the
 * last word that is known says what it is: a "crew tent" is a tent, and a "tank crew" is people.
 */
export function kindOfClass(className: string): ObjectKind {
  const name = className.toLowerCase();
  const whole = KINDS.find(([, { classes }]) => classes.includes(name));
  if (whole) return whole[0];
  const named = (name.match(/\p{L}+/gu) ?? []).flatMap((word) => kindOfWord(word) ?? []);
  return named.includes('net or cover') ? 'net or cover' : (named.at(-1) ?? 'other');
}

/** An object's kind and owner, from its views. The analyst's word comes first, and imported labels count as our own. */
export function natureOf(views: (ViewMarks & { className: string })[]): { kind: ObjectKind; isOwn: boolean } {
  const said = views.flatMap(({ isOwn }) => isOwn ?? []);
  return {
    kind: views.find(({ kind }) => kind)?.kind ?? kindOfClass(views[0].className),
    isOwn: said.length ? said.includes(true) : views.some(({ isImported }) => isImported),
  };
}
