import { rankBandSets, type Separations } from '#main/analysis/prediction/search-bands';
import type { GroupMembers, TrainingSet } from '#main/analysis/prediction/training-set';
import { thinned } from '#main/analysis/prediction/windows';
import { detectScene } from '#main/features/detection/detect-scene';
import { isIndexName } from '#main/raster/indices';
import type { Work } from '#main/runtime/work';
import type { MarkedInput } from '#main/scenes/marked-input';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { ANY_GROUP, type SearchBands } from '#main/shared/prediction/prediction';
import type { Point } from '#main/shared/target';
import findsOf from './tasks/finds';
import measure from './tasks/separations';

/** Of a cube's bands, so many are chosen among, evenly spaced. Neighbours say much the same. */
const MOST_BANDS = 12;
/** The choice is judged on so many scenes, of up to so many pixels. */
const MOST_JUDGED = 24;
const LARGEST_JUDGED = 25e6;
/** A target is found among this many candidates for a capture, or for each such area of a larger scene. */
const TOP = 10;
const CAPTURE_PIXELS = 1024 ** 2;

interface Measured {
  input: MarkedInput;
  /** The flight, site or capture that it is held out with. */
  unit: number;
  separations: Separations[];
  pixels: number;
}

type Finds = Awaited<ReturnType<typeof findsOf.run>>;

async function search({ input, pixels }: Measured, bands: string[] | null, work: Work): Promise<Finds> {
  const top = Math.round(TOP * Math.max(1, pixels / CAPTURE_PIXELS));
  const { candidates } = await detectScene(input.source, { ...DEFAULT_DETECTOR, bands }, { top }, work);
  const peaks = candidates.map(({ x, y }): Point => [x + 0.5, y + 0.5]);
  return work.run(findsOf, { scene: input, peaks });
}

/**
 * For each group of a training set, the sets of bands to search. They are judged by the default detector, each scene
 * with the bands that were chosen without its ground. `inputs` are the set's scenes.
 */
export async function chooseSearchBands(
  set: TrainingSet,
  inputs: MarkedInput[],
  members: GroupMembers,
  work: Work,
): Promise<SearchBands[]> {
  const bands = thinned(
    set.bands.filter((name) => !isIndexName(name)),
    MOST_BANDS,
  );
  const [{ unit: split = 'patch', keys = [] } = {}] = set.groupings;
  const unitOf = new Map(set.samples.map(({ scene }, sample) => [scene, keys[sample]]));
  const scenes = await work.stage(0, 0.3).mapSound([...unitOf], async ([scene, unit], subwork) => ({
    input: inputs[scene],
    unit,
    ...(await subwork.run(measure, { scene: inputs[scene], bands })),
  }));
  const inGroup = <Item extends { className: string }>(items: Item[], group: string): Item[] =>
    items.filter(({ className }) => group === ANY_GROUP || members[group].includes(className));
  const targetsOf = (some: Measured[], group: string): Separations[] =>
    inGroup(
      some.flatMap(({ separations }) => separations),
      group,
    );
  const groups = set.groups.map(({ group }) => group);

  const tested = split === 'patch' ? [] : scenes.filter(({ pixels }) => pixels <= LARGEST_JUDGED);
  const outcomes = await work.stage(0.3, 1).mapSound(thinned(tested, MOST_JUDGED), async (scene, subwork) => {
    const others = scenes.filter(({ unit }) => unit !== scene.unit);
    const searches = new Map<string, Promise<Finds>>();
    function findsIn(chosen: string[] | null): Promise<Finds> {
      if (!searches.has(`${chosen}`)) searches.set(`${chosen}`, search(scene, chosen, subwork.stage(0, 0)));
      return searches.get(`${chosen}`) as Promise<Finds>;
    }
    const byGroup: { three: Finds; all: Finds }[] = [];
    for (const group of groups) {
      const taught = targetsOf(others, group);
      const isTested = taught.length > 0 && targetsOf([scene], group).length > 0;
      byGroup.push({
        three: isTested ? inGroup(await findsIn(rankBandSets(bands, taught)[0]), group) : [],
        all: isTested ? inGroup(await findsIn(null), group) : [],
      });
    }
    return { byGroup };
  });
  return groups.map((group, at) => {
    const [three, all] = (['three', 'all'] as const).map((kind) =>
      outcomes.flatMap(({ byGroup }) => byGroup[at][kind]),
    );
    const count = (finds: Finds): number => finds.filter(({ isFound }) => isFound).length;
    return {
      sets: rankBandSets(bands, targetsOf(scenes, group)),
      heldOut: three.length ? { targets: three.length, found: count(three), foundInAll: count(all) } : null,
    };
  });
}
