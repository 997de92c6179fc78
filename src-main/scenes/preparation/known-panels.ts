import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeWholeFile } from '#main/formats/write-whole';
import type { Albedos } from '#main/shared/imagery/calibration';

const FILE = 'panels.json';

const isAlbedos = (value: unknown): boolean =>
  value instanceof Object &&
  Object.values(value).every((albedo) => typeof albedo === 'number' && albedo > 0 && albedo <= 1);

/** The albedos that the user has given, by each panel's serial number. A panel that is not among them is asked about. */
export function readKnownPanels(homeFolder: string): Record<string, Albedos> {
  try {
    const stored: Record<string, Albedos> = JSON.parse(readFileSync(join(homeFolder, FILE), 'utf8'));
    return Object.fromEntries(Object.entries(stored).filter(([, albedos]) => isAlbedos(albedos)));
  } catch {
    return {};
  }
}

export function rememberPanel(homeFolder: string, serial: string, albedos: Albedos): Promise<void> {
  const panels = { ...readKnownPanels(homeFolder), [serial]: albedos };
  return writeWholeFile(join(homeFolder, FILE), JSON.stringify(panels, null, 2));
}
