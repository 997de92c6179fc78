import type { Layer } from '@deck.gl/core';
import { PathLayer } from '@deck.gl/layers';
import { toRgb } from '#main/shared/colour-ramps';
import { boundsOf, contains } from '#main/shared/outline';
import type { Outline, Point, Ring } from '#main/shared/target';

export interface DrawnOutline {
  outline: Outline;
  colour: string;
  selected?: boolean;
}

type Stroke = DrawnOutline & { path: Ring };

/** Outlines in colour on a casing, so that they show on any ground. The inside stays clear. */
export function outlineLayers(id: string, outlines: DrawnOutline[]): Layer[] {
  const data = outlines.flatMap((drawn) => drawn.outline.flat().map((path): Stroke => ({ ...drawn, path })));
  const shared = { data, positionFormat: 'XY', widthUnits: 'pixels', jointRounded: true } as const;
  return [
    new PathLayer<Stroke>({
      ...shared,
      id: `${id} casing`,
      getWidth: ({ selected }) => (selected ? 6 : 4),
      getColor: ({ selected }) => (selected ? [255, 255, 255] : [0, 0, 0]),
    }),
    new PathLayer<Stroke>({ ...shared, id, getWidth: 2.5, getColor: ({ colour }) => toRgb(colour) }),
  ];
}

/** The topmost of the items whose outline holds a point. */
export function itemAt<Item extends { outline: Outline }>(items: Item[], point: Point): Item | undefined {
  return items.findLast(({ outline }) => contains(outline, point));
}

/** Where an outline's label hangs. */
export function belowOutline(outline: Outline): Point {
  const { x, y, width, height } = boundsOf(outline);
  return [x + width / 2, y + height];
}
