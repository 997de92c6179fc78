import type { Plane, RasterSource } from '#main/shared/raster';
import type { Window } from '#main/shared/window';

/** Every band of one window of a source, at full resolution. */
export interface Excerpt {
  window: Window;
  planes: Plane[];
}

const keyOf = ({ x, y, width, height }: Window): string => `${x} ${y} ${width} ${height}`;

/** A source of which just these windows have been read already. */
export function withExcerpts(source: RasterSource, excerpts: Excerpt[]): RasterSource {
  const held = new Map(excerpts.map(({ window, planes }) => [keyOf(window), planes]));
  return {
    info: source.info,
    async read(window, level, bands) {
      const planes = level === 0 && held.get(keyOf(window));
      return planes ? bands.map((band) => planes[band].slice()) : source.read(window, level, bands);
    },
  };
}
