import { useQuery } from '@tanstack/react-query';
import type { TargetClass } from '#main/shared/target';
import { engine, json } from '../shell/api';
import { edit } from '../shell/undo';

const api = engine.classes;

export function useClasses(): { classes: (TargetClass & { targetCount: number })[]; groups: string[] } {
  const { data } = useQuery({ queryKey: ['classes'], queryFn: () => json(api.$get()) });
  return data ?? { classes: [], groups: [] };
}

/** Turns `from` into `to`, where null is absence. */
export function editClass(from: TargetClass | null, to: TargetClass | null): Promise<unknown> {
  return edit({
    label: 'class change',
    apply: () => api.class.$post({ json: { from, to } }),
    revert: () => api.class.$post({ json: { from: to, to: from } }),
  });
}

/** As `editClass`. Undoing a removal puts the group's `members` back in it. */
export function editGroup(
  from: string | null,
  to: string | null,
  members: TargetClass[] = [],
): Promise<unknown> {
  return edit({
    label: 'group change',
    apply: () => api.group.$post({ json: { from, to } }),
    async revert() {
      await api.group.$post({ json: { from: to, to: from } });
      for (const member of members) await api.class.$post({ json: { from: member, to: member } });
    },
  });
}
