import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { withBinaryFile } from './binary-file';
import { stampOf } from './file-set';
import { findSidecar, RASTER_SIDECAR } from './sidecars';
import { frameFiles } from './video/frame-folder';
import { describeClip } from './video/read-clip';

/** Read from each end of a file for its sample. */
const SAMPLE_BYTES = 2 ** 13;
/** These say what the pixels are, so they are part of a raster's content. */
const DEFINING_SIDECARS = ['.hdr', '.msk'];
/** These say where the pixels are, or what the bands are called. */
const DESCRIBING_SIDECARS = ['.aux.xml', '.prj', '.wld', '.tfw', '.pgw', '.jgw', '.tifw', '.pngw', '.jpgw'];

/** An input as it lies on disk now. */
export interface Input {
  path: string;
  /** Changes whenever its bytes may have. */
  stamp: string;
  /** The files whose bytes are its content. */
  parts: string[];
  /** The stamps of the files beside it that matter, by their names. */
  sidecars: Record<string, string>;
}

export function isDefiningSidecar(name: string): boolean {
  return DEFINING_SIDECARS.some((ending) => name.toLowerCase().endsWith(ending));
}

export function rasterInput(path: string): Input {
  const beside = (endings: string[]): string[] =>
    endings.flatMap((ending) => findSidecar(path, ending) ?? []);
  const defining = beside(DEFINING_SIDECARS);
  const sidecars = [...defining, ...beside(DESCRIBING_SIDECARS)].map((file) => [
    basename(file),
    stampOf(file),
  ]);
  return { path, stamp: stampOf(path), parts: [path, ...defining], sidecars: Object.fromEntries(sidecars) };
}

/** The same for many. One listing of a folder spares dozens of looks beside each file that has no sidecar. */
export function rasterInputs(paths: string[]): Input[] {
  const stemOf = (name: string): string => name.split('.')[0].toLowerCase();
  const described = new Map(
    [...new Set(paths.map((path) => dirname(path)))].map((folder) => [
      folder,
      new Set(
        readdirSync(folder)
          .filter((name) => RASTER_SIDECAR.test(name))
          .map(stemOf),
      ),
    ]),
  );
  return paths.map((path) =>
    described.get(dirname(path))?.has(stemOf(basename(path)))
      ? rasterInput(path)
      : { path, stamp: stampOf(path), parts: [path], sidecars: {} },
  );
}

export async function clipInput(given: string): Promise<Input> {
  const { path, stamp } = await describeClip(given);
  return { path, stamp, parts: statSync(path).isDirectory() ? await frameFiles(path) : [path], sidecars: {} };
}

/** Of the parts' sizes and ends. Inputs that differ in it differ, and nearly all that differ do so in it. */
export async function sampleHash(parts: string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const path of parts) {
    const { size } = statSync(path);
    const end = new Uint8Array(Math.min(size, SAMPLE_BYTES));
    await withBinaryFile(path, (readAt) =>
      hash
        .update(`${size} `)
        .update(readAt(0, end))
        .update(readAt(size - end.length, end)),
    );
  }
  return hash.digest('base64url');
}

/** SHA-256 of every byte. `progress` is called between reads. */
export async function wholeHash(parts: string[], progress: () => void): Promise<string> {
  const hash = createHash('sha256');
  const chunk = Buffer.allocUnsafeSlow(2 ** 20);
  for (const path of parts) {
    const { size } = statSync(path);
    await withBinaryFile(path, (readAt) => {
      for (let at = 0; at < size; at += chunk.length) {
        progress();
        hash.update(readAt(at, chunk.subarray(0, size - at)));
      }
    });
  }
  return hash.digest('base64url');
}
