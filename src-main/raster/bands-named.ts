import type { Band } from '#main/shared/band';
import { findBand, recogniseBand } from '#main/shared/band-names';
import { InputError } from '#main/shared/input-error';

const BANDS_LISTED = 20;

/** The positions of bands by name, in any usual spelling. Those that the scene lacks are named in the error, beside its own as `spell` writes them. */
export function bandsNamed(
  bands: Band[],
  names: string[],
  spell: (name: string) => string = String,
): number[] {
  const found = names.map((name) =>
    [name, recogniseBand(name) ?? name.toLowerCase()]
      .map((spelling) => findBand(bands, spelling))
      .find((at) => at >= 0),
  );
  const lacking = names.filter((_, at) => found[at] === undefined);
  if (lacking.length) {
    throw new InputError(
      `The scene has no band ${lacking.join(', ')}. It has ${bands
        .slice(0, BANDS_LISTED)
        .map(({ name }) => spell(name))
        .join(', ')}.`,
    );
  }
  return [...new Set(found as number[])];
}
