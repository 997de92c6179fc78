import { readdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { georeference } from '#main/raster/georeference';
import { inlineRunner } from '#main/runtime/task';
import { UNOBSERVED, Work } from '#main/runtime/work';
import { GROUND_ALTITUDE } from '#main/sample/card-plan';
import { openSource } from '#main/scenes/open-source';
import { placeScenes } from '#main/scenes/placement/place-scenes';
import find from '#main/scenes/tasks/find';
import { metresFrom } from '#main/shared/georeference';
import { quantile } from '#main/shared/quantile';
import { scratchFolder } from '../../../support/scratch';
import { missesOf, syntheticCard, truthOf } from '../../../support/surveyed-cards';

async function place(folder, options = {}, work = new Work(inlineRunner)) {
  const warnings = [];
  const found = await work.run(find, { imagery: folder });
  const placed = await placeScenes(found.scenes, work.noting(warnings), options);
  const scenes = await Promise.all(
    placed.map(async (scene) => ({
      ...scene,
      info: scene.placement?.by && (await openSource(scene.source)).info,
    })),
  );
  return { scenes, warnings: [...found.warnings, ...warnings] };
}

/** The share of the scenes' pixels that lie within their error radius of the truth. */
function shareHeld(plan, scenes) {
  const held = scenes.flatMap((scene) =>
    missesOf(plan, scene).map((miss) => Math.hypot(...miss) <= scene.placement.errorM),
  );
  return held.filter(Boolean).length / held.length;
}

/** How far apart each capture and the next put the true spot in the middle of the first, m. */
function disagreements(plan, scenes) {
  return scenes.slice(1).map((scene, at) => {
    const spot = truthOf(plan, scene.name).toLonLat([scene.info.width / 2, scene.info.height / 2]);
    const [a, b] = [scene, scenes[at]].map(({ name, info }) =>
      georeference(info).toLonLat(truthOf(plan, name).fromLonLat(spot)),
    );
    return Math.hypot(...metresFrom(a, b));
  });
}

describe('a synthetic card against its exact truth', () => {
  test.each([
    ['sound tags', {}],
    ['wrong yaw', { tags: 'wrong yaw' }],
    ['GPS alone, and a lens that is not calibrated', { tags: 'gps alone' }],
    ['a single line', { tags: 'gps alone', lines: 1, perLine: 9 }],
    ['rows of crops', { east: 'crops' }],
    ['hills', { reliefM: 3 }],
  ])('%s', async (_, changes) => {
    const { plan, folder } = await syntheticCard(changes);
    const { scenes, warnings } = await place(folder);
    const errors = scenes.flatMap((scene) => missesOf(plan, scene)).map((miss) => Math.hypot(...miss));
    expect(warnings).toEqual([]);
    expect(scenes.map(({ placement }) => placement.by)).toEqual(
      Array(plan.lines * plan.perLine).fill('matching'),
    );
    expect(quantile(errors, 0.5)).toBeLessThan(1.5);
    expect(quantile(disagreements(plan, scenes), 0.9)).toBeLessThan(0.15);
    expect(shareHeld(plan, scenes)).toBeGreaterThanOrEqual(0.9);
    for (const { placement, info } of scenes) {
      expect(placement.errorM).toBeLessThanOrEqual(4);
      expect(Math.abs(info.gsd / (plan.heightM / plan.width) - 1)).toBeLessThan(0.15);
    }
  });

  test.each(['all', 'gps alone'])(
    'captures over water fall back to their tags (%s), with a larger error',
    async (tags) => {
      const { plan, folder } = await syntheticCard({ east: 'water', lines: 4, tags });
      const { scenes, warnings } = await place(folder);
      const [matched, tagged] = ['matching', 'tags'].map((by) =>
        scenes.filter(({ placement }) => placement.by === by),
      );
      expect(matched.length).toBeGreaterThanOrEqual(8);
      expect(tagged.length).toBe(16 - matched.length);
      expect(warnings).toEqual([expect.stringMatching(/IMG_0016\S*: each is placed by its tags alone/)]);
      for (const { placement } of tagged)
        expect(placement.errorM).toBeGreaterThan(2 * matched[0].placement.errorM);
      expect(shareHeld(plan, tagged)).toBeGreaterThanOrEqual(0.9);
      expect(shareHeld(plan, matched)).toBeGreaterThanOrEqual(0.9);
    },
  );

  test('a lens of which nothing is known is found with the poses', async () => {
    const { plan, folder, rewrite } = await syntheticCard({ tags: 'gps alone', reliefM: 2 });
    for (let index = 1; index <= 12; index++) rewrite(index, () => ({ focalMm: 0 }));
    const { scenes } = await place(folder);
    expect(scenes.map(({ placement }) => placement.by)).toEqual(Array(12).fill('matching'));
    expect(shareHeld(plan, scenes)).toBeGreaterThanOrEqual(0.9);
    expect(quantile(disagreements(plan, scenes), 0.9)).toBeLessThan(0.15);
  });

  test('false links, as between the like panels of a solar farm, are outvoted', async () => {
    const { plan, folder } = await syntheticCard({ lines: 4, perLine: 5, tags: 'gps alone' });
    // Every fourth link has its second picture turned round.
    const falsified = (link, at) =>
      at % 4 ? link : { ...link, places: link.places.map((value, term) => (term % 4 < 2 ? value : -value)) };
    const run = (task, args, options) =>
      inlineRunner.run(
        task,
        task.name === 'placement/adjust' ? { ...args, links: args.links.map(falsified) } : args,
        options,
      );
    const { scenes } = await place(folder, {}, new Work({ ...inlineRunner, run }));
    expect(scenes.map(({ placement }) => placement.by)).toEqual(Array(20).fill('matching'));
    expect(shareHeld(plan, scenes)).toBe(1);
  });

  test('one capture with GPS alone has a position within its error, and claims no scale', async () => {
    const { plan, folder } = await syntheticCard({ lines: 1, perLine: 1, tags: 'gps alone' });
    const { scenes, warnings } = await place(folder);
    expect(warnings).toEqual([expect.stringContaining('its height above the ground is a guess')]);
    expect(scenes[0].info.gsd).toBeNull();
    expect(shareHeld(plan, scenes)).toBe(1);
  });
});

test('each bad capture is named with its cause, and the rest of the card is placed', async () => {
  const { plan, folder, rewrite } = await syntheticCard({ bands: 2, perLine: 5 });
  rewrite(1, ({ position, xmp, counts }) => ({
    counts: counts.map((_, at) => counts[(7 * at) % counts.length]),
    position: { ...position, altitude: GROUND_ALTITUDE + 1 },
    xmp: { ...xmp, AboveGroundAltitude: 'none' },
  }));
  rewrite(3, () => ({ position: null }));
  rewrite(5, () => ({ position: { lonLat: [0, 0], altitude: 0 } }));
  rewrite(7, ({ xmp }) => ({
    xmp: { ...xmp, GimbalYawDegree: 10, GimbalPitchDegree: -15, GimbalRollDegree: 0 },
  }));
  // A wild fix, 110 m to the north.
  rewrite(9, ({ position: { lonLat, altitude } }) => ({
    position: { lonLat: [lonLat[0], lonLat[1] + 0.001], altitude },
  }));
  rmSync(join(folder, 'IMG_0011_2.tif'));
  const cut = join(folder, 'IMG_0013_1.tif');
  truncateSync(cut, statSync(cut).size >> 1);

  const { scenes, warnings } = await place(folder);
  const said = warnings.join('\n');
  expect(said).toMatch(/IMG_0001\S*: not placed, because it was taken on the ground/);
  expect(said).toMatch(
    /IMG_0003\S*, IMG_0005\S*: each is not placed, because it has no GPS position, or one of zeros/,
  );
  expect(said).toMatch(/IMG_0007\S*: not placed, because it is too oblique/);
  expect(said).toMatch(/IMG_0011.*red/i);
  expect(said).toMatch(/IMG_0013.*(truncated|damaged)/);
  const sound = scenes.filter(({ name }) => !/IMG_00(01|03|05|07|11|13)/.test(name));
  expect(sound.map(({ placement }) => placement.by)).toEqual(Array(9).fill('matching'));
  for (const scene of sound) expect(shareHeld(plan, [scene])).toBeGreaterThanOrEqual(0.9);
});

test('a job that was cancelled matches only what was left, and gives the same answer', async () => {
  const { folder } = await syntheticCard();
  const resumeFolder = scratchFolder();
  const controller = new AbortController();
  let matchings = 0;
  const counting = {
    ...inlineRunner,
    run(task, args, options) {
      if (task.name === 'placement/ties' && ++matchings === 7) controller.abort();
      return inlineRunner.run(task, args, options);
    },
  };
  await expect(
    place(folder, { resumeFolder }, new Work(counting, UNOBSERVED, controller.signal)),
  ).rejects.toThrow(/abort/i);
  const kept = readdirSync(resumeFolder).length;
  expect(kept).toBeGreaterThanOrEqual(6);
  matchings = 100;
  const resumed = await place(folder, { resumeFolder }, new Work(counting));
  expect(matchings - 100).toBe(12 - kept);
  expect(resumed.scenes.map(({ placement }) => placement)).toEqual(
    (await place(folder)).scenes.map(({ placement }) => placement),
  );
});
