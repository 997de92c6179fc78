import { parse } from 'node:path';

/** How a label file may refer to a scene: by its name, or by its first file. */
export interface SceneNames {
  name: string;
  path?: string;
}

const partsOf = (name: string): string[] => name.toLowerCase().split(/[\\/]/).reverse();
const withoutExtension = (name: string): string => name.replace(/\.[a-z]\w{1,6}$/i, '');

/** How many parts of a path or name, from the end, agree with the scene's. A capture goes by its VIS picture too. */
function agreement(given: string, { name, path = '' }: SceneNames): number {
  const counts = [name, withoutExtension(path)].flatMap((own) =>
    [given, withoutExtension(given), withoutExtension(given).replace(/[_\\/]vis$/i, '')].map((spelling) => {
      const parts = partsOf(spelling);
      return own ? [...partsOf(own), null].findIndex((part, at) => part !== parts[at]) : 0;
    }),
  );
  return Math.max(...counts);
}

/** Which of the pictures or scenes that a file names is this scene; undefined where none is. */
export function findSceneName(names: string[], scene: SceneNames): string | undefined {
  const agreements = names.map((name) => agreement(name, scene));
  const best = agreements.reduce((most, count) => Math.max(most, count), 1);
  const found = names.filter((_, at) => agreements[at] === best);
  if (found.length > 1) throw new Error(`${found[0]} and ${found[1]} could both be ${scene.name}`);
  return found[0];
}

const wordsOf = (name: string): string =>
  ` ${parse(partsOf(name)[0])
    .name.split(/[^\p{L}\p{N}]+/u)
    .join(' ')} `;
const ownWords = ({ name, path }: SceneNames): string[] => [
  wordsOf(`${name}.x`),
  ...(path ? [wordsOf(path)] : []),
];

/** Whether a picture is the scene or a copy of it: tools and people add to a name, as in `field_small.jpg`. */
export function isNamedAfter(picture: string, scene: SceneNames): boolean {
  return agreement(picture, scene) > 0 || ownWords(scene).some((own) => wordsOf(picture).includes(own));
}

/** Whether a picture's name differs from the scene's only in its numbers, as two frames of one camera do. */
export function isOtherFrame(picture: string, scene: SceneNames): boolean {
  const pattern = (words: string): string => words.replace(/\d+/g, '#');
  return (
    !isNamedAfter(picture, scene) &&
    ownWords(scene).some((own) => pattern(wordsOf(picture)).includes(pattern(own)))
  );
}
