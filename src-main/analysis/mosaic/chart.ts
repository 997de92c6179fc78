import type { Chart } from '#main/shared/flights/flight-map';
import { positionGridOf } from '#main/shared/position-grid';
import type { RasterInfo } from '#main/shared/raster';
import { gapsIn } from './gaps';
import { footprintOf, type Grid, gridAround, placeOf } from './layout';

/** Where some placed captures lie, and the grid that holds them. */
export function chartOf(captures: RasterInfo[]): { chart: Chart; grid: Grid } {
  const grid = gridAround(captures);
  const onGrid = placeOf(grid);
  const footprints = captures.map((info) => footprintOf(info, grid, onGrid));
  const chart: Chart = {
    width: grid.width,
    height: grid.height,
    gsd: grid.gsd,
    isScaleGuessed: captures.every(({ placement }) => placement?.isHeightGuessed),
    positions: positionGridOf(onGrid, grid),
    captures: captures.flatMap(({ placement }, at) =>
      placement
        ? {
            by: placement.by,
            errorM: placement.errorM,
            edge: footprints[at].edge,
            nadir: footprints[at].nadir,
          }
        : [],
    ),
    gaps: gapsIn(footprints, grid),
  };
  return { chart, grid };
}
