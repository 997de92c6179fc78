import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { flightNotes } from '#main/features/flights/settings';
import { formFlights } from '#main/formats/captures/form-flights';
import { readPathDate } from '#main/formats/captures/path-dates';
import { dateAnswers } from '#main/shared/flights/date-question';
import { startEngine } from '../../../support/engine';
import { marking, writeField } from '../../../support/fields';
import { scratchFolder } from '../../../support/scratch';

/** A field in each folder, exposed where asked, with its first spot linked as one asset. */
async function withFlights(folders) {
  const started = await startEngine();
  const { api, done } = started;
  const root = scratchFolder();
  for (const [seed, [folder, isExposed]] of Object.entries(folders).entries())
    await writeField(join(root, folder, 'field.img'), { seed, isExposed });
  await done('scenes/import', { path: root });
  const scenes = await api('scenes');
  for (const { id } of scenes)
    await api('grades/links', [{ targetId: (await api(`targets/${id}`, marking()))[0], asset: 'Gun 1' }]);
  async function asset(sceneIds = scenes.map(({ id }) => id)) {
    await done('grades/run', { sceneIds });
    const [{ now, earlier, isOrderUnknown }] = (await api('grades/assets', { sceneIds })).assets;
    return { exposed: (now ? [...earlier, now] : []).map(({ grade }) => grade >= 'D'), isOrderUnknown };
  }
  return { ...started, root, scenes, asset };
}

test('the folders of one card are one flight, whose worst view decides', async () => {
  const { api, asset } = await withFlights({ '0000SET/000': true, '0000SET/001': false });
  expect(await api('flights')).toMatchObject([{ sceneCount: 2 }]);
  expect(await asset()).toEqual({ exposed: [true], isOrderUnknown: false });
});

test('a filter changes no grade', async () => {
  const { scenes, asset } = await withFlights({ '2026-05-28': false, '2026-06-03': true });
  for (const { id } of scenes)
    expect(await asset([id])).toEqual({ exposed: [false, true], isOrderUnknown: false });
});

test('flights in no known order have no history, until the analyst dates them', async () => {
  const { api, asset } = await withFlights({ after: false, before: true });
  expect(await asset()).toEqual({ exposed: [true], isOrderUnknown: true });
  const [after, before] = await api('flights');
  await api(`flights/${before.id}`, { datedAt: '28 May 2026' }, 'PUT');
  expect((await asset()).isOrderUnknown).toBe(true);
  await api(`flights/${after.id}`, { datedAt: '2026-06-03 14:30' }, 'PUT');
  expect(await asset()).toEqual({ exposed: [true, false], isOrderUnknown: false });
});

test.each([
  [
    ['03-06-2026', '04-07-2026'],
    { 'Day first': '2026-06-03,2026-07-04', 'Month first': '2026-03-06,2026-04-07' },
  ],
  [
    ['05-05-26', '06-05-26'],
    {
      'Day first': '2026-05-05,2026-05-06',
      'Month first': '2026-05-05,2026-06-05',
      'Year first': '2005-05-26,2006-05-26',
    },
  ],
  [['24-06-26', '25-06-26'], { 'Day first': '2026-06-24,2026-06-25', 'Year first': '2024-06-26,2025-06-26' }],
])('one answer dates the flights %s, as one edit', async ([first, second], expected) => {
  const { api } = await withFlights({ [first]: true, [second]: false });
  const starts = async () => (await api('flights')).map(({ startedAt }) => startedAt ?? 'none').join();
  const outcomes = {};
  for (const { order, dates } of dateAnswers(await api('flights'))) {
    await api('flights/dates', { dates });
    outcomes[order] = await starts();
    await api('history/undo', {});
    expect(await starts()).toBe('none,none');
  }
  expect(outcomes).toEqual(expected);
});

test('an ambiguous date is asked about, unless another folder shows the order of day and month', async () => {
  const { api, engine } = await withFlights({ '03-06-2026': true });
  expect(await api('flights')).toMatchObject([
    { startedAt: null, possibleDates: ['2026-06-03', '2026-03-06'] },
  ]);
  expect(engine.jobs.list()[0].warnings.join()).toContain('may be 2026-06-03 or 2026-03-06');
  const settled = await withFlights({ '03-06-2026': true, '28-05-2026': false });
  expect((await settled.api('flights')).map(({ startedAt }) => startedAt)).toEqual([
    '2026-05-28',
    '2026-06-03',
  ]);
});

test('flights are renamed, noted, merged and split, and each step is undone', async () => {
  const { api, scenes } = await withFlights({ '2026-05-28': false, '2026-06-03': true });
  const states = [await api('flights')];
  const [first, second] = states[0];
  await expect(api(`flights/${first.id}`, { name: second.name }, 'PUT')).rejects.toThrow('already a flight');
  await api(`flights/${second.id}`, { name: 'Dawn', heightM: 60, light: 'low sun' }, 'PUT');
  states.push(await api('flights'));
  await api('flights/merge', { flightIds: [second.id, first.id] });
  states.push(await api('flights'));
  expect(states[2]).toMatchObject([{ name: first.name, sceneCount: 2, heightM: 60, light: 'low sun' }]);
  await expect(api(`flights/${first.id}/split`, { sceneIds: scenes.map(({ id }) => id) })).rejects.toThrow(
    'not all',
  );
  await api(`flights/${first.id}/split`, { sceneIds: [scenes[1].id] });
  expect((await api('flights')).map(({ startedAt }) => startedAt)).toEqual(['2026-05-28', '2026-06-03']);
  for (const state of states.toReversed()) {
    await api('history/undo', {});
    expect(await api('flights')).toEqual(state);
  }
});

test('an asset has no grade while a view of its latest flight is withheld', async () => {
  const { root, asset } = await withFlights({
    '2026-05-28': false,
    '2026-06-03/0000SET/000': true,
    '2026-06-03/0000SET/001': false,
  });
  expect((await asset()).exposed).toEqual([false, true]);
  await writeField(join(root, '2026-06-03/0000SET/000/field.img'), { seed: 9 });
  expect((await asset()).exposed).toEqual([]);
});

test('a merge keeps the date that the analyst gave', async () => {
  const { api } = await withFlights({ '2019-01-01': true, '2026-06-09': true });
  const flightIds = (await api('flights')).map(({ id }) => id);
  await api(`flights/${flightIds[0]}`, { datedAt: '2026-06-09 15:00' }, 'PUT');
  await api('flights/merge', { flightIds });
  expect(await api('flights')).toMatchObject([{ startedAt: '2026-06-09' }]);
});

test.each([
  'plot1_set01',
  'plot_1_set_01',
  'cam1_out_10',
  'tile_2048_01_02',
  'tile_2000_1_2',
  'tile_2000_10_2',
  'IMG_0001',
])('%s is no date', (name) => expect(readPathDate(['2026-06-03', name])).toEqual([{ date: '2026-06-03' }]));

test.each(['2026_06_03', '2026-6-3', '3 juin 2026', '03jun26', '3 giu 2026', 'flight 3 Juni 26'])(
  '%s is a date',
  (name) => expect(readPathDate([name])).toEqual([{ date: '2026-06-03' }]),
);

test('tiles that were saved an hour apart into one folder are one flight', () => {
  const tiles = ['09', '10'].map((hour) => ({
    clues: { capturedAt: `2026-06-03T${hour}:00:00`, timeSource: 'file', folderKey: 'a' },
  }));
  expect(formFlights(tiles)).toEqual([tiles]);
});

describe('a typed date', () => {
  const read = (text) => flightNotes.shape.datedAt.safeParse(text);

  test('is read in each way that people write it', () =>
    fc.assert(
      fc.property(
        fc.date({ min: new Date('2005-01-01'), max: new Date('2026-12-31'), noInvalidDate: true }),
        (date) => {
          const iso = date.toISOString().slice(0, 10);
          const [year, month, day] = iso.split('-');
          const spelt = ['en-GB', 'en-US'].map((locale) =>
            date.toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' }),
          );
          for (const text of [
            iso,
            `${year}${month}${day}`,
            `${year}/${month}/${day}`,
            ...(day > 12 ? [`${day}.${month}.${year}`, `${month}/${day}/${year}`] : []),
            ...spelt,
          ]) {
            expect(read(text).data, text).toBe(iso);
            expect(read(`${text} 9:05`).data, text).toBe(`${iso}T09:05:00`);
          }
        },
      ),
    ));

  test.each(['28.05.2026 14.30', 'May 28, 2026 2:30 pm', '28 mai 2026 14h30', '2026-05-28T14:30'])(
    'keeps its time as %s',
    (text) => expect(read(text).data).toBe('2026-05-28T14:30:00'),
  );

  test.each([
    ['03/06/2026', 'may be 2026-06-03 or 2026-03-06'],
    ['2026-02-30', 'Expected a date'],
    ['2026-06-03 25:00', 'Expected a date'],
    ['28.05.2026 1430', 'Expected a date'],
    ['2026-06-03T14:30+02:00', 'no time zone'],
    ['yesterday', 'Expected a date'],
  ])('is refused as %s', (text, cause) => expect(read(text).error.message).toContain(cause));
});

test('captures form flights by their times and places, in whatever order and folders they come', () => {
  const capture = (minute, longitude, folderKey) => ({
    clues: {
      capturedAt: new Date(Date.UTC(2026, 5, 3, 9, minute)).toISOString().slice(0, 19),
      timeSource: 'camera',
      possibleDates: [],
      position: [longitude, 48],
      camera: null,
      folderKey,
    },
  });
  const flights = [
    [capture(0, 11, 'a'), capture(5, 11.001, 'b'), capture(20, 11.002, 'a')],
    [capture(6, 12, 'a'), capture(7, 12, 'a')],
    [capture(120, 11, 'b')],
  ];
  fc.assert(
    fc.property(
      fc.shuffledSubarray(flights.flat(), { minLength: 6 }),
      (captures) => void expect(formFlights(captures)).toEqual(flights),
    ),
  );
});
