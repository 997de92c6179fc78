import { buffer } from 'node:stream/consumers';
import type { Progress } from '#main/raster/blocks';
import type { Size } from '#main/shared/window';
import {
  type Block,
  type Cell,
  columnWidth,
  type Figure,
  INK,
  type ReportDocument,
  SHEET,
  TEXT_STYLES,
  TEXT_WIDTH,
} from './blocks';
import { chartSvg, figureSize, figureSvg } from './drawings';
import { BADGE_HEIGHT, PdfSheet, type TextStyle } from './pdf-sheet';

type BlockOf<Kind> = Extract<Block, { kind: Kind }>;

const SMALL: TextStyle = { size: 7, colour: INK.faint };
const CELL_PADDING = 3;
const SPACE_AFTER = 6;
/** Two lines under a figure, and the space after them. */
const CAPTION_ROOM = 28;
const TEXT_HEIGHT = SHEET.height - 2 * SHEET.margin;
/** Below this the small print cannot be read, and a page runs on to another sheet instead. */
const LEAST_SCALE = 0.75;

const columnLeft = (column: number, columns: number): number =>
  SHEET.margin + column * (columnWidth(columns) + SHEET.gap);

/** A cell's height, and a function that draws it from a given top. */
function layOutCell(
  sheet: PdfSheet,
  cell: Cell,
  x: number,
  width: number,
  style: TextStyle,
): [number, (y: number) => void] {
  const [text, detail = ''] =
    typeof cell === 'string' ? [cell] : ['title' in cell ? cell.title : '', cell.detail];
  const badge = typeof cell !== 'string' && 'badge' in cell ? cell.badge : null;
  const own = { ...style, bold: style.bold || typeof cell !== 'string' };
  const first = badge ? BADGE_HEIGHT + 1 : sheet.measure(text, width, own);
  const draw = (y: number): void => {
    if (badge) sheet.badge(badge, x, y, width);
    else sheet.write(text, x, y, width, own);
    sheet.write(detail, x, y + first, width, SMALL);
  };
  return [first + sheet.measure(detail, width, SMALL), draw];
}

function drawTable(sheet: PdfSheet, { columns, rows }: BlockOf<'table'>): void {
  const lefts = columns.map(
    (_, column) =>
      SHEET.margin + TEXT_WIDTH * columns.slice(0, column).reduce((sum, { share }) => sum + share, 0),
  );
  const drawHeader = (): void =>
    drawRow(
      columns.map(({ label }) => label),
      { ...SMALL, bold: true },
    );
  function drawRow(cells: Cell[], style: TextStyle): void {
    const laidOut = cells.map((cell, column) =>
      layOutCell(sheet, cell, lefts[column], TEXT_WIDTH * columns[column].share - 6, style),
    );
    const height = Math.max(...laidOut.map(([own]) => own)) + 2 * CELL_PADDING;
    if (sheet.makeRoom(height) && !style.bold) drawHeader();
    for (const [, draw] of laidOut) draw(sheet.y + CELL_PADDING);
    sheet.y += height;
    sheet.pdf
      .moveTo(SHEET.margin, sheet.y)
      .lineTo(SHEET.margin + TEXT_WIDTH, sheet.y)
      .lineWidth(0.5)
      .stroke(INK.rule);
  }
  drawHeader();
  for (const row of rows) drawRow(row, { size: 8 });
}

interface FigureRow {
  row: { figure: Figure; size: Size }[];
  rowHeight: number;
}

function layOutFigures(sheet: PdfSheet, { figures, columns, height }: BlockOf<'figures'>): FigureRow[] {
  const width = columnWidth(columns);
  return Array.from({ length: Math.ceil(figures.length / columns) }, (_, at) => {
    const row = figures
      .slice(at * columns, (at + 1) * columns)
      .map((figure) => ({ figure, size: figureSize(figure, { width, height }) }));
    const rowHeight =
      Math.max(...row.map(({ figure, size }) => size.height + sheet.measure(figure.caption, width, SMALL))) +
      4;
    return { row, rowHeight };
  });
}

function drawFigures(sheet: PdfSheet, block: BlockOf<'figures'>): void {
  const { columns } = block;
  const width = columnWidth(columns);
  for (const { row, rowHeight } of layOutFigures(sheet, block)) {
    sheet.makeRoom(rowHeight);
    for (const [column, { figure, size }] of row.entries()) {
      sheet.svg(figureSvg(figure, size), columnLeft(column, columns), sheet.y, size);
      sheet.write(figure.caption, columnLeft(column, columns), sheet.y + size.height + 1, width, SMALL);
    }
    sheet.y += rowHeight;
  }
}

function drawCharts(sheet: PdfSheet, { charts, height }: BlockOf<'charts'>): void {
  const size = { width: columnWidth(charts.length), height };
  sheet.makeRoom(height + 10);
  for (const [column, { caption, option }] of charts.entries()) {
    sheet.write(caption, columnLeft(column, charts.length), sheet.y, size.width, SMALL);
    sheet.svg(chartSvg(option, size), columnLeft(column, charts.length), sheet.y + 10, size);
  }
  sheet.y += height + 10;
}

function textHeight(sheet: PdfSheet, { kind, text }: Extract<Block, { text: string }>): number {
  const style = TEXT_STYLES[kind];
  return style.before + sheet.measure(text, TEXT_WIDTH, style) + style.after;
}

function drawBlock(sheet: PdfSheet, block: Block, next: Block | undefined): void {
  if ('text' in block) {
    const style = TEXT_STYLES[block.kind];
    const height = textHeight(sheet, block);
    // A heading is never left alone at the foot of a page.
    sheet.makeRoom(
      height + (block.kind === 'heading' ? 50 + (next && 'height' in next ? next.height : 0) : 0),
    );
    sheet.write(block.text, SHEET.margin, sheet.y + style.before, TEXT_WIDTH, style);
    sheet.y += height;
    return;
  }
  if (block.kind === 'table') drawTable(sheet, block);
  else if (block.kind === 'figures') drawFigures(sheet, block);
  else drawCharts(sheet, block);
  sheet.y += SPACE_AFTER;
}

const keepsNext = (block?: Block): boolean => Boolean(block && 'keepWithNext' in block && block.keepWithNext);

/** Of the text and figures at `at` and those that are kept with them. */
function keptHeight(sheet: PdfSheet, blocks: Block[], at: number): number {
  const block = blocks[at];
  const rest = keepsNext(block) && at + 1 < blocks.length ? keptHeight(sheet, blocks, at + 1) : 0;
  if ('text' in block) return textHeight(sheet, block) + rest;
  const rows = block.kind === 'figures' ? layOutFigures(sheet, block) : [];
  return rows.reduce((sum, { rowHeight }) => sum + rowHeight, SPACE_AFTER + rest);
}

function drawBlocks(sheet: PdfSheet, blocks: Block[]): void {
  for (const [at, block] of blocks.entries()) {
    if (keepsNext(block) && !keepsNext(blocks[at - 1])) sheet.makeRoom(keptHeight(sheet, blocks, at));
    drawBlock(sheet, block, blocks[at + 1]);
  }
}

/** By a trial on a spare sheet. */
function heightOf(trial: PdfSheet, blocks: Block[]): number {
  trial.pdf.flushPages();
  trial.newPage();
  trial.unbroken(1, () => drawBlocks(trial, blocks));
  return trial.y - SHEET.margin;
}

/** A page with flexible figures is kept to one sheet: they take the room that is left, and then all of it shrinks. */
function drawPage(sheet: PdfSheet, trial: PdfSheet, blocks: Block[]): void {
  sheet.newPage();
  const flexible = blocks.find((block) => block.kind === 'figures' && block.leastHeight);
  if (flexible?.kind !== 'figures' || !flexible.leastHeight) {
    drawBlocks(sheet, blocks);
    return;
  }
  const rest =
    heightOf(
      trial,
      blocks.filter((block) => block !== flexible),
    ) + CAPTION_ROOM;
  const height = Math.max(flexible.leastHeight, Math.min(flexible.height, TEXT_HEIGHT - rest));
  const fitted = blocks.map((block) => (block === flexible ? { ...flexible, height } : block));
  const scale = Math.min(1, TEXT_HEIGHT / (rest + height));
  if (scale < LEAST_SCALE) drawBlocks(sheet, fitted);
  else sheet.unbroken(scale, () => drawBlocks(sheet, fitted));
}

export function toPdf(
  { title, author, banner, pages }: ReportDocument,
  progress?: Progress,
): Promise<Buffer> {
  const sheet = new PdfSheet({ Title: title, Author: author, Creator: 'Bandsight' });
  // One serves every page, since each sheet parses its fonts again, and holds about 2 MB of them.
  const trial = new PdfSheet({});
  for (const [page, blocks] of pages.entries()) {
    progress?.(page / pages.length);
    drawPage(sheet, trial, blocks);
  }
  const { count } = sheet.pdf.bufferedPageRange();
  for (let page = 0; page < count; page++) {
    sheet.pdf.switchToPage(page);
    for (const y of [16, SHEET.height - 30])
      sheet.write(banner, 2 * SHEET.margin, y, SHEET.width - 4 * SHEET.margin, {
        size: 8.5,
        bold: true,
        align: 'center',
      });
    sheet.write(`${page + 1} / ${count}`, SHEET.margin, SHEET.height - 29, TEXT_WIDTH, {
      ...SMALL,
      align: 'right',
    });
  }
  sheet.pdf.end();
  return buffer(sheet.pdf);
}
