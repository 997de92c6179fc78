import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_DETECTOR } from '#main/shared/detection/detection';
import { startEngine } from './engine';
import { SPOTS, writeField } from './fields';
import { scratchFolder } from './scratch';

/** A station that has searched a synthetic field with two spots. Null for `east`, in metres, gives it no place. */
export async function station(author, { name = 'field', east = 0, seed = 1 } = {}) {
  const started = await startEngine();
  const { api, done, findings } = started;
  const folder = scratchFolder();
  const header =
    east === null ? '' : `map info = {UTM, 1, 1, ${500_000 + east}, 5300000, 0.25, 0.25, 32, North, WGS-84}`;
  await done('scenes/import', {
    path: await writeField(`${folder}/2026-06-03/${name}.img`, { header, seed }),
  });
  const size = { value: 10, unit: 'px' };
  await done('detection/run', { sceneIds: [1], settings: { ...DEFAULT_DETECTOR, size } });
  await api('reports/details', { from: { author: '' }, to: { author } }, 'PUT');

  const objectAt = async (spot) =>
    (await api('detection/flights/1/objects')).objects.find(
      ({ views: [{ x, y }] }) => Math.hypot(x - SPOTS[spot][0], y - SPOTS[spot][1]) < 6,
    );
  const judge = async (spot, said) =>
    api('detection/objects', { viewIds: (await objectAt(spot)).views.map(({ id }) => id), ...said }, 'PUT');
  async function exported(format, scope?) {
    const path = join(scratchFolder(), `findings.${format}`);
    writeFileSync(path, await findings(format, scope));
    return path;
  }
  const merge = async (path) => (await api('findings/flights/1/merged', { path })).message;
  const merged = () => api('findings/flights/1/merged');
  const decide = (id, decision) => api(`findings/decisions/1/${id}`, { decision }, 'PUT');
  return { ...started, objectAt, judge, exported, merge, merged, decide };
}
