import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { decodePredictor } from '#main/analysis/prediction/model-file';
import { importProject } from '#main/project/import-project';
import { inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { seededRandom } from '#main/shared/random';
import { listModels, modelPath } from '#main/store/models';
import { openProject } from '#main/store/project';
import { listScenes } from '#main/store/scenes';
import { listTargets } from '#main/store/views';
import { writeTrainingFlight } from '../../support/captures';
import { startHost } from '../../support/host';
import { rectangle } from '../../support/rasters';
import { scratchFolder } from '../../support/scratch';

const KILLS = Number(process.env.KILLS ?? 8);

test(`killed at ${KILLS} seeded moments, a project opens with every acknowledged edit and no partial result`, async () => {
  const root = scratchFolder();
  const first = await writeTrainingFlight(join(root, 'first'));
  const second = await writeTrainingFlight(join(root, 'second'));
  const base = join(root, 'base');
  const making = await startHost(base, [first]);
  await making.settled();
  await making.stop();
  const sceneIds = Array.from({ length: 12 }, (_, at) => at + 1);
  const jobs = {
    import: ({ api }) => api('scenes/import', { path: second }),
    marking: () => sleep(300),
    training: ({ api }) => api('prediction/train', { name: 'model', sceneIds, settings: { grid: 'paper' } }),
    export: ({ api }, home) => api('project/export', { path: join(home, 'out.zip'), withImagery: true }),
  };
  const durations = {};
  const random = seededRandom(1);
  // The first round only times each job, so that the kills then fall within it on any machine.
  for (let moment = -4; moment < KILLS; moment++) {
    const [name, start] = Object.entries(jobs)[(moment + 4) % 4];
    const home = join(root, `${moment}`);
    const folder = join(home, 'My project');
    cpSync(join(base, 'My project'), folder, { recursive: true });
    const host = await startHost(home, [folder]);
    const acknowledged = [];
    const marking = (async () => {
      for (;;) {
        const save = [{ className: 'mark', note: '', outline: rectangle(20, 20, 4, 4) }];
        acknowledged.push(...(await host.api('targets/1', { remove: [], save })));
        await sleep(name === 'marking' ? 0 : 50);
      }
    })().catch(() => {});
    const began = performance.now();
    const running = start(host, home).then(host.settled);
    if (moment < 0) {
      expect((await running).filter(({ state }) => state !== 'done')).toEqual([]);
      durations[name] = performance.now() - began;
    } else
      await Promise.race([
        sleep(1.1 * random() * durations[name]),
        running.then(
          () => sleep(50),
          () => {},
        ),
      ]);
    await host.stop('SIGKILL');
    await marking;

    const project = openProject(folder);
    expect(project.db.pragma('integrity_check', { simple: true })).toBe('ok');
    expect(listTargets(project, 1).map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
    for (const { id, targetCount } of listScenes(project)) if (id > 1) expect(targetCount).toBe(1);
    for (const { id } of listModels(project))
      expect(decodePredictor(readFileSync(modelPath(project, id)), 'model')).toBeDefined();
    project.db.close();
    if (existsSync(join(home, 'out.zip')))
      await importProject(join(home, 'out.zip'), join(home, 'copy'), new Work(inlineRunner));
  }
}, 1_800_000);
