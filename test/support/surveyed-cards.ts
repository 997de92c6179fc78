import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeCard } from '#main/features/flights/write-card';
import { encodeBandFile } from '#main/formats/cameras/write-band-file';
import { georeference } from '#main/raster/georeference';
import { inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { renderRawCapture } from '#main/sample/card';
import { planCapture, SAMPLE_CARD } from '#main/sample/card-plan';
import { georeferenceOfCapture } from '#main/shared/flights/placement';
import { metresFrom } from '#main/shared/georeference';
import { scratchFolder } from './scratch';

/** A synthetic raw card, by default of one band and with no panel. */
export async function syntheticCard(changes = {}) {
  const plan = { ...SAMPLE_CARD, width: 320, bands: 1, perLine: 4, hasPanel: false, ...changes };
  const folder = join(scratchFolder(), 'card');
  await writeCard(folder, plan, new Work(inlineRunner));
  /** Writes a capture again, with `change(band)` in place of some of each file's contents. */
  function rewrite(index, change) {
    for (const [name, band] of renderRawCapture(plan, index))
      writeFileSync(join(folder, name), encodeBandFile({ ...band, ...change(band) }));
  }
  return { plan, folder, rewrite };
}

export const truthOf = (plan, name) =>
  georeferenceOfCapture(planCapture(plan, Number(/IMG_(\d+)/.exec(name)[1])).truth);

/** How far east and north of the truth a placed capture puts 25 of its pixels, m. */
export function missesOf(plan, { name, info }) {
  const shares = [0.1, 0.3, 0.5, 0.7, 0.9];
  const pixels = shares.flatMap((x) => shares.map((y) => [x * info.width, y * info.height]));
  const [truth, found] = [truthOf(plan, name), georeference(info)];
  return pixels.map((pixel) => metresFrom(truth.toLonLat(pixel), found.toLonLat(pixel)));
}
