import presets from '../../../resources/object-kinds.json';
import type { ObjectKind, ViewMarks } from '../target';

/** A longer word may begin a class's name, as in "tarpgreen". A shorter one must stand alone: a carpet is no car. */
const SHORTEST_PREFIX = 4;

/** The kind that a class's name suggests. A "car under a net" is its cover, which is what can be changed. */
export function kindOfClass(className: string): ObjectKind {
  const name = className.toLowerCase();
  const parts = name.match(/\p{L}+/gu) ?? [];
  const isNamed = (word: string): boolean =>
    parts.some((part) =>
      word.length < SHORTEST_PREFIX ? [word, `${word}s`].includes(part) : part.startsWith(word),
    );
  const kinds = Object.entries(presets) as [ObjectKind, { words: string[]; classes: string[] }][];
  return (
    kinds.find(([, { words, classes }]) => classes.includes(name) || words.some(isNamed))?.[0] ?? 'other'
  );
}

/** An object's kind and owner, from its views. The analyst's word comes first, and imported labels count as our own. */
export function natureOf(views: (ViewMarks & { className: string })[]): { kind: ObjectKind; isOwn: boolean } {
  const said = views.flatMap(({ isOwn }) => isOwn ?? []);
  return {
    kind: views.find(({ kind }) => kind)?.kind ?? kindOfClass(views[0].className),
    isOwn: said.length ? said.includes(true) : views.some(({ isImported }) => isImported),
  };
}
