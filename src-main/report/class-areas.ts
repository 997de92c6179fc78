import { toCsv } from '#main/formats/table/write-csv';
import type { ClassArea } from '#main/shared/classification/classification';

export function areasCsv(areas: ClassArea[]): string {
  const total = areas.reduce((sum, { pixels }) => sum + pixels, 0);
  return toCsv(
    ['code', 'class', 'pixels', 'hectares', 'share'],
    areas.map(({ code, name, pixels, hectares }) => [
      code,
      name,
      pixels,
      hectares,
      total ? pixels / total : null,
    ]),
  );
}
