import { fingerprint } from '#main/formats/fingerprint';
import { InputError } from '#main/shared/input-error';
import { type Aperture, PAPER_APERTURE } from '#main/shared/sensor/aperture-layout';
import type { SensorDesign } from '#main/shared/sensor/sensor';
import type { SpectralLibrary } from '#main/shared/sensor/spectral-library';
import type { Project } from './project';

export interface ListedLibrary {
  id: number;
  name: string;
  spectrumCount: number;
}

/** Newest first. */
export function listLibraries({ db }: Project): ListedLibrary[] {
  return db
    .prepare<[], ListedLibrary>(
      'SELECT id, name, spectrum_count AS spectrumCount FROM libraries WHERE NOT is_removed ORDER BY id DESC',
    )
    .all();
}

/** Returns its id. The same library again is not added twice. */
export function saveLibrary({ db, history }: Project, library: SpectralLibrary): number {
  const { values, ...description } = library;
  const add = (): number =>
    db
      .prepare<unknown[], number>(
        'INSERT INTO libraries (name, spectrum_count, origin, description, spectra) VALUES (?, ?, ?, ?, ?) ON CONFLICT (origin) DO UPDATE SET is_removed = 0 RETURNING id',
      )
      .pluck()
      .get(
        library.name,
        library.names.length,
        fingerprint(library),
        JSON.stringify(description),
        Buffer.from(values.buffer, values.byteOffset, values.byteLength),
      ) as number;
  return history.edit({ label: `adding the library ${library.name}`, screen: 'sensor' }, add);
}

export function readStoredLibrary({ db }: Project, id: number): SpectralLibrary {
  const row = db
    .prepare<[number], { description: string; spectra: Buffer }>(
      'SELECT description, spectra FROM libraries WHERE id = ? AND NOT is_removed',
    )
    .get(id);
  if (!row) throw new InputError('That library is no longer in the project.');
  const description: Omit<SpectralLibrary, 'values'> = JSON.parse(row.description);
  // JSON writes an unknown wavelength as null.
  return {
    ...description,
    wavelengthsNm: description.wavelengthsNm.map((nm) => nm ?? Number.NaN),
    values: new Float32Array(new Uint8Array(row.spectra).buffer),
  };
}

/** It is only marked, and keeps its designs. */
export function removeLibrary({ db, history }: Project, id: number): void {
  history.edit({ label: 'removing a library', screen: 'sensor', itemId: id }, () =>
    db.prepare('UPDATE libraries SET is_removed = 1 WHERE id = ?').run(id),
  );
}

export function addDesign({ db, history }: Project, libraryId: number, design: SensorDesign): void {
  history.edit({ label: 'a sensor design', screen: 'sensor', itemId: libraryId }, () => {
    db.prepare(
      'INSERT INTO sensor_designs (library_id, design) SELECT id, ? FROM libraries WHERE id = ?',
    ).run(JSON.stringify(design), libraryId);
  });
}

/** Newest first. */
export function listDesigns({ db }: Project, libraryId: number): (SensorDesign & { id: number })[] {
  return db
    .prepare<[number], { id: number; design: string }>(
      'SELECT id, design FROM sensor_designs WHERE library_id = ? ORDER BY id DESC',
    )
    .all(libraryId)
    .map(({ id, design }) => ({ ...JSON.parse(design), id }));
}

function designRow({ db }: Project, id: number): { libraryId: number; design: string } {
  const row = db
    .prepare<[number], { libraryId: number; design: string }>(
      'SELECT library_id AS libraryId, design FROM sensor_designs WHERE id = ?',
    )
    .get(id);
  if (!row) throw new InputError('That design is no longer in the project.');
  return row;
}

export function readDesign(project: Project, id: number): SensorDesign {
  return JSON.parse(designRow(project, id).design);
}

function editDesign(project: Project, id: number, label: string, change: () => void): void {
  project.history.edit({ label, screen: 'sensor', itemId: designRow(project, id).libraryId }, change);
}

export function saveAperture(project: Project, id: number, changes: Partial<Aperture>): void {
  editDesign(project, id, 'the camera of a design', () => {
    const design = readDesign(project, id);
    const aperture = { ...PAPER_APERTURE, ...design.aperture, ...changes };
    project.db
      .prepare('UPDATE sensor_designs SET design = ? WHERE id = ?')
      .run(JSON.stringify({ ...design, aperture }), id);
  });
}

export function removeDesign(project: Project, id: number): void {
  editDesign(project, id, 'deleting a design', () =>
    project.db.prepare('DELETE FROM sensor_designs WHERE id = ?').run(id),
  );
}
