import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startHost } from '../support/host';
import { scratchFolder } from '../support/scratch';
import { syntheticCard } from '../support/surveyed-cards';

test('an import that is killed while it places a card goes on when the card is chosen again', async () => {
  const { folder } = await syntheticCard({ lines: 3, perLine: 6 });
  const home = scratchFolder();
  const killed = await startHost(home, ['--threads', '1']);
  onTestFinished(() => killed.stop());
  await killed.settled();
  await killed.api('scenes/import', { path: folder });
  const ties = join((await killed.api('project')).folder, 'cache', 'ties');
  while (!existsSync(ties) || readdirSync(ties).length === 0) await sleep(2);
  await killed.stop('SIGKILL');

  const host = await startHost(home);
  onTestFinished(() => host.stop());
  await host.api('scenes/import', { path: folder });
  expect((await host.settled())[0]).toMatchObject({ state: 'done', message: 'Imported 18 scenes.' });
  const [flight, ...others] = await host.api('flights');
  expect(others).toEqual([]);
  const { chart } = await host.api(`flights/${flight.id}/map`);
  expect(chart.captures.map(({ by }) => by)).toEqual(Array(18).fill('matching'));
});
