import type { Work } from '#main/runtime/work';
import { userMessage } from '#main/shared/input-error';

/** At most `count` of some scenes, spread evenly through them. */
export function sampleOf<Scene>(scenes: Scene[], count: number): Scene[] {
  if (scenes.length <= count) return scenes;
  return Array.from({ length: count }, (_, at) => scenes[Math.floor(((at + 0.5) * scenes.length) / count)]);
}

/** As `work.map`, passing over what cannot be read. That is reported when the scene itself is prepared. */
export async function mapReadable<Item, Result>(
  items: Item[],
  work: Work,
  each: (item: Item, work: Work) => Promise<Result>,
): Promise<Result[]> {
  const results = await work.map(items, (item, subwork) =>
    each(item, subwork).then(
      (result) => [result],
      (error: unknown) => {
        if (userMessage(error) === null) throw error;
        return [];
      },
    ),
  );
  return results.flat() as Result[];
}
