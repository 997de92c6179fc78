import { describeGround } from '#main/shared/detection/objects';
import { counted, significant } from '#main/shared/wording';
import { textTable } from '#main/terminal/text-table';
import { measuresOf, type ObjectSearch } from '../search-objects';

type Search = ObjectSearch<{ name: string }>;

const shortListOf = ({ objects }: Search): Search['objects'] =>
  objects.filter(({ isShortListed }) => isShortListed);

export function searchJson(search: Search): object {
  const { scenes, objects, ground } = search;
  return {
    scenes: scenes.map(({ scene: { name }, views }) => ({ name, candidates: views.map(measuresOf) })),
    objects: objects.map(({ isShortListed: _, views, ...object }) => ({
      ...object,
      views: views.map(({ scene, x, y }) => ({ scene: scenes[scene].scene.name, x, y })),
    })),
    shortList: shortListOf(search).length,
    groundSearched: ground,
  };
}

/** The short list as a table, without the columns that nothing fills, and what lies beyond it. */
export function describeSearch(search: Search): string {
  const { scenes, objects, ground } = search;
  const short = shortListOf(search);
  const searched = `${describeGround(ground)} (${counted(scenes.length, 'scene')})`;
  const rest = objects.length - short.length;
  const beyond = rest
    ? ` --json also lists ${counted(rest, 'weaker object')}, which plain ground would give.`
    : '';
  if (short.length === 0) return `Nothing stands out in ${searched}.${beyond}`;
  const rows = short.map(({ score, falseAlarmsPerHectare, mgrs, errorM, looks, moved, views }, at) => {
    const [{ scene, band, x, y, sizeM }] = views;
    return {
      '#': `${at + 1}`,
      MGRS: mgrs ?? '',
      'best view': scenes[scene].scene.name,
      band,
      note: moved ? 'moved' : '',
      x,
      y,
      'error, m': errorM ? significant(errorM, 2) : '',
      'size, m': sizeM ? significant(sizeM, 2) : '',
      views: looks > 1 ? `${views.length} of ${looks}` : '',
      score: significant(score),
      'false alarms/ha': falseAlarmsPerHectare === null ? '' : significant(falseAlarmsPerHectare, 2),
    };
  });
  const columns = (Object.keys(rows[0]) as (keyof (typeof rows)[number])[]).filter((column) =>
    rows.some((row) => row[column] !== ''),
  );
  const table = textTable(
    [columns, ...rows.map((row) => columns.map((column) => row[column]))],
    columns.indexOf('x'),
  );
  return `${table}\n\nThe short list holds ${counted(short.length, 'object')} in ${searched}.${beyond}`;
}
