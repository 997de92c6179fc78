import { serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import { fingerprint } from '#main/formats/fingerprint';
import type { Work } from '#main/runtime/work';
import { forDisplay } from '#main/scenes/overviews';
import chips from '#main/scenes/tasks/chips';
import histograms from '#main/scenes/tasks/histograms';
import readInfo from '#main/scenes/tasks/info';
import read from '#main/scenes/tasks/read';
import { MB } from '#main/shared/bytes';
import type { Chips } from '#main/shared/chips';
import type { Histogram } from '#main/shared/histogram';
import { InputError } from '#main/shared/input-error';
import type { RasterLayer, SourceDescription } from '#main/shared/raster';
import { TILE_SIDE } from '#main/shared/raster';
import type { Window } from '#main/shared/window';

/** The sources that the map may read. A screen gets an id for one, and never names a file itself. */
export class Layers {
  private readonly sources = new LRUCache<string, { source: SourceDescription; shown: SourceDescription }>({
    maxSize: 32 * MB,
    // A layer may hold a whole model, which its two descriptions share.
    sizeCalculation: ({ source }) => Math.min(8 * MB, 2 * serialize(source).length),
  });

  constructor(
    private readonly work: Work,
    private readonly cacheFolder: () => string,
  ) {}

  async publish(source: SourceDescription): Promise<RasterLayer> {
    const shown = forDisplay(this.cacheFolder(), source);
    const id = fingerprint(shown);
    this.sources.set(id, { source, shown });
    return { ...(await this.work.run(readInfo, source)), id };
  }

  /** Stored values as 32-bit floats, band after band. Coarse levels may be rounded, or a draft. */
  tile(id: string, x: number, y: number, level: number, bands: number[]): Promise<Float32Array<ArrayBuffer>> {
    const window = { x: x * TILE_SIDE, y: y * TILE_SIDE, width: TILE_SIDE, height: TILE_SIDE };
    return this.work.run(read, { source: this.entryOf(id).shown, window, level, bands });
  }

  /** A value for each band; null where it is invalid. */
  async pixel(id: string, x: number, y: number): Promise<(number | null)[]> {
    const window = { x, y, width: 1, height: 1 };
    const values = await this.work.run(read, {
      source: this.entryOf(id).shown,
      window,
      level: 0,
      bands: null,
    });
    return Array.from(values, (value) => (Number.isNaN(value) ? null : value));
  }

  histograms(id: string, bands: number[]): Promise<Histogram[]> {
    return this.work.run(histograms, { source: this.entryOf(id).shown, bands });
  }

  chips(id: string, bounds: Window): Promise<Chips> {
    return this.work.run(chips, { source: this.entryOf(id).source, bounds });
  }

  private entryOf(id: string): { source: SourceDescription; shown: SourceDescription } {
    const source = this.sources.get(id);
    if (!source) throw new InputError('That layer is no longer open.');
    return source;
  }
}
