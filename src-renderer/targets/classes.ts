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
  return edit(() => api.class.$post({ json: { from, to } }));
}

/** As `editClass`. */
export function editGroup(from: string | null, to: string | null): Promise<unknown> {
  return edit(() => api.group.$post({ json: { from, to } }));
}
