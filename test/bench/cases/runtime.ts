import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it, onTestFinished } from 'vitest';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { startHost } from '../../support/host';
import { scratchFolder } from '../../support/scratch';
import { HAS_PEERS, record, timeBandsight } from '../measure';
import { benchOrthophoto } from '../orthophoto';
import { benchPictures } from '../pictures';
import { writeGridOfTargets, writeOutlines } from '../targets';

const FULL = Boolean(process.env.BENCH_FULL);
const PICTURES = Number(process.env.BENCH_PICTURES ?? (FULL ? 300 : 20));
const SIDE = FULL ? 24_740 : 8192;

function ragged(vertices) {
  const ring = Array.from({ length: vertices }, (_, at) => {
    const radius = 200 + 20 * Math.sin(at / 300) + (at % 2);
    const angle = (2 * Math.PI * at) / vertices;
    return [1000 + radius * Math.cos(angle), 1000 + radius * Math.sin(angle)];
  });
  return [[[...ring, ring[0]]]];
}

describe.each([2, 8, 16])('%i threads', (threads) => {
  const measure = (task, name, args) =>
    record(
      `${task}, ${threads} threads`,
      name,
      timeBandsight([...args, '--threads', `${threads}`], { repeats: 1 }),
    );

  /** The peak of the app's whole process, while it does some jobs one after another. */
  async function measureApp(task, name, jobs) {
    const host = await startHost(scratchFolder(), ['--threads', `${threads}`]);
    onTestFinished(() => host.stop());
    await host.settled();
    const start = performance.now();
    for (const job of jobs) {
      await job(host.api);
      const failed = (await host.settled()).find(({ state }) => state !== 'done');
      if (failed) throw new Error(failed.message);
    }
    const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${host.pid}/status`, 'utf8'))[1];
    record(`${task}, ${threads} threads`, name, { ms: performance.now() - start, mb: peak / 1024 });
  }
  const importing = (path) => (api) => api('scenes/import', { path });
  const opening = async (api) => {
    for (const { id } of (await api('scenes')).slice(0, 20)) await api(`scenes/${id}`);
  };
  const searching = async (api) =>
    api('detection/run', {
      sceneIds: (await api('scenes')).slice(0, 20).map(({ id }) => id),
      settings: DEFAULT_DETECTOR,
    });

  const cardName = `${PICTURES} JPEGs of 20 megapixels`;
  it.each(['info', 'tvi', 'context', 'detect'])('card: %s', async (command) =>
    measure(`\`${command}\``, cardName, [command, await benchPictures(PICTURES)]),
  );
  it('card: the app', async () =>
    measureApp('The app: import, then open and search 20', cardName, [
      importing(await benchPictures(PICTURES)),
      opening,
      searching,
    ]));

  describe.skipIf(!HAS_PEERS)('orthophoto', () => {
    const name = `${SIDE} px, 5 bands`;
    it.each([
      ['info'],
      ['detect'],
      ['calc', '--expr', 'ndvi', '--out'],
      ['pca', '--components', '2', '--out'],
      ['classify', '--method', 'isodata', '--out'],
      ['align', '--out'],
    ])('%s', async (command, ...options) => {
      const out = options.length ? [join(scratchFolder(), 'out.tif')] : [];
      measure(`\`${command}\``, name, [command, await benchOrthophoto(SIDE), ...options, ...out]);
    });
    it('the app', async () =>
      measureApp('The app: import, open and search', name, [
        importing(await benchOrthophoto(SIDE)),
        opening,
        searching,
      ]));
  });

  describe.skipIf(!HAS_PEERS)('report', () => {
    it.each([
      ['2,000 targets', (path) => writeGridOfTargets(path, 2000, 71, 113)],
      ['An outline of 300,000 vertices', (path) => writeOutlines(path, [ragged(300_000)])],
    ])('%s', async (name, write) => {
      const folder = scratchFolder();
      const scene = await benchOrthophoto(8192);
      const targets = write(join(folder, 'targets.json'));
      const outputs = ['--out', join(folder, 'report.pdf'), '--html', join(folder, 'report.html')];
      measure('`report`', name, ['report', scene, '--targets', targets, ...outputs]);
      const marking = (api) => api('targets/1/import', { path: targets });
      await measureApp('The app: import and report', name, [
        importing(scene),
        marking,
        (api) => api('reports/draft', {}),
      ]);
    });
  });
});
