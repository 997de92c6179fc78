import { type FoundPanel, findPanel, type Lens } from '#main/analysis/imagery/find-panel';
import { readBandFiles } from '#main/formats/cameras/band-file';
import { openRasterFile } from '#main/formats/raster-file';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { Response } from '#main/shared/imagery/calibration';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';
import { pathsOf } from '../source-files';
import { reading } from '../source-needs';

/** What a capture's tags and pixels say of its calibration. */
export interface Survey {
  info: RasterInfo;
  /** The camera's serial number. */
  camera: string;
  /** For each band. */
  responses: (Response | null)[];
  panel: FoundPanel | null;
  /** Above the place of take-off, where the camera knows it, m. */
  heightM: number | null;
}

export default defineTask(
  'scenes/survey',
  async (source: SourceDescription): Promise<Survey> => {
    const { info } = await openSource(source);
    const files = await readBandFiles(pathsOf(source), info.bands);
    const lenses: Lens[] = [];
    for (const [band, file] of files.entries()) {
      if (file?.response?.kind !== 'optical') continue;
      const { path, panel, response } = file;
      const lens = { name: info.bands[band].name, source: await openRasterFile(path), panel, response };
      // Green is the sharpest, and print shows best in it.
      lenses.splice(lens.name === 'green' ? 0 : lenses.length, 0, lens);
    }
    return {
      info,
      camera: files[0]?.serial ?? '',
      responses: files.map((file) => file?.response ?? null),
      panel: lenses.length ? await findPanel(lenses) : null,
      heightM: files[0]?.heightM ?? null,
    };
  },
  { lane: 'quick', memory: (source) => reading(source, 60 * MB) },
);
