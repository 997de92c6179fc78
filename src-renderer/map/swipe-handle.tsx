import type { ReactElement } from 'react';

const KEY_STEPS: Record<string, number> = { ArrowLeft: -0.05, ArrowRight: 0.05 };

export function SwipeHandle({
  share,
  onChange,
}: {
  share: number;
  onChange(share: number): void;
}): ReactElement {
  const moveTo = (next: number): void => onChange(Math.max(0.02, Math.min(0.98, next)));
  return (
    <div
      className="swipe"
      style={{ left: `${100 * share}%` }}
      role="slider"
      tabIndex={0}
      aria-label="Swipe position"
      aria-valuenow={Math.round(100 * share)}
      onKeyDown={(event) => moveTo(share + (KEY_STEPS[event.key] ?? 0))}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget: handle, pointerId, clientX }) => {
        const map = handle.parentElement?.getBoundingClientRect();
        if (map && handle.hasPointerCapture(pointerId)) moveTo((clientX - map.left) / map.width);
      }}
    />
  );
}
