import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chipShowing } from '#main/analysis/chips';
import { readFindings } from '#main/features/findings/read-findings';
import { unzipFiles } from '#main/formats/zip';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { startEngine } from '../../../support/engine';
import { SPOTS, writeField } from '../../../support/fields';
import { syntheticSource } from '../../../support/rasters';
import { scratchFolder } from '../../../support/scratch';
import { station } from '../../../support/stations';

const NOTE = '=1+1 <b>Zelt</b> & "Netz",\nzweite Zeile';

async function reviewed(options?) {
  const ours = await station('Station A', options);
  await ours.judge(0, { verdict: 'confirmed', className: 'tent', note: NOTE });
  await ours.judge(1, { verdict: 'rejected' });
  return ours;
}

test.each([0, null])(
  'every format holds only what is confirmed, and reads back the same (east: %s)',
  async (east) => {
    const { exported, objectAt } = await reviewed({ east });
    const { number, longitude, latitude, errorM, views } = await objectAt(0);
    for (const format of ['geojson', 'gpkg', 'csv', ...(east === null ? [] : ['kmz', 'kml'])])
      expect(await readFindings(await exported(format)), format).toEqual([
        {
          number,
          verdict: 'confirmed',
          className: 'tent',
          note: NOTE,
          author: 'Station A',
          flight: expect.stringContaining('2026-06-03'),
          seenAt: '2026-06-03',
          position:
            east === null
              ? null
              : {
                  longitude: expect.closeTo(longitude, 7),
                  latitude: expect.closeTo(latitude, 7),
                  errorM: expect.closeTo(errorM, 1),
                },
          pixel: { scene: 'field', x: views[0].x, y: views[0].y },
          sizeM: east === null ? null : views[0].sizeM,
          band: views[0].band,
        },
      ]);
  },
);

test('an export gives the area of an object’s best view', async () => {
  const { findings } = await reviewed();
  const [{ properties }] = JSON.parse(String(await findings('geojson'))).features;
  expect(Math.abs(properties.pixels - Math.PI * 5 ** 2)).toBeLessThan(25);
});

test('more is exported only when asked, and an empty layer is refused', async () => {
  const { exported, judge, job } = await reviewed();
  const verdicts = async (scope) =>
    (await readFindings(await exported('csv', scope))).map(({ verdict }) => verdict);
  expect((await verdicts('judged')).sort()).toEqual(['confirmed', 'rejected']);
  await judge(0, { verdict: 'open' });
  expect(await verdicts('shortList')).toEqual(['open']);
  expect(await job('findings/flights/1/export', { format: 'kmz' })).toMatchObject({
    state: 'failed',
    message: expect.stringContaining('nothing to export'),
  });
});

test('KML draws each verdict in its own colour', async () => {
  const { findings, judge } = await reviewed();
  const colours = async (scope) =>
    [...String(await findings('kml', scope)).matchAll(/<LineStyle><color>(\w+)</g)].map(
      ([, colour]) => colour,
    );
  const judged = await colours('judged');
  await judge(0, { verdict: 'open' });
  expect(new Set([...judged, ...(await colours('shortList'))]).size).toBe(3);
});

test('a scene with no place does not fail the export of its flight', async () => {
  const folder = scratchFolder();
  const header = 'map info = {UTM, 1, 1, 500000, 5300000, 0.25, 0.25, 32, North, WGS-84}';
  await writeField(join(folder, 'placed.img'), { header });
  await writeField(join(folder, 'unplaced.img'), { seed: 2 });
  const { api, done, findings } = await startEngine();
  await done('scenes/import', { path: folder });
  await done('detection/run', {
    sceneIds: [1, 2],
    settings: { ...DEFAULT_DETECTOR, size: { value: 10, unit: 'px' } },
  });
  const { objects } = await api('detection/flights/1/objects');
  for (const { views } of objects)
    if (SPOTS.some(([x, y]) => Math.hypot(views[0].x - x, views[0].y - y) < 6))
      await api('detection/objects', { viewIds: views.map(({ id }) => id), verdict: 'confirmed' }, 'PUT');
  for (const format of ['kmz', 'kml', 'geojson', 'gpkg', 'csv']) {
    const path = join(scratchFolder(), `findings.${format}`);
    writeFileSync(path, await findings(format));
    const read = (await readFindings(path)).map(
      ({ pixel, position }) => `${pixel.scene} ${position !== null}`,
    );
    expect(read.sort(), format).toEqual(['placed true', 'placed true', 'unplaced false', 'unplaced false']);
  }
});

test('a note stays text in a spreadsheet and in a balloon, whose pictures are in the KMZ', async () => {
  const { findings } = await reviewed();
  expect(String(await findings('csv'))).toContain(`"'=1+1`);
  const files = await unzipFiles(await findings('kmz'));
  const [first, ...pictures] = Object.keys(files);
  const balloon = /<description>(.*?)<\/description>/s.exec(String(Buffer.from(files[first])))[1];
  expect(first).toBe('doc.kml');
  expect(balloon).toContain('&amp;lt;b&amp;gt;Zelt');
  expect([...balloon.matchAll(/src=&quot;(.*?)&quot;/g)].map(([, path]) => path)).toEqual(pictures);
  expect(pictures).toHaveLength(2);
  for (const name of pictures) expect([...files[name].subarray(0, 2)]).toEqual([0xff, 0xd8]);
});

test('the report gives each confirmed object with its place, and says what is left to review', async () => {
  const { exported, objectAt, judge } = await reviewed();
  await judge(1, { verdict: 'open' });
  const { mgrs, number } = await objectAt(0);
  const text = execFileSync('pdftotext', ['-raw', await exported('pdf'), '-'], { encoding: 'utf8' }).replace(
    /\s+/g,
    ' ',
  );
  for (const part of [
    'This report lists 1 confirmed object.',
    'The search covered 0.0256 ha in 1 scene.',
    'Of the short list, 1 object has no verdict yet.',
    `${number} · tent`,
    `${mgrs} ± 1 m`,
    '2026-06-03',
    '(best)',
    'Confirmed by Station A.',
    'Note: =1+1 <b>Zelt</b>',
  ])
    expect(text).toContain(part);
  expect(text).not.toContain((await objectAt(1)).mgrs);
});

test('a range of a cube’s bands is shown by the chip that holds its middle', () => {
  const planes = Object.fromEntries(Array.from({ length: 205 }, (_, at) => [`b${at + 1}`, () => 0]));
  const { bands } = syntheticSource(1, 1, planes).info;
  expect(['b37–b54', 'b200'].map((name) => chipShowing(bands, name))).toEqual(['b31–b60', 'b181–b205']);
});

function readTyped(text, name = 'B.csv') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return readFindings(path);
}

test('a table that a spreadsheet has saved again gives the same findings', async () => {
  const clean = await readTyped(
    'verdict,class,longitude,latitude,error_m,time\nconfirmed,tent,9.5,47.25,2.5,2026-06-23T14:30',
  );
  expect(clean).toMatchObject([{ author: 'B', seenAt: '2026-06-23T14:30', position: { errorM: 2.5 } }]);
  for (const time of ['23.06.2026 14:30', '6/23/2026 2:30 PM', '23 June 2026 14:30'])
    expect(
      await readTyped(
        `Findings\n\nVerdict;Class;Longitude;Latitude;Error M;Time\r\nConfirmed;tent;9,5;47,25;2,5;${time}\r\n;;;;;\r\n`,
      ),
    ).toEqual(clean);
});

test.each([
  [
    'verdict,longitude,latitude,error_m,time\nconfirmed,9,47,2,03/06/2026',
    'line 2: The time "03/06/2026" can be read in two ways',
  ],
  ['verdict,longitude,latitude\nconfirmed,9,47', 'line 2: Its position has no error_m'],
  ['verdict,longitude,latitude,error_m\nconfirmed,9,147,1', 'from -90 to 90 for the latitude, got 147'],
  ['verdict,longitude,latitude,error_m\nmaybe,9,47,1', 'for the verdict, got maybe'],
  ['verdict,class\nconfirmed,tent', 'neither a longitude and latitude nor a scene'],
  ['a,b\n1,2', 'no column is named verdict'],
])('refuses %j', (text, cause) => expect(readTyped(text)).rejects.toThrow(cause));
