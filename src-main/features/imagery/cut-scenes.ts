import { join } from 'node:path';
import type { CutSettings } from '#main/analysis/imagery/cut-captures';
import { writeDatasetFiles } from '#main/formats/captures/write-capture';
import { refuseFilledFolder, writeWholeFolder } from '#main/formats/write-whole';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import type { MarkedInput } from '#main/scenes/marked-input';
import { categoryColour, toRgb } from '#main/shared/colour-ramps';
import { portableName } from '#main/shared/file-names';
import type { SceneOrigin } from '#main/shared/scene';
import plan from './tasks/plan-cuts';
import write from './tasks/write-cuts';

const CAPTURES_PER_TASK = 16;

const folderName = (text: string | null): string =>
  portableName(text?.replace(/[^\p{L}\p{N}_ -]+/gu, '-').trim() || 'unknown');

/** Cuts marked scenes into a new data set in the MUDCAD-X layout, which appears whole or not at all. Returns the count. */
export async function cutScenes(
  scenes: (MarkedInput & SceneOrigin & { name: string })[],
  out: string,
  settings: CutSettings,
  work: Work,
): Promise<number> {
  await refuseFilledFolder(out);
  const plans = await work.stage(0, 0.3).mapSound(scenes, async (scene, subwork) => ({
    scene,
    ...(await aboutScene(scene.name, subwork.run(plan, { scene, settings }))),
  }));
  work.warn(plans.flatMap(({ warnings }) => warnings));
  const classNames = [
    ...new Set(plans.flatMap(({ targets }) => targets.map(({ className }) => className))),
  ].sort();
  const colours = Object.fromEntries(
    classNames.map((name, at) => [name, toRgb(categoryColour(at, classNames.length))]),
  );

  await writeWholeFolder(out, async (root) => {
    await writeDatasetFiles(
      root,
      colours,
      plans.every(({ gsd }) => gsd === plans[0].gsd) ? plans[0].gsd : null,
    );
    const batches = plans.flatMap(({ scene, cuts, targets, ranges }) => {
      const { season, capturedAt, area, flight, name } = scene;
      const region = join(
        root,
        ...[season, capturedAt?.slice(0, 10) ?? null, flight, area, '1', name].map(folderName),
      );
      const captures = cuts.map((cut, at) => ({ cut, folder: join(region, `${at}`) }));
      const firsts = [...captures.keys()].filter((at) => at % CAPTURES_PER_TASK === 0);
      return firsts.map((first) => ({
        source: scene.source,
        targets,
        captures: captures.slice(first, first + CAPTURES_PER_TASK),
        look: { side: settings.side, ranges, colours },
      }));
    });
    await work.stage(0.3, 1).map(batches, (batch, subwork) => subwork.run(write, batch));
  });
  return plans.reduce((sum, { cuts }) => sum + cuts.length, 0);
}
