import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { georeference } from '#main/raster/georeference';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { mapOutline } from '#main/shared/outline';
import { bandsight, bandsightJson } from '../../../support/cli';
import { writeEnvi } from '../../../support/envi';
import { writeLabels } from '../../../support/fields';
import { rectangle, syntheticSource } from '../../../support/rasters';
import { expectNoContradiction, pagesOf } from '../../../support/report';
import { meadow } from '../../../support/scenes';
import { scratchFolder } from '../../../support/scratch';

const SIGNATURES = { eye: { red: 110 }, nearInfrared: { nir: 60 }, thermal: { lwir: 170 } };
const ALL = Object.assign({}, ...Object.values(SIGNATURES));
const without = (observer) =>
  Object.fromEntries(Object.entries(ALL).filter(([band]) => !(band in SIGNATURES[observer])));
const PLACES = [30, 90, 150, 210];
const HEADER = 'map info = {UTM, 1, 1, 500000, 5300000, 0.5, 0.5, 32, North, WGS-84}\n';

/** A synthetic meadow with a 12 px target of each signature. */
async function writeFlight(folder, signatures, classes = ['tarp', 'truck', 'soldier', 'tent']) {
  mkdirSync(folder, { recursive: true });
  const levels = (x, y) =>
    y >= 60 && y < 72 ? signatures[PLACES.findIndex((left) => x >= left && x < left + 12)] : null;
  const path = await writeEnvi(
    join(folder, 'site.img'),
    syntheticSource(256, 144, meadow(folder.length, levels)),
    { header: HEADER },
  );
  const shapes = signatures.map((_, at) => ({
    className: classes[at],
    outline: rectangle(PLACES[at], 60, 12, 12),
  }));
  const earth = georeference((await openSource(describeFile(path))).info);
  const placed = shapes.map((shape) => ({ ...shape, outline: mapOutline(shape.outline, earth.toLonLat) }));
  writeLabels(join(folder, 'site_labels.geojson'), placed);
  return path;
}

async function report(imagery, options = [], env = {}) {
  const out = join(scratchFolder(), 'report.html');
  const json = await bandsightJson(['report', imagery, '--out', out, ...options], env);
  const html = readFileSync(out, 'utf8');
  return { ...json, html, pages: pagesOf(html) };
}

it('shows on page one the gain from removing a signature in any one observer', async () => {
  const folder = scratchFolder();
  await writeFlight(join(folder, '2026-05-01'), [ALL, ALL, ALL, ALL]);
  await writeFlight(join(folder, '2026-06-01'), [
    without('eye'),
    without('nearInfrared'),
    without('thermal'),
    {},
  ]);
  const { html, pages, assetGrades } = await report(folder, ['--conditions', 'low sun']);
  const rows = expectNoContradiction(html);
  const rowOf = (name) => rows.find(([title]) => title.includes(name));
  expect([rowOf('tarp')[2], rowOf('truck')[3], rowOf('soldier')[4], rowOf('tent')[1]]).toEqual(
    Array(4).fill(expect.stringMatching(/^[AB] .* better, was [EF]$/)),
  );
  expect(rowOf('tarp')[0]).toMatch(/32T NT 0001\d 9996\d/);
  expect(pages[0].text).toContain('2026-06-01. Conditions: low sun.');
  expect(pages.find(({ title }) => title.includes('truck')).text).toMatch(
    /Thermal, before.*Thermal, now.*Let the engine cool/,
  );
  expect(assetGrades.at(-1)).toMatchObject({
    kind: 'structure',
    earlier: [{ flight: expect.stringContaining('2026-05-01'), grade: 'F' }],
  });
  expect(pages.map(({ title }) => title)).not.toContain('Annex: charts');
});

it('counts only the observers that it names, says so on page one, and adds charts when asked', async () => {
  const path = await writeFlight(scratchFolder(), [SIGNATURES.thermal]);
  const { pages, assetGrades } = await report(path, ['--observers', 'Eye, near-infrared', '--charts']);
  expect(assetGrades[0].grade).toMatch(/[AB]/);
  expect(pages[0].text).toContain('These grades count only the eye and a near-infrared camera.');
  expect(pages[1].text).not.toContain('No change is needed');
  expect(pages.map(({ title }) => title)).toContain('Annex: charts');
  expect((await bandsight(['report', path, '--out', 'x.pdf', '--observers', 'radar'])).stderr).toContain(
    'got radar',
  );
});

it('says which grades are older than the latest flight, and keeps long names short on page one', async () => {
  const folder = scratchFolder();
  const name = 'truck of the second platoon, by the northern edge of the wood';
  await writeFlight(join(folder, '2026-05-01'), [ALL, {}], ['tarp', name]);
  await writeFlight(join(folder, '2026-06-01'), [ALL]);
  const { pages } = await report(folder);
  expect(pages[0].text).toMatch(
    /Asset 2 is not marked in the latest flight, \S*2026-06-01, and may have changed/,
  );
  expect(pages[0].rows[0][0]).not.toContain('as of');
  expect(pages[0].rows[1][0]).toMatch(/^2\. truck of the second pla…e of the wood .*as of 2026-05-01$/);
  expect(pages[2].title).toBe(`2. ${name}`);
});

it('names on page one a scene that it could not read', async () => {
  const folder = scratchFolder();
  await writeFlight(join(folder, 'good'), [{}]);
  truncateSync(await writeFlight(join(folder, 'cut'), [ALL]), 1000);
  const { pages, notAssessed } = await report(folder);
  expect(notAssessed).toEqual(['cut/site']);
  expect(pages[0].lead).toContain('1 scene could not be read');
  expect(pages[0].text).toContain('Not assessed The scene “cut/site” could not be read.');
});

it('takes a unit’s own advice from the Bandsight folder, and names a row that is wrong', async () => {
  const home = scratchFolder();
  const path = await writeFlight(scratchFolder(), [SIGNATURES.thermal, SIGNATURES.thermal]);
  const graded = () => bandsight(['grade', path, '--json'], { BANDSIGHT_HOME: home });
  writeFileSync(
    join(home, 'advice.csv'),
    'Our advice\n\nKind;Cause;Advice\nVehicle;Warm;Park in the barn, doors shut.\n',
  );
  expect(JSON.parse((await graded()).stdout).scenes[0].targets.map(({ advice }) => advice)).toEqual([
    expect.stringContaining('Raise the cover'),
    'Park in the barn, doors shut.',
  ]);
  for (const [rows, cause] of [
    ['vehicle,hot,Park.', 'line 2: Expected one of bright'],
    ['vehicle,warm,Park, then wait.\nperson,warm,Wait.', 'line 2: it has more cells'],
    ['vehicle,warm,Park.\nvehicle,warm,Wait.', 'line 3: there is already a row'],
  ]) {
    writeFileSync(join(home, 'advice.csv'), `kind,cause,advice\n${rows}\n`);
    expect(await graded()).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
});

it('writes Chinese, Korean, Hindi and Arabic into a PDF, and refuses a character that no font has', async () => {
  const path = await writeFlight(scratchFolder(), [ALL], ['伪装网']);
  const out = join(scratchFolder(), 'report.pdf');
  await bandsightJson([
    'report',
    path,
    '--out',
    out,
    '--title',
    '위장 보고서',
    '--author',
    'रिपोर्ट क्षेत्र',
    '--banner',
    'تمرين فقط',
  ]);
  const text = execFileSync('pdftotext', ['-l', '1', out, '-'], { encoding: 'utf8' });
  for (const typed of ['1. 伪装网', '위장 보고서', 'रिपोर्ट', 'क्षेत्र', 'تمرين فقط'])
    expect(text).toContain(typed);
  const refused = await bandsight(['report', path, '--out', out, '--title', 'Plan \u{10fffd}']);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('cannot show \u{10fffd} in') });
});
