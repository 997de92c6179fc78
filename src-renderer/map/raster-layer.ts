import type { Layer } from '@deck.gl/core';
import { TileLayer } from '@deck.gl/geo-layers';
import { BitmapLayer } from '@deck.gl/layers';
import { notifications } from '@mantine/notifications';
import { paint, type RasterStyle } from '#main/shared/paint';
import { type RasterLayer, TILE_SIDE } from '#main/shared/raster';
import { intersect, levelToFit, sizeAtLevel, wholeWindow } from '#main/shared/window';
import { fetchTile } from './layer-data';

interface PaintedTile {
  image: ImageData;
  /** Left, bottom, right and top, in the scene's pixels. */
  bounds: [number, number, number, number];
}

async function paintTile(
  layer: RasterLayer,
  style: RasterStyle,
  level: number,
  column: number,
  row: number,
): Promise<PaintedTile | null> {
  const tile = { x: column * TILE_SIDE, y: row * TILE_SIDE, width: TILE_SIDE, height: TILE_SIDE };
  const { x, y, width, height } = intersect(tile, wholeWindow(sizeAtLevel(layer, level)));
  // A layer that has been moved or turned is asked for tiles past its edges.
  if (width * height === 0) return null;
  const planes = await fetchTile(layer, style.bands, level, column, row);
  const scale = 2 ** level;
  return {
    image: new ImageData(paint(planes, style), width, height),
    bounds: [x * scale, (y + height) * scale, (x + width) * scale, y * scale],
  };
}

/** Draws a layer in tiles. A new style or band replaces each tile once it is ready, with no flash between. */
export function rasterLayer(
  id: string,
  layer: RasterLayer,
  style: RasterStyle,
  props: { opacity?: number } = {},
): Layer {
  return new TileLayer<PaintedTile | null>({
    id: `${id} ${layer.width}x${layer.height}`,
    ...props,
    // deck.gl applies a gamma to opacity, which this undoes.
    opacity: (props.opacity ?? 1) ** 2.2,
    tileSize: TILE_SIDE,
    extent: [0, 0, layer.width, layer.height],
    minZoom: -levelToFit(layer, TILE_SIDE),
    maxZoom: 0,
    maxCacheSize: 48,
    maxRequests: 4,
    getTileData: ({ index }) => paintTile(layer, style, Math.abs(index.z), index.x, index.y),
    updateTriggers: { getTileData: [layer.id, JSON.stringify(style)] },
    onTileError: ({ message }: Error) => notifications.show({ id: 'tile', color: 'red', message }),
    renderSubLayers: ({ data, ...tile }: { id: string; data: PaintedTile | null }) =>
      data &&
      new BitmapLayer(tile, { ...data, textureParameters: { magFilter: 'nearest', minFilter: 'linear' } }),
  });
}
