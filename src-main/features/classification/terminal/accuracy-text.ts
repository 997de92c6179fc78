import { formatKappa, formatShare, type MapAccuracy } from '#main/shared/classification/classification';
import { textTable } from '#main/terminal/text-table';

export function describeAccuracy({ classNames, confusion, overall, kappa, perClass }: MapAccuracy): string {
  const rows = perClass.map((own, row) => [
    own.name,
    ...confusion[row],
    formatShare(own.producers),
    formatShare(own.users),
    formatKappa(own.kappa),
  ]);
  const table = textTable([
    ['reference \\ map', ...classNames, 'none', 'producer’s', 'user’s', 'kappa'],
    ...rows,
  ]);
  return `${table}\nOverall ${formatShare(overall)}, kappa ${formatKappa(kappa)}`;
}
