import type { BandRanges } from '#main/analysis/visibility/ranked-bands';
import { mappedScenes, pagedViews, type ReportContents } from '#main/report/camouflage/contents';
import type { Work } from '#main/runtime/work';
import type { MarkedInput } from '#main/scenes/marked-input';
import drawPictures from './tasks/pictures';
import write, { type ReportPaths } from './tasks/write';

export type SceneInput = (
  sceneId: number,
  work: Work,
) => Promise<{ scene: MarkedInput; ranges?: BandRanges }>;

/** Draws the pictures of graded assets, and writes the report in each format that has a path. */
export async function writeReport(
  graded: Omit<ReportContents, 'pictures'>,
  inputOf: SceneInput,
  paths: ReportPaths,
  work: Work,
): Promise<void> {
  const views = pagedViews(graded.assets).map(({ view }) => view);
  const mapped = mappedScenes(graded.assets);
  const sceneIds = [...new Set(views.map(({ sceneId }) => sceneId))];
  const drawn = await work.stage(0, 0.55, 'Drawing the pictures').map(sceneIds, async (sceneId, subwork) => {
    return [
      sceneId,
      await subwork.run(drawPictures, {
        ...(await inputOf(sceneId, subwork)),
        views: views.filter((view) => view.sceneId === sceneId),
        withMap: mapped.includes(sceneId),
      }),
    ];
  });
  await work
    .stage(0.55, 1, 'Writing the pages')
    .run(write, { contents: { ...graded, pictures: Object.fromEntries(drawn) }, paths });
}
