import { georeference } from '#main/raster/georeference';
import type { GroundSearched } from '#main/shared/detection/objects';
import { borderOf } from '#main/shared/flights/placement';
import { metresFrom } from '#main/shared/georeference';
import { signedArea } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { areaOf, holds, type Window, wholeWindow } from '#main/shared/window';
import { metresApart, searchNear } from '../join-views';

export interface CoveringScene {
  info: RasterInfo;
  /** Where it has no data, to the nearest few dozen pixels. No two overlap. */
  blanks?: Window[];
}

const isBlank = ({ blanks = [] }: CoveringScene, pixel: Point): boolean =>
  blanks.some((blank) => holds(blank, pixel));

/** Where one scene shows a place. `scene` is its position among those given. */
export interface Look {
  scene: number;
  pixel: Point;
}

/** Gives the looks at a longitude and latitude, one at a time, from the scenes that `mayLook` lets through. */
export type Cover = (position: Point, mayLook: (scene: number) => boolean) => Generator<Look>;

export function coverOf(scenes: CoveringScene[]): Cover {
  const footprints = scenes.flatMap(({ info }, scene) => {
    const earth = georeference(info);
    if (!earth) return [];
    const position = earth.toLonLat([info.width / 2, info.height / 2]);
    const radius = Math.max(...borderOf(info).map((pixel) => metresApart(position, earth.toLonLat(pixel))));
    return { scene, info, earth, position, radius };
  });
  const near = searchNear(footprints);
  const widest = footprints.reduce((most, { radius }) => Math.max(most, radius), 0);
  return function* (place, mayLook) {
    for (const { scene, info, earth, position, radius } of near(place, widest)) {
      // A lens's model may fold what lies far outside a picture back into it.
      if (!mayLook(scene) || metresApart(position, place) > radius) continue;
      const pixel = earth.fromLonLat(place);
      if (holds(wholeWindow(info), pixel) && !isBlank(scenes[scene], pixel)) yield { scene, pixel };
    }
  };
}

/** A scene is measured in this many cells a side, and fewer on a long card, where their errors cancel. */
const cellsFor = (sceneCount: number): number => (sceneCount > 100 ? 12 : 40);

/** The square metres of a placed scene that no scene before it shows. */
function newGround(own: CoveringScene, scene: number, cover: Cover, cells: number): number | null {
  const { info } = own;
  const earth = georeference(info);
  if (!earth) return null;
  const pixelAt = (column: number, row: number): Point => [
    (column * info.width) / cells,
    (row * info.height) / cells,
  ];
  const at = (column: number, row: number): Point => earth.toLonLat(pixelAt(column, row));
  const steps = [...Array(cells + 1).keys()];
  const origin = at(0, 0);
  const nodes = steps.map((row) => steps.map((column) => metresFrom(origin, at(column, row))));
  let area = 0;
  for (let row = 0; row < cells; row++) {
    for (let column = 0; column < cells; column++) {
      if (isBlank(own, pixelAt(column + 0.5, row + 0.5))) continue;
      if (!cover(at(column + 0.5, row + 0.5), (other) => other < scene).next().done) continue;
      const [above, below] = [nodes[row], nodes[row + 1]];
      area += Math.abs(
        signedArea([above[column], above[column + 1], below[column + 1], below[column], above[column]]),
      );
    }
  }
  return area;
}

const total = (areas: number[]): number => areas.reduce((sum, area) => sum + area, 0);
const pixelsOf = ({ info, blanks = [] }: CoveringScene): number => areaOf(info) - total(blanks.map(areaOf));

export function groundSearched(scenes: CoveringScene[]): GroundSearched {
  const scaled = scenes.filter(({ info }) => info.gsd);
  const cover = coverOf(scaled);
  const squareMetres = scaled.map(
    (scene, at) =>
      newGround(scene, at, cover, cellsFor(scaled.length)) ?? pixelsOf(scene) * Number(scene.info.gsd) ** 2,
  );
  return {
    hectares: scaled.length ? total(squareMetres) / 1e4 : null,
    megapixels: total(scenes.filter(({ info }) => !info.gsd).map(pixelsOf)) / 1e6,
  };
}
