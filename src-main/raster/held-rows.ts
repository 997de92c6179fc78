import { copyOverlap, cropPlane } from '#main/formats/planes';
import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';
import { areaOf, blocksOf, intersect, sizeAtLevel, type Window, wholeWindow } from '#main/shared/window';

/** The most that is held. A window of more is read from the source each time. */
export const HELD_SAMPLES: number = 2 ** 25;
const READ_SAMPLES = 2 ** 22;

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
    const window = this.within(wanted);
    const bands = [...this.info.bands.keys()];
    if (this.holds(window) || areaOf(window) * bands.length > HELD_SAMPLES) return;
    const kept = this.holds({ ...window, height: 1 }) ? intersect(window, this.window).height : 0;
    for (const band of bands) {
      const old = this.planes[band];
      const isReused = old?.length >= areaOf(window) && window.width === this.window.width;
      const start = (window.y - this.window.y) * window.width;
      if (isReused && kept) old.copyWithin(0, start, start + kept * window.width);
      if (!isReused)
        this.planes[band] = kept ? cropPlane(old, this.window, window) : new Float32Array(areaOf(window));
      this.planes[band] = this.planes[band].subarray(0, areaOf(window));
    }
    this.window = window;
    const fresh = { ...window, y: window.y + kept, height: window.height - kept };
    const height = Math.ceil(READ_SAMPLES / bands.length / window.width);
    for (const part of blocksOf(fresh, { width: window.width, height }))
      for (const [band, plane] of (await this.source.read(part, this.level, bands)).entries())
        copyOverlap(plane, part, this.planes[band], window);
  }

  async read(window: Window, level: number, bands: number[]): Promise<Plane[]> {
    return level === this.level && this.holds(window)
      ? bands.map((band) => cropPlane(this.planes[band], this.window, window))
      : this.source.read(window, level, bands);
  }
}
