import { LRUCache } from 'lru-cache';
import { fingerprint } from '#main/formats/fingerprint';
import { InputError } from '#main/model/input-error';
import type { RasterLayer, SourceDescription } from '#main/model/raster';
import type { TaskRunner } from './task';
import readInfo from './tasks/layers/info';

/** The sources that the map may read. A screen gets an id for one, and never names a file itself. */
export class Layers {
  private readonly sources = new LRUCache<string, SourceDescription>({ max: 5000 });

  constructor(private readonly runner: TaskRunner) {}

  async publish(source: SourceDescription): Promise<RasterLayer> {
    const id = fingerprint(source);
    this.sources.set(id, source);
    return { ...(await this.runner.run(readInfo, source)), id };
  }

  sourceOf(id: string): SourceDescription {
    const source = this.sources.get(id);
    if (!source) throw new InputError('That layer is no longer open.');
    return source;
  }
}
