import type { Work } from '#main/runtime/work';
import { groupBy } from '#main/shared/group-by';
import type { FoundScene } from '#main/shared/scene';
import type { TargetShape } from '#main/shared/target';
import type { Project } from '#main/store/project';
import type { SceneFile, StoredScene } from '#main/store/scenes';
import { findScene, scenesHolding } from '#main/store/scenes';

/** A scene on disk, with what its files hold. */
export type IdentifiedScene = FoundScene & { files: SceneFile[]; targets?: TargetShape[] };

/** How a scene on disk stands to one of the project, closest first. */
const RELATIONS = ['same', 'part', 'grown', 'overwritten'] as const;

export interface SceneMatch {
  id: number;
  flightId: number;
  relation: (typeof RELATIONS)[number];
}

const isWithin = (few: SceneFile[], many: SceneFile[]): boolean =>
  few.every(({ content }) => many.some((other) => other.content === content));

function relationOf(found: SceneFile[], stored: SceneFile[]): SceneMatch['relation'] | null {
  const sharesPath = found.some(({ path }) => stored.some((other) => other.path === path));
  if (found.length === stored.length && isWithin(found, stored) && isWithin(stored, found)) return 'same';
  if (found.length < stored.length && isWithin(found, stored)) return 'part';
  if (found.length > stored.length && isWithin(stored, found)) return 'grown';
  return sharesPath ? 'overwritten' : null;
}

/** Leaves out each copy of another scene: the same bytes under the same name, from the same time, where the project has no scene. */
export function withoutCopies(project: Project, scenes: IdentifiedScene[], work: Work): IdentifiedScene[] {
  const printOf = ({ files, name, capturedAt }: IdentifiedScene): string =>
    JSON.stringify([files.map(({ content }) => content), name.split('/').at(-1), capturedAt]);
  const copies = new Set<IdentifiedScene>();
  for (const alike of groupBy(scenes, printOf).values()) {
    const listed =
      alike.length > 1 ? alike.filter(({ path }) => scenesHolding(project, { path }).length) : [];
    const kept = listed.length ? listed : alike.slice(0, 1);
    for (const copy of alike.filter((scene) => !kept.includes(scene))) {
      copies.add(copy);
      work.warn([`${copy.name}: a copy of ${kept[0].name}, and left out.`]);
    }
  }
  return scenes.filter((scene) => !copies.has(scene));
}

/** The project's scene for each that has one, by content. No two get the same, so scenes with equal pixels stay apart. */
export function matchScenes(project: Project, scenes: IdentifiedScene[]): Map<IdentifiedScene, SceneMatch> {
  const read = new Map<number, StoredScene | undefined>();
  const pairs = scenes.flatMap((found) =>
    [...new Set(found.files.flatMap((file) => scenesHolding(project, file)))].flatMap((id) => {
      const stored = read.get(id) ?? findScene(project, id);
      read.set(id, stored);
      const relation = stored && relationOf(found.files, stored.files);
      if (!relation) return [];
      const distance = [
        RELATIONS.indexOf(relation),
        Number(stored.isRemoved),
        -sharedEnding(stored.path, found.path),
      ];
      return { found, match: { id, flightId: stored.flightId, relation }, distance };
    }),
  );
  pairs.sort((a, b) => a.distance.map((value, at) => value - b.distance[at]).find(Boolean) ?? 0);
  const matches = new Map<IdentifiedScene, SceneMatch>();
  const taken = new Set<number>();
  for (const { found, match } of pairs) {
    if (matches.has(found) || (taken.has(match.id) && match.relation !== 'part')) continue;
    matches.set(found, match);
    taken.add(match.id);
  }
  return matches;
}

/** How many names two paths share at their ends. A moved folder keeps those below it. */
function sharedEnding(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => path.split(/[\\/]/).reverse());
  const differs = first.findIndex((name, at) => name !== second[at]);
  return differs < 0 ? first.length : differs;
}

/** The path that ends most like a file's old one. */
export function nearestPath(paths: string[], old: { path: string }): string | undefined {
  return paths.toSorted((a, b) => sharedEnding(b, old.path) - sharedEnding(a, old.path))[0];
}
