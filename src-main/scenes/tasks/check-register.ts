import { hasLenses } from '#main/analysis/imagery/align-bands';
import { checkRegister } from '#main/analysis/imagery/check-register';
import { holdBands } from '#main/raster/hold-bands';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';
import { reading } from '../source-needs';

export default defineTask(
  'scenes/check-register',
  async (description: SourceDescription) => {
    const source = await openSource(description);
    return {
      info: source.info,
      checked: hasLenses(source.info) ? await checkRegister(holdBands(source)) : [],
    };
  },
  { lane: 'quick', memory: (source) => reading(source, 100 * MB) },
);
