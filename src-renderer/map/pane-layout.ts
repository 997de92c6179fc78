import type { Point } from '#main/shared/target';
import type { Size, Window } from '#main/shared/window';

export interface PaneFrame extends Window {
  /** The zoom, as log2 of screen pixels per scene pixel, at which the whole scene fits. */
  fitZoom: number;
  /** How far the pane's middle is from where the camera's centre appears, in screen pixels. */
  shift: Point;
}

const MARGIN = 0.97;

function zoomToFit(scene: Size, pane: Size): number {
  return Math.log2(MARGIN * Math.min(pane.width / scene.width, pane.height / scene.height));
}

/** Panes in rows, with as many columns as show the scene largest. */
export function gridFrames(map: Size, scene: Size, count: number): PaneFrame[] {
  const options = Array.from({ length: count }, (_, index) => {
    const columns = index + 1;
    const size = {
      width: Math.floor(map.width / columns),
      height: Math.floor(map.height / Math.ceil(count / columns)),
    };
    return { columns, ...size, fitZoom: zoomToFit(scene, size) };
  });
  const { columns, ...frame } = options.reduce((best, option) =>
    option.fitZoom > best.fitZoom ? option : best,
  );
  return options.map((_, index) => ({
    ...frame,
    x: (index % columns) * frame.width,
    y: Math.floor(index / columns) * frame.height,
    shift: [0, 0],
  }));
}

/** Two panes that meet at a share of the width, and together show one continuous view. */
export function swipeFrames(map: Size, scene: Size, share: number): PaneFrame[] {
  const split = Math.round(map.width * share);
  return [
    [0, split],
    [split, map.width - split],
  ].map(([x, width]) => ({
    x,
    y: 0,
    width,
    height: map.height,
    fitZoom: zoomToFit(scene, map),
    shift: [x + width / 2 - map.width / 2, 0],
  }));
}
