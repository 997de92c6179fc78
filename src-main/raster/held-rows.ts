import { copyOverlap, cropPlane } from '#main/formats/planes';
import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';
import { areaOf, gridBlocksOf, intersect, sizeAtLevel, type Window, wholeWindow } from '#main/shared/window';

/** The most that is held. A window of more is read from the source each time. */
export const HELD_SAMPLES: number = 2 ** 25;
const READ_SAMPLES = 2 ** 22;
const MOST_TILE_ROWS = 512;

/** Whole rows of tiles are held. They can be larger than the cache, so one that was read in part would be decoded again. */
function tileRowsOf({ chunk }: RasterInfo, level: number): number {
  return Math.ceil(Math.min(MOST_TILE_ROWS, chunk?.height ?? 1) / 2 ** level);
}

/** The widest window of some height that can be held, px of the level. */
export function widestHeld(info: RasterInfo, level: number, height: number): number {
  return HELD_SAMPLES / info.bands.length / (height + tileRowsOf(info, level));
}

/** A source that holds one window of one overview, for work that moves down a scene and reads each part many times. */
export class HeldRows implements RasterSource {
  readonly info: RasterInfo;
  private window: Window = { x: 0, y: 0, width: 0, height: 0 };
  private planes: Plane[] = [];

  constructor(
    private readonly source: RasterSource,
    private readonly level: number,
  ) {
    this.info = source.info;
  }

  private within(window: Window): Window {
    return intersect(window, wholeWindow(sizeAtLevel(this.info, this.level)));
  }

  holds(window: Window): boolean {
    return areaOf(intersect(window, this.window)) === areaOf(this.within(window));
  }

  /** Rows that it already has are not read again. */
  async hold(wanted: Window): Promise<void> {
    const bands = [...this.info.bands.keys()];
    const tileRows = tileRowsOf(this.info, this.level);
    const bottom = tileRows * Math.ceil((wanted.y + wanted.height) / tileRows);
    const window = [{ ...wanted, height: bottom - wanted.y }, wanted]
      .map((one) => this.within(one))
      .find((one) => areaOf(one) * bands.length <= HELD_SAMPLES);
    if (this.holds(wanted) || !window) return;
    const kept = this.holds({ ...window, height: 1 }) ? intersect(window, this.window).height : 0;
    for (const band of bands) {
      const old = this.planes[band];
      const isReused = old?.buffer.byteLength >= 4 * areaOf(window) && window.width === this.window.width;
      const start = (window.y - this.window.y) * window.width;
      if (isReused && kept) old.copyWithin(0, start, start + kept * window.width);
      if (!isReused)
        this.planes[band] = kept ? cropPlane(old, this.window, window) : new Float32Array(areaOf(window));
      this.planes[band] = new Float32Array(this.planes[band].buffer, 0, areaOf(window));
    }
    this.window = window;
    const fresh = { ...window, y: window.y + kept, height: window.height - kept };
    const rows = Math.ceil(READ_SAMPLES / bands.length / window.width);
    const height = rows < tileRows ? rows : tileRows * Math.floor(rows / tileRows);
    for (const part of gridBlocksOf(fresh, { width: this.info.width, height }))
      for (const [band, plane] of (await this.source.read(part, this.level, bands)).entries())
        copyOverlap(plane, part, this.planes[band], window);
  }

  async read(window: Window, level: number, bands: number[]): Promise<Plane[]> {
    return level === this.level && this.holds(window)
      ? bands.map((band) => cropPlane(this.planes[band], this.window, window))
      : this.source.read(window, level, bands);
  }
}
