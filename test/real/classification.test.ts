import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { trainModel } from '#main/analysis/classification/train-model';
import { countPixels, rasterise } from '#main/raster/mask';
import { readVectorRegions } from '#main/raster/read-regions';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { DEFAULT_CLASSIFY, NO_FINISH } from '#main/shared/classification/classification';
import expected from '../fixtures/classifiers.json';
import { bandsightJson } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

const SCENE = sharedData('landsat-chiapas/LE70220491999322EDC01_stack.gtif');
const POLYGONS = sharedData('landsat-chiapas/training_data.shp');
const LABELS = sharedData('landsat-chiapas/training_data.gtif');

async function ground() {
  const scene = await openSource(describeFile(SCENE));
  return { scene, ...(await readVectorRegions(POLYGONS, { field: 'id' }, scene.info)) };
}

describe.skipIf(NO_SHARED)(onRealData('Landsat, Chiapas'), () => {
  test('a Shapefile that was edited in place keeps each shape with its class, as in GDAL', async () => {
    const { scene, regions } = await ground();
    const sizes = regions.map(({ className, outline }) => [
      className,
      countPixels(rasterise(outline, { x: 0, y: 0, ...scene.info })),
    ]);
    expect([sizes[8], sizes[9], sizes[29]]).toEqual([
      ['4', 8],
      ['3', 11],
      ['1', 39],
    ]);
  });

  test('a model applies to the later scene, which calls the unnamed band "Band 8"', async () => {
    const [model, out] = ['model', 'map.tif'].map((name) => join(scratchFolder(), name));
    await bandsightJson(['classify', SCENE, '--training', POLYGONS, '--save-model', model, '--out', out]);
    const later = sharedData('landsat-chiapas/LE70220492002106EDC00_stack.gtif');
    expect((await bandsightJson(['classify', later, '--model', model, '--out', out])).classes).toHaveLength(
      5,
    );
  });

  test.each(['md', 'ml', 'sam'])('%s gives each class the pixels that the peers give it', async (method) => {
    const out = join(scratchFolder(), 'map.tif');
    for (const training of [[POLYGONS, '--field', 'id'], [LABELS]]) {
      const { classes } = await bandsightJson([
        'classify',
        SCENE,
        '--training',
        ...training,
        '--method',
        method,
        '--out',
        out,
      ]);
      expect(classes.map(({ code }) => code)).toEqual([1, 2, 3, 4, 5]);
      for (const [at, { pixels }] of classes.entries())
        expect(Math.abs(pixels - expected.pixels[method][at])).toBeLessThan(5);
    }
    const [byPolygons, byRaster] = await Promise.all(
      [[POLYGONS, '--field', 'id'], [LABELS]].map((reference) =>
        bandsightJson(['assess', out, '--reference', ...reference]),
      ),
    );
    expect(byRaster.accuracy.confusion).toEqual(byPolygons.accuracy.confusion);
  });

  test('principal components have scikit-learn’s variances', async () => {
    const { components } = await bandsightJson([
      'pca',
      SCENE,
      '--components',
      '3',
      '--out',
      join(scratchFolder(), 'pc.tif'),
    ]);
    for (const [at, variance] of expected.variances.entries())
      expect(components[at].variance / variance).toBeCloseTo(1, 4);
  });

  test.each(['forest', 'svm', 'ann'])(
    '%s reaches scikit-learn’s kappa on the same held-out polygons',
    async (method) => {
      const { scene, regions } = await ground();
      const place = regions.map(
        ({ className }, at) => regions.slice(0, at).filter((other) => other.className === className).length,
      );
      const [train, held] = [0, 1].map((half) => regions.filter((_, at) => place[at] % 2 === half));
      let kappa = 0;
      for (let seed = 1; seed <= 10; seed++) {
        const request = { settings: { ...DEFAULT_CLASSIFY, method, seed }, finish: NO_FINISH, colours: {} };
        const { model } = await trainModel(scene, { ...request, regions: train });
        kappa +=
          (await trainModel(scene, { ...request, regions: held, saved: model })).heldOut.accuracy.kappa / 10;
      }
      console.info(`${method}: kappa ${kappa.toFixed(3)}, scikit-learn ${expected.kappa[method]}`);
      expect(kappa).toBeGreaterThan(expected.kappa[method] - 0.03);
    },
  );
});
