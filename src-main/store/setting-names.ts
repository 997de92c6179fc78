import type { Database } from '#main/formats/sqlite';

/** The settings that each scene or each flight has for itself, with the table of their owners. */
const OWNERS = {
  backgrounds: 'scenes',
  classification: 'scenes',
  search: 'flights',
  'moves of flight': 'flights',
} as const;

type OwnedSetting = keyof typeof OWNERS;

/** Without an owner, that of the whole project. */
export function settingName(kind: OwnedSetting, ownerId?: number): string {
  return ownerId === undefined ? kind : `${kind} ${ownerId}`;
}

/** SQL for whether a row of `settings` is of a kind, whoever owns it. */
export function isSettingOf(kind: OwnedSetting): string {
  return `name LIKE '${kind}%'`;
}

export function deleteOwnerlessSettings(db: Database): void {
  for (const [kind, owners] of Object.entries(OWNERS))
    db.exec(
      `DELETE FROM settings WHERE name LIKE '${kind} %' AND name NOT IN (SELECT '${kind} ' || id FROM ${owners})`,
    );
}
