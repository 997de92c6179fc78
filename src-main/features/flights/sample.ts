import { join } from 'node:path';
import type { SamplePart } from '#main/project/sample';
import { SAMPLE_CARD } from '#main/sample/card-plan';
import { SAMPLE_CARD_FOLDER } from '#main/shared/flights/flight';
import { writeCard } from './write-card';

const card: SamplePart = {
  order: 9,
  async create(folder, project, work) {
    // In the app the Flights screen offers it, so that the analyst sees it arrive, and the first start stays quick.
    if (!project) await writeCard(join(folder, SAMPLE_CARD_FOLDER), SAMPLE_CARD, work);
  },
};

export default card;
