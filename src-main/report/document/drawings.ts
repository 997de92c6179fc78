import { html } from 'hono/html';
import { requireNow } from '#main/require-now';
import { chartTheme } from '#main/shared/charts/theme';
import { roundLength } from '#main/shared/scale';
import type { Outline, Point, Ring } from '#main/shared/target';
import { areaOf, intersect, type Size, type Window } from '#main/shared/window';
import { type Block, type ChartFigure, columnWidth, type Figure } from './blocks';

export const FONT = 'DejaVu Sans, Verdana, sans-serif';
/** Charts are defined in screen pixels, which are smaller than points. */
const PIXELS_PER_POINT = 1.5;

const theme = chartTheme('light', FONT);

/** A chart as SVG. */
export function chartSvg(option: ChartFigure['option'], { width, height }: Size): string {
  if (typeof option === 'string') return option;
  const echarts: typeof import('echarts') = requireNow('echarts');
  const chart = echarts.init(null, theme, {
    renderer: 'svg',
    ssr: true,
    width: width * PIXELS_PER_POINT,
    height: height * PIXELS_PER_POINT,
  });
  chart.setOption(option);
  const svg = chart.renderToSVGString().replace(/<style[\s\S]*?<\/style>/, '');
  chart.dispose();
  return svg;
}

/** A row of charts, drawn now, and so only once for both formats. */
export function drawnCharts(height: number, charts: ChartFigure[]): Block {
  const size = { width: columnWidth(charts.length), height };
  return {
    kind: 'charts',
    height,
    charts: charts.map(({ caption, option }) => ({ caption, option: chartSvg(option, size) })),
  };
}

/** The largest size in a box that keeps a figure's shape. */
export function figureSize({ window }: Figure, box: Size): Size {
  const scale = Math.min(box.width / window.width, box.height / window.height);
  return { width: window.width * scale, height: window.height * scale };
}

/** Finer than a printer draws, points. */
const FINEST_DETAIL = 0.05;
const MOST_DRAWN_VERTICES = 2000;

function withoutDetailBelow(ring: Ring, length: number): Ring {
  const kept = [ring[0]];
  for (const point of ring) {
    const last = kept[kept.length - 1];
    if (Math.hypot(point[0] - last[0], point[1] - last[1]) >= length) kept.push(point);
  }
  return kept;
}

/** An outline's rings, with as much detail as a small figure can hold. `scale` is in points a pixel. */
function drawnRings(outline: Outline, scale: number): Ring[] {
  let rings = outline.flat();
  for (let detail = FINEST_DETAIL; rings.flat().length > MOST_DRAWN_VERTICES; detail *= 2)
    rings = rings.map((ring) => withoutDetailBelow(ring, detail / scale)).filter((ring) => ring.length > 1);
  return rings;
}

const TAG_HEIGHT = 11;
/** Where a tag may go, in its own widths and heights from the point that it marks: below first, then ever further. */
const TAG_PLACES = [1, 2, 3].flatMap((far) =>
  [
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
    [1, 1],
    [-1, 1],
    [1, -1],
    [-1, -1],
  ].map(([x, y]) => [far * x, far * y]),
);

/** A box for a tag within a figure, clear of the earlier ones where there is room. */
function freePlace([x, y]: Point, tag: Size, figure: Size, taken: Window[]): Window {
  const boxes = TAG_PLACES.map(([right, down]) => ({
    ...tag,
    x: Math.max(0, Math.min(figure.width - tag.width, x + (right - 0.5) * tag.width)),
    y: Math.max(0, Math.min(figure.height - tag.height, y + (1.15 * down - 0.5) * tag.height)),
  }));
  return boxes.find((box) => taken.every((other) => areaOf(intersect(box, other)) === 0)) ?? boxes[0];
}

/** A picture with its outlines, markers and scale bar, as SVG. */
export function figureSvg(
  { pictures, window, outlines, markers = [], gsd, north }: Figure,
  { width, height }: Size,
): string {
  const scale = width / window.width;
  const place = ([x, y]: number[]): number[] =>
    [(x - window.x) * scale, (y - window.y) * scale].map((value) => Math.round(100 * value) / 100);
  const shapes = outlines.map(({ outline, colour }) => {
    const path = drawnRings(outline, scale)
      .map((ring) => `M${ring.map(place).join('L')}Z`)
      .join('');
    return html`<path d="${path}" fill="none" stroke="${colour}" stroke-width="0.7"/>`;
  });
  const images = pictures.map(({ picture, window: own, transform: t = [0, 1, 0, 0, 0, 1] }) => {
    const matrix = [t[1] * scale, t[4] * scale, t[2] * scale, t[5] * scale, ...place([t[0], t[3]])];
    return html`<image href="${picture}" transform="matrix(${matrix.join(' ')})" x="${own.x}" y="${own.y}" width="${own.width}" height="${own.height}" preserveAspectRatio="none"/>`;
  });
  const taken: Window[] = [];
  // These lie under all the tags, since a line across a letter can make another of it.
  const leaders: unknown[] = [];
  const tags = markers.map(({ at, badge }) => {
    const half = 3 + 2.6 * badge.text.length;
    const [fromX, fromY] = place(at);
    const box = freePlace([fromX, fromY], { width: 2 * half, height: TAG_HEIGHT }, { width, height }, taken);
    taken.push(box);
    const x = box.x + half;
    const { y } = box;
    leaders.push(
      html`<path d="M${fromX} ${fromY}L${x} ${y + TAG_HEIGHT / 2}" stroke="#fff" stroke-width="0.6"/>`,
    );
    return html`<rect x="${box.x}" y="${y}" width="${box.width}" height="${TAG_HEIGHT}" rx="2" fill="${badge.colour}" stroke="#fff" stroke-width="0.6"/>
      <text x="${x}" y="${y + 8.2}" text-anchor="middle" font-size="7.5" font-weight="bold" fill="${badge.ink}">${badge.text}</text>`;
  });
  const bar = gsd === undefined ? null : roundLength(0.2 * window.width, gsd);
  const scaleBar =
    bar &&
    html`<rect x="3" y="${height - 17}" width="${bar.pixels * scale + 6}" height="14" fill="#000" fill-opacity="0.75"/>
    <path d="M6 ${height - 6}h${bar.pixels * scale}" stroke="#fff"/><text x="6" y="${height - 9}" font-size="6" fill="#fff">${bar.label}</text>`;
  const compass =
    typeof north === 'number'
      ? html`<g transform="translate(${width - 12} 12) rotate(${north})"><circle r="10" fill="#000" fill-opacity="0.75"/>
        <path d="M0 -9l3 6h-6Z" fill="#fff"/><text y="5" text-anchor="middle" font-size="8" fill="#fff">N</text></g>`
      : null;
  return String(html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" font-family="${FONT}">
    <rect width="${width}" height="${height}" fill="#e6e9ee"/>${images}${shapes}${scaleBar}${compass}${leaders}${tags}</svg>`);
}
