/** No camera sees below this many nanometres, so a smaller number without a unit is in micrometres. */
const SHORTEST_NM = 100;
const NANOMETRES_PER: [RegExp, number][] = [
  [/^(nm|nano)/i, 1],
  [/^([uµμ]m|micro)/i, 1e3],
  [/^(mm|milli)/i, 1e6],
  [/^(cm|centi)/i, 1e7],
  [/^(m$|met)/i, 1e9],
  [/^angstrom/i, 0.1],
];

/** A band's centre and width in nanometres, each null where it is not given as a length. */
export function inNanometres(
  centre: string | undefined,
  width: string | undefined,
  unit: string = '',
): { wavelengthNm: number | null; widthNm: number | null } {
  if (/^(index|wavenumber|[gm]hz)/i.test(unit)) return { wavelengthNm: null, widthNm: null };
  const stated = NANOMETRES_PER.find(([spelling]) => spelling.test(unit.trim()))?.[1];
  const factor = stated ?? (Number.parseFloat(centre ?? '') < SHORTEST_NM ? 1e3 : 1);
  const convert = (text: string = ''): number | null => {
    const nanometres = Number((Number.parseFloat(text) * factor).toPrecision(12));
    return nanometres > 0 && nanometres < Infinity ? nanometres : null;
  };
  return { wavelengthNm: convert(centre), widthNm: convert(width) };
}
