import { LRUCache } from 'lru-cache';
import { fingerprint } from '#main/formats/fingerprint';
import type { TaskRunner } from '#main/runtime/task';
import { forDisplay } from '#main/scenes/overviews';
import readInfo from '#main/scenes/tasks/info';
import { InputError } from '#main/shared/input-error';
import type { RasterLayer, SourceDescription } from '#main/shared/raster';

/** The sources that the map may read. A screen gets an id for one, and never names a file itself. */
export class Layers {
  private readonly sources = new LRUCache<string, { source: SourceDescription; shown: SourceDescription }>({
    max: 5000,
  });

  constructor(
    private readonly runner: TaskRunner,
    private readonly cacheFolder: () => string,
  ) {}

  async publish(source: SourceDescription): Promise<RasterLayer> {
    const shown = forDisplay(this.cacheFolder(), source);
    const id = fingerprint(shown);
    this.sources.set(id, { source, shown });
    return { ...(await this.runner.run(readInfo, source)), id };
  }

  sourceOf(id: string): SourceDescription {
    return this.entryOf(id).source;
  }

  /** For tiles and stretches only: its coarse levels may be rounded, or a draft. */
  shownSourceOf(id: string): SourceDescription {
    return this.entryOf(id).shown;
  }

  private entryOf(id: string): { source: SourceDescription; shown: SourceDescription } {
    const source = this.sources.get(id);
    if (!source) throw new InputError('That layer is no longer open.');
    return source;
  }
}
