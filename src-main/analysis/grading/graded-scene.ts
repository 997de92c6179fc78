import { channelsOf } from '#main/shared/channels';
import type { GradedChannel } from '#main/shared/grading/grade';
import type { RasterSource } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import { areaOf, type Window } from '#main/shared/window';
import { channelSource } from '../channel-source';
import { MarkedScene } from '../visibility/surroundings';
import { Ground, type ObserverBands, observerBandsOf } from './ground';
import { type FitSearch, fitSearch, SearchCheck } from './search-check';
import { SMALL_CROP } from './unmarked-objects';

/** A cube is graded on this many channels at most. */
const MOST_CHANNELS = 18;

/** A scene with its targets, as grading reads it. */
export class GradedScene {
  readonly channels: GradedChannel[];
  readonly observers: ObserverBands[];
  readonly marked: MarkedScene;
  readonly search: SearchCheck;
  readonly source: RasterSource;
  private last?: { place: string; ground: Ground };

  constructor(source: RasterSource, shapes: Pick<TargetShape, 'outline'>[], fit: FitSearch = fitSearch) {
    this.channels = channelsOf(source.info.bands, MOST_CHANNELS);
    this.observers = observerBandsOf(this.channels);
    this.marked = new MarkedScene(
      source.info,
      shapes.map(({ outline }) => outline),
    );
    this.search = new SearchCheck(source, this.marked, fit);
    this.source = channelSource(source, this.channels);
  }

  /** The last one is kept, since the targets of a capture all share it. */
  async ground(window: Window, level: number): Promise<Ground> {
    const place = JSON.stringify([window, level]);
    if (this.last?.place !== place) {
      const planes = await this.source.read(window, level, [...this.channels.keys()]);
      const occupied = this.marked.occupied(window, level);
      const isSmallCrop = areaOf(this.source.info) <= SMALL_CROP;
      this.last = { place, ground: new Ground(window, planes, this.observers, occupied, isSmallCrop) };
    }
    return this.last.ground;
  }
}
