import type { EChartsOption } from 'echarts';
import type { GeoTransform } from '#main/shared/raster';
import type { Outline, Point } from '#main/shared/target';
import type { Window } from '#main/shared/window';

/** Text on a coloured ground, such as a grade. */
export interface Badge {
  text: string;
  colour: string;
  ink: string;
}

/** Plain text, or a bold line with small text under it, or a badge with the same. */
export type Cell = string | { title: string; detail?: string } | { badge: Badge; detail?: string };

/** A `data:` URL that shows `window` of a scene. */
export interface FigurePicture {
  picture: string;
  window: Window;
  /** From that scene's pixels to the figure's, where they differ. */
  transform?: GeoTransform;
}

export interface Figure {
  caption: string;
  /** What the figure shows, in the pixels of its outlines and markers. */
  window: Window;
  /** The last lies on top. */
  pictures: FigurePicture[];
  outlines: { outline: Outline; colour: string }[];
  markers?: { at: Point; badge: Badge }[];
  /** Metres per pixel, for a scale bar. */
  gsd?: number | null;
  /** The direction of north in the figure, in degrees clockwise from up. */
  north?: number | null;
}

export interface ChartFigure {
  caption: string;
  /** Its definition, or the SVG that `drawnCharts` made of it. */
  option: EChartsOption | string;
}

/**
 * All text is plain: nothing in it is ever read as markup. Heights are in points. Blocks that are joined by
 * `keepWithNext` start a new sheet of a PDF unless all of them fit.
 */
export type Block =
  | { kind: 'title' | 'heading' | 'lead' | 'text' | 'note'; text: string; keepWithNext?: boolean }
  | { kind: 'table'; columns: { label: string; share: number }[]; rows: Cell[][] }
  /** With `leastHeight`, they shrink as far as that so that their page of a PDF fits one sheet. */
  | {
      kind: 'figures';
      columns: number;
      height: number;
      leastHeight?: number;
      figures: Figure[];
      keepWithNext?: boolean;
    }
  | { kind: 'charts'; height: number; charts: ChartFigure[] };

/** One description, from which both the PDF and the HTML file are made. */
export interface ReportDocument {
  title: string;
  author: string;
  /** The handling marking at the top and bottom of every page. */
  banner: string;
  /** Each starts on a new sheet, and runs on if it must. */
  pages: Block[][];
}

/** A4, in points. */
export const SHEET = { width: 595, height: 842, margin: 42, gap: 8 };
export const TEXT_WIDTH: number = SHEET.width - 2 * SHEET.margin;

export function columnWidth(columns: number): number {
  return (TEXT_WIDTH - (columns - 1) * SHEET.gap) / columns;
}

export const INK = { text: '#1a1f26', faint: '#586170', rule: '#d5dae1' };

export const TEXT_STYLES = {
  title: { size: 19, bold: true, colour: INK.text, before: 0, after: 3 },
  heading: { size: 11, bold: true, colour: INK.text, before: 9, after: 4 },
  lead: { size: 11.5, bold: false, colour: INK.text, before: 4, after: 7 },
  text: { size: 9, bold: false, colour: INK.text, before: 0, after: 5 },
  note: { size: 7.5, bold: false, colour: INK.faint, before: 0, after: 4 },
};
