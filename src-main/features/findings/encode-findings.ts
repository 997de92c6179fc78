import type { OpenedScene } from '#main/features/flights/make-mosaic';
import { type FindingsList, MOST_PICTURED, type ViewChips } from '#main/report/findings/contents';
import type { Work } from '#main/runtime/work';
import type { FindingsFormat } from '#main/shared/findings/findings';
import { groupBy } from '#main/shared/group-by';
import { boundsOf } from '#main/shared/outline';
import { today } from '#main/shared/wording';
import { findingsMaps } from './findings-maps';
import drawChips from './tasks/chips';
import encode from './tasks/encode';

/** A list with the imagery behind it. */
export interface FindingsWithScenes extends FindingsList {
  /** Views name these by their place. */
  scenes: OpenedScene[];
  /** The map shows only the first so many, where the others are of another date. */
  mappedCount?: number;
}

/** By finding and view. Each scene is read once, and one that cannot be read leaves nulls and a warning. */
async function chipsOf(
  { findings, scenes }: FindingsWithScenes,
  work: Work,
): Promise<(ViewChips | null)[][]> {
  const pictured = findings.slice(0, MOST_PICTURED);
  const chips = pictured.map(({ views }) => views.map((): ViewChips | null => null));
  const wanted = pictured.flatMap(({ views, band }, finding) =>
    views.map(({ scene, outline }, view) => ({ finding, view, scene, bounds: boundsOf(outline), band })),
  );
  await work.mapSound([...groupBy(wanted, ({ scene }) => scene)], async ([scene, views], subwork) => {
    const drawn = await subwork.run(drawChips, { source: scenes[scene].source, views });
    for (const [at, { finding, view }] of views.entries()) chips[finding][view] = drawn[at];
  });
  return chips;
}

/** The bytes of a findings report or export. `mosaicFolder` keeps the parts of the report's map. */
export async function encodeFindings(
  list: FindingsWithScenes,
  format: FindingsFormat,
  mosaicFolder: string,
  work: Work,
): Promise<Uint8Array> {
  const { scenes, mappedCount, ...rest } = list;
  const maps =
    format === 'pdf'
      ? await findingsMaps(
          list.findings,
          scenes.slice(0, mappedCount),
          mosaicFolder,
          work.stage(0, 0.4, 'Drawing the map'),
        )
      : [];
  const chips =
    format === 'pdf' || format === 'kmz'
      ? await chipsOf(list, work.stage(0.4, 0.8, 'Drawing the pictures'))
      : [];
  const contents = { ...rest, date: today(), maps, chips };
  return work.stage(0.8, 1).run(encode, { contents, infos: scenes.map(({ info }) => info), format });
}
