import { storedBackgrounds } from '#main/features/grading/in-project/backgrounds';
import { rasterInput } from '#main/formats/content';
import { preparedSource } from '#main/formats/prepared-source';
import { soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import { frameChange } from '#main/scenes/frame-change';
import readInfo from '#main/scenes/tasks/info';
import { bandsWhere } from '#main/shared/band';
import { parseSettings } from '#main/shared/fields';
import { type BandDetails, bandDetailsOf } from '#main/shared/imagery/sensor-presets';
import type { Change } from '#main/shared/merge';
import { applyChange, isEqual, labelOfChange } from '#main/shared/merge';
import { mapOutline } from '#main/shared/outline';
import type { Preparation } from '#main/shared/preparation';
import type { Outline, Point } from '#main/shared/target';
import type { Project } from '#main/store/project';
import type { ScenePixels, StoredScene } from '#main/store/scenes';
import { readScene, saveScenePixels } from '#main/store/scenes';
import { changeRegion, listRegions } from '#main/store/training-regions';
import { changeView, listViews } from '#main/store/views';
import { bandTableField } from '../settings';

/** Opens a scene as it would be prepared, so that nothing is saved that cannot be read. */
export async function withInfo(
  { files, gsd, preparation }: Omit<ScenePixels, 'info'>,
  work: Work,
): Promise<ScenePixels> {
  const stamped = files.map((file) => {
    const { stamp, sidecars } = rasterInput(file.path);
    return { ...file, stamp, sidecars };
  });
  return {
    files,
    gsd,
    preparation,
    info: await work.run(readInfo, preparedSource({ files: stamped, gsd }, preparation)),
  };
}

function carryOutlines(project: Project, sceneId: number, move: (point: Point) => Point): void {
  const carried = <Shape extends { outline: Outline }>(shape: Shape): Shape => ({
    ...shape,
    outline: mapOutline(shape.outline, move),
  });
  for (const view of listViews(project, sceneId)) {
    const labelled = view.labelled?.shape
      ? { ...view.labelled, shape: carried(view.labelled.shape) }
      : undefined;
    changeView(project, view.id, { outline: carried(view).outline, labelled });
  }
  for (const region of listRegions(project, sceneId)) changeRegion(project, region.id, carried(region));
  const backgrounds = storedBackgrounds(sceneId).read(project);
  if (backgrounds.length) storedBackgrounds(sceneId).save(project, backgrounds.map(carried));
}

/** The one way to change what a scene's pixels are made from, within an edit. Its outlines follow into the new frame. */
export function changePixels(project: Project, scene: StoredScene, pixels: ScenePixels): void {
  const move = frameChange(scene, pixels);
  saveScenePixels(project, scene.id, pixels);
  if (move) carryOutlines(project, scene.id, move);
}

const bandTableOf = ({ info }: ScenePixels): BandDetails[] => bandDetailsOf(info.bands);

/** Changes some of a scene's preparation, as one edit. */
export async function changePreparation(
  project: Project,
  id: number,
  what: string,
  change: (scene: StoredScene) => Partial<Preparation>,
  work: Work,
): Promise<void> {
  const scene = await soundScene(project, id, work);
  const pixels = await withInfo({ ...scene, preparation: { ...scene.preparation, ...change(scene) } }, work);
  const now = readScene(project, id);
  // Another edit came first, so this one is made again on top of it.
  if (!isEqual([now.files, now.preparation], [scene.files, scene.preparation]))
    return changePreparation(project, id, what, change, work);
  const label = labelOfChange(`the ${what} of ${scene.name}`, bandTableOf(scene), bandTableOf(pixels));
  project.history.edit({ label, screen: 'visibility', sceneId: id }, () =>
    changePixels(project, scene, pixels),
  );
}

export function changeBandTable(
  project: Project,
  id: number,
  change: Change<BandDetails[]>,
  work: Work,
): Promise<void> {
  function changed(scene: StoredScene): Partial<Preparation> {
    const table = parseSettings(bandTableField, applyChange(change, bandTableOf(scene)));
    const { calibration } = scene.preparation;
    const own = bandsWhere(scene.info.bands, ({ role }) => role !== 'colour');
    // The table describes the files, and a calibrated band is stored in counts.
    return {
      bandTable: table.map((band, at) =>
        calibration?.responses[own[at]] ? { ...band, unit: 'count' } : band,
      ),
    };
  }
  return changePreparation(project, id, 'band table', changed, work);
}

/** Sets the stored value that is no-data in every band, in place of any surround that was found. */
export function changeNoData(project: Project, id: number, fill: number | null, work: Work): Promise<void> {
  const noData =
    fill === null ? null : { fill, tolerance: 0, witnesses: null, reach: null, isSurround: false };
  return changePreparation(project, id, 'no-data', () => ({ noData }), work);
}
