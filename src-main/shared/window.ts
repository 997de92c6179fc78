/** A rectangle of pixels; x and y are its top left corner. */
export interface Window {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Size {
  width: number;
  height: number;
}

export function wholeWindow({ width, height }: Size): Window {
  return { x: 0, y: 0, width, height };
}

/** The size at an overview level; each level halves the one before, rounding up. */
export function sizeAtLevel({ width, height }: Size, level: number): Size {
  return { width: Math.ceil(width / 2 ** level), height: Math.ceil(height / 2 ** level) };
}

/** The first level at which neither side exceeds `side`. */
export function levelToFit({ width, height }: Size, side: number): number {
  return Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / side)));
}

export function growWindow({ x, y, width, height }: Window, margin: number): Window {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** The common part; it has no area where the two do not meet. */
export function intersect(a: Window, b: Window): Window {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  const height = Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y);
  return { x, y, width, height };
}

export function holds({ x, y, width, height }: Window, [across, down]: [number, number]): boolean {
  return across >= x && down >= y && across < x + width && down < y + height;
}

export function areaOf({ width, height }: Size): number {
  return width * height;
}

/** Cuts a window into blocks, row by row. */
export function blocksOf(window: Window, block: Size): Window[] {
  const blocks: Window[] = [];
  for (let y = window.y; y < window.y + window.height; y += block.height) {
    for (let x = window.x; x < window.x + window.width; x += block.width) {
      blocks.push(intersect({ ...block, x, y }, window));
    }
  }
  return blocks;
}

/** The same, along a grid that starts at pixel 0, 0, as a file's tiles do. */
export function gridBlocksOf(window: Window, block: Size): Window[] {
  const x = block.width * Math.floor(window.x / block.width);
  const y = block.height * Math.floor(window.y / block.height);
  const fromGrid = { x, y, width: window.x + window.width - x, height: window.y + window.height - y };
  return areaOf(window) ? blocksOf(fromGrid, block).map((whole) => intersect(whole, window)) : [];
}

/** A window in pixels `factor` times as large, grown to whole ones. */
export function coarser({ x, y, width, height }: Window, factor: number): Window {
  const left = Math.floor(x / factor);
  const top = Math.floor(y / factor);
  return {
    x: left,
    y: top,
    width: Math.ceil((x + width) / factor) - left,
    height: Math.ceil((y + height) / factor) - top,
  };
}

export function finer({ x, y, width, height }: Window, factor: number): Window {
  return { x: x * factor, y: y * factor, width: width * factor, height: height * factor };
}

/** The window grown to whole cells of a grid. */
export function alignOutward(window: Window, cell: number): Window {
  return finer(coarser(window, cell), cell);
}
