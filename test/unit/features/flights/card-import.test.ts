import { join } from 'node:path';
import { expect, test } from 'vitest';
import { centreOf, mapOutline } from '#main/shared/outline';
import { startEngine } from '../../../support/engine';
import { writeLabels } from '../../../support/fields';
import { rectangle } from '../../../support/rasters';
import { syntheticCard, truthOf } from '../../../support/surveyed-cards';

test('labels in degrees are read once their capture is placed, and those that miss it cost no capture', async () => {
  const { plan, folder } = await syntheticCard({ bands: 2, lines: 2, perLine: 3 });
  const outline = mapOutline(rectangle(140, 100, 40, 40), truthOf(plan, 'IMG_0002').toLonLat);
  writeLabels(join(folder, 'IMG_0002_labels.geojson'), [{ className: 'net', outline }]);
  const elsewhere = mapOutline(outline, ([longitude, latitude]) => [longitude + 0.1, latitude]);
  writeLabels(join(folder, 'IMG_0003_labels.geojson'), [{ className: 'net', outline: elsewhere }]);
  const { api, done } = await startEngine();
  for (const _ of ['first', 'again']) {
    const { warnings } = await done('scenes/import', { path: folder });
    expect(warnings.filter((text) => text.includes('labels'))).toEqual([
      expect.stringContaining('IMG_0003_labels.geojson'),
    ]);
    const scenes = await api('scenes');
    expect(scenes).toHaveLength(6);
    const { targets, layer } = await api(`scenes/${scenes.find(({ name }) => name.endsWith('IMG_0002')).id}`);
    expect(targets).toHaveLength(1);
    const [x, y] = centreOf(targets[0].outline);
    expect(layer.gsd * Math.hypot(x - 160, y - 120)).toBeLessThan(3);
  }
});
