import { describe, expect, test } from 'vitest';
import { preparedSource } from '#main/formats/prepared-source';
import { Moments } from '#main/raster/moments';
import { openSource } from '#main/scenes/open-source';
import { fileSetOf } from '#main/scenes/source-files';
import { recogniseBand } from '#main/shared/band-names';
import { median } from '#main/shared/median';
import { wholeWindow } from '#main/shared/window';
import { prepared } from '../support/prepared';
import { NO_SHARED, onRealData, reference, sharedData } from '../support/shared';

describe.skipIf(NO_SHARED)(onRealData('calibration'), () => {
  test('a RedEdge agrees with its maker’s library, and its panel is found unaided', async () => {
    const { bands, pixels } = reference('micasense-calibration.json');
    const albedos = Object.fromEntries(
      bands.map(({ name, panelAlbedo }) => [recogniseBand(name), panelAlbedo]),
    );
    const [shot, capture] = (await prepared(sharedData('micasense-raw'), { albedos })).scenes;
    expect([shot.preparation.panel.serial, capture.preparation.panel]).toEqual(['RP02-1603036-SC', null]);
    const { calibration } = capture.preparation;
    const unlit = {
      ...capture.preparation,
      alignment: null,
      calibration: { ...calibration, gains: [1, 1, 1, 1, 1] },
    };
    const source = await openSource(preparedSource(fileSetOf(capture.source), unlit));
    const within = (share, got, expected) => expect(Math.abs(got / expected - 1)).toBeLessThan(share);
    for (const [band, expected] of bands.entries()) {
      const [radiance] = await source.read(wholeWindow(source.info), 0, [band]);
      const { mean } = new Moments().add(radiance);
      within(2e-5, mean, expected.meanRadiance);
      for (const [at, [x, y]] of pixels.entries())
        within(2e-5, radiance[y * 1280 + x], expected.radianceAtPixels[at]);
      within(0.002, mean * calibration.gains[band], expected.meanReflectance);
      within(0.001, calibration.responses[band].sensor.irradiance, expected.lightSensorIrradiance);
    }
    // By the light sensor, where the stored counts give 0.23.
    const [red, nir] = (await source.read(wholeWindow(source.info), 0, [2, 3])).map((plane, at) =>
      plane.map((value) => value / calibration.responses[2 + at].sensor.irradiance),
    );
    expect(median(nir.map((value, at) => (value - red[at]) / (value + red[at])))).toBeCloseTo(0.68, 2);
  });

  test('a Sequoia with old firmware is relative, and its park holds no panel', async () => {
    const { scenes, warnings } = await prepared(sharedData('cards/garfield/early'), { light: 'sensor' });
    expect(warnings).toEqual([]);
    for (const { preparation } of scenes) {
      expect(preparation).toMatchObject({
        panel: null,
        calibration: { quantity: 'relative', light: 'sensor' },
      });
      for (const gain of preparation.calibration.gains) expect(Math.abs(Math.log(gain))).toBeLessThan(0.5);
    }
  });

  // The counts are those that ExifTool 12.57 extracts, and the degrees are from them by the formula of Thermimage.
  test('radiometric JPEGs are one thermal band each, in degrees only where the camera gives constants', async () => {
    const { scenes } = await prepared(sharedData('thermal-jpeg'));
    expect(
      scenes.map(({ name, info, planeOf }) => [
        name,
        info.bands.map(({ unit }) => unit),
        new Moments().add(planeOf('lwir')).mean,
      ]),
    ).toEqual([
      ['H20T', ['count'], expect.closeTo(17059.59, 2)],
      ['M3T', ['count'], expect.closeTo(19441.641, 2)],
      ['XT2', ['celsius'], expect.closeTo(31.484, 0)],
    ]);
  });

  test('a folder of grey thermal pictures is a scene for each, with no surround', async () => {
    const { scenes } = await prepared(sharedData('thermal-people'));
    expect(scenes.map(({ preparation }) => preparation.noData)).toEqual(Array(30).fill(null));
  });
});
