import presets from '../../../resources/target-groups.json';

const PRESET_GROUPS: string[] = Object.keys(presets);

/** The group that MUCAD or MUDCAD-X puts a class in, or that its name gives away; null otherwise. */
export function presetGroup(className: string): string | null {
  const name = className.toLowerCase();
  const listed = Object.entries(presets).find(([, classes]) => classes.includes(name));
  return listed?.[0] ?? PRESET_GROUPS.find((group) => name.replace('gray', 'grey').includes(group)) ?? null;
}
