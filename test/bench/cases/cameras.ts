import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'vitest';
import { ThreadRunner } from '#main/runtime/thread-runner';
import { startEngine } from '../../support/engine';
import { NO_SHARED, sharedData } from '../../support/shared';
import { input, record } from '../measure';
import { peakMegabytes } from '../screen';

const CAPTURES = process.env.BENCH_FULL ? 1000 : 200;

/** A real panel shot, and then one real capture over and over under new ids. */
function writeCard(folder) {
  mkdirSync(folder);
  for (let lens = 1; lens <= 5; lens++) {
    const [panel, capture] = [0, 1].map((shot) =>
      readFileSync(sharedData(`micasense-raw/IMG_000${shot}_${lens}.tif`)),
    );
    const id = capture.indexOf('CaptureId>') + 'CaptureId>'.length;
    for (let number = 0; number < CAPTURES; number++) {
      capture.write(String(number).padStart(20, '0'), id);
      writeFileSync(
        join(folder, `IMG_${String(number).padStart(4, '0')}_${lens}.tif`),
        number ? capture : panel,
      );
    }
  }
}

it.skipIf(NO_SHARED)('imports a raw card', async () => {
  const path = await input(`rededge-${CAPTURES}`, writeCard);
  const { done } = await startEngine(new ThreadRunner());
  const start = performance.now();
  const before = process.cpuUsage();
  await done('scenes/import', { path });
  const { user, system } = process.cpuUsage(before);
  const name = `${CAPTURES} RedEdge captures`;
  record('A raw card imported, calibrated and aligned', name, {
    ms: performance.now() - start,
    mb: peakMegabytes(process.pid),
  });
  record('The same in CPU time, for each capture', name, { ms: (user + system) / 1000 / CAPTURES });
});
