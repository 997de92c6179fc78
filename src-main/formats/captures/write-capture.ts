import { join } from 'node:path';
import type { Rgb } from '#main/shared/colour-ramps';
import { portableName } from '#main/shared/file-names';
import { encodePicture, type Picture } from '../picture/write-picture';
import { writeWholeFile } from '../write-whole';

/** Writes a capture in the MUDCAD-X layout: a PNG for each band, and `label` for the mask. */
export async function writeCapture(folder: string, pictures: Record<string, Picture>): Promise<void> {
  await Promise.all(
    Object.entries(pictures).map(async ([name, picture]) =>
      writeWholeFile(join(folder, portableName(`${name}.png`)), await encodePicture(picture, 'png')),
    ),
  );
}

/** The files at the top of that layout, which name the mask colours and the metres per pixel. */
export async function writeDatasetFiles(
  folder: string,
  categories: Record<string, Rgb>,
  gsd: number | null,
): Promise<void> {
  const { stringify } = await import('yaml');
  await writeWholeFile(join(folder, 'labels_rgb.yaml'), stringify({ categories }));
  if (gsd !== null) await writeWholeFile(join(folder, 'gsd.yaml'), stringify({ gsd }));
}
