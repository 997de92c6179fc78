import { expect, test } from 'vitest';
import { groundOf, groupingsOf, heldOutWarnings } from '#main/analysis/prediction/held-out';

const SIZE = { width: 100, height: 100, bands: [], gsd: 1 };
/** 100 m square, with its top left `east` metres from 9° E, 48.753° N. */
const orthophoto = (east) => ({ ...SIZE, epsg: 32632, transform: [500_000 + east, 1, 0, 5_400_000, 0, -1] });
const inDegrees = { ...SIZE, epsg: 4326, transform: [9, 1e-5, 0, 48.753, 0, -1e-5] };
const rawCapture = (longitude) => ({
  ...SIZE,
  epsg: null,
  transform: null,
  camera: { position: { longitude, latitude: 48.7526 } },
});

/** The strictest grouping of scenes that are each a flight's name and a raster, and have site names of their own. */
function strictest(...scenes) {
  return groupingsOf(
    scenes.map(([flight, info], site) => ({ flight, site: `${site}`, ground: groundOf(info) })),
    scenes.map((_, scene) => ({ scene, window: { x: 0, y: 0, width: 1, height: 1 } })),
  )[0];
}

test.each([
  ['an orthophoto', orthophoto(50)],
  ['one in another system', inDegrees],
  ['a raw capture', rawCapture(9.0005)],
])('a second flight over the same ground, as %s, is held out with the first', (_, info) => {
  const grouping = strictest(['May', orthophoto(0)], ['June', info], ['July', orthophoto(900)]);
  expect(grouping).toMatchObject({ unit: 'flight', keys: [0, 0, 2] });
  expect(heldOutWarnings(grouping)).toEqual([]);
});

test('flights that each pass the same two sites are held out by site', () => {
  const scenes = ['May', 'June'].flatMap((flight) =>
    [9, 9.1].map((longitude) => [flight, rawCapture(longitude)]),
  );
  expect(strictest(...scenes)).toMatchObject({ unit: 'site', keys: [0, 1, 0, 1] });
});

test('flights or captures of a single site are held out with a warning', () => {
  expect(heldOutWarnings(strictest(['May', orthophoto(0)], ['June', orthophoto(20)]))[0]).toMatch(
    /single site, so only its flights/,
  );
  expect(heldOutWarnings(strictest(['May', rawCapture(9)], ['May', rawCapture(9.0004)]))[0]).toMatch(
    /single site, so only its captures/,
  );
});
