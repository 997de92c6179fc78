import type { Verdict } from '#main/shared/detection/detection';
import type { Judgement, ListedObject } from '#main/shared/detection/objects';
import { engine, json, queryClient } from '../../shell/api';
import { showWarning } from '../../shell/notices';
import { edit } from '../../shell/undo';

export const VERDICTS: Record<Verdict, { label: string; colour: string; sign: string }> = {
  open: { label: 'To review', colour: '#56b4e9', sign: '' },
  confirmed: { label: 'Confirmed', colour: '#009e73', sign: '✓' },
  rejected: { label: 'Rejected', colour: '#999999', sign: '✕' },
};

export type Said = Partial<Judgement> & { className?: string };

/** A list under review. Its query's data holds `objects`. */
export interface ReviewedList {
  queryKey: unknown[];
  objects: ListedObject[];
  /** Saves what is said of an object. It gives false where the verdict would remove a drawn or imported target. */
  save(object: ListedObject, said: Said): Promise<{ isTaken: boolean }>;
}

/** A longer list takes too long to fetch again between two keys, so it is only changed on screen. */
const LONGEST_REFETCHED = 300;

/** `screen` is where an undo leads. */
export function saveOnViews(
  { views }: ListedObject,
  said: Said,
  screen?: 'change',
): Promise<{ isTaken: boolean }> {
  return json(
    engine.detection.objects.$put({ json: { ...said, screen, viewIds: views.map(({ id }) => id) } }),
  );
}

/** Saves a verdict, a class or a note. The screen shows it at once, so that keys can be pressed faster than the engine answers. */
export function judge({ queryKey, objects, save }: ReviewedList, object: ListedObject, said: Said): void {
  const isCurrent = objects.length > LONGEST_REFETCHED && !queryClient.isFetching({ queryKey });
  void queryClient.cancelQueries({ queryKey }, { revert: false, silent: true });
  queryClient.setQueryData<{ objects: ListedObject[] }>(
    queryKey,
    (list) =>
      list && {
        ...list,
        objects: list.objects.map((one) => (one.id === object.id ? { ...one, ...said } : one)),
      },
  );
  async function saveOrTakeBack(): Promise<void> {
    let isTaken = false;
    try {
      ({ isTaken } = await save(object, said));
    } finally {
      if (!isTaken) void queryClient.invalidateQueries({ queryKey });
    }
    if (!isTaken)
      showWarning('That target was drawn or imported, so it stays. Delete it on the Mark tab of Review.');
  }
  void edit(saveOrTakeBack, [
    'flight map',
    'change map',
    'object history',
    ...(isCurrent ? [queryKey[0]] : []),
  ]);
}
