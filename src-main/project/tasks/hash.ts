import { sampleHash, wholeHash } from '#main/formats/content';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import { userMessage } from '#main/shared/input-error';

/** The sample's or the whole hash of each input; null for one that cannot be read. */
export default defineTask(
  'project/hash',
  async ({ inputs, isWhole }: { inputs: string[][]; isWhole: boolean }, progress) => {
    const hashes: (string | null)[] = [];
    for (const parts of inputs) {
      const report = (): void => progress(hashes.length / inputs.length);
      const hash = await (isWhole ? wholeHash(parts, report) : sampleHash(parts)).catch((error: unknown) => {
        if (userMessage(error) === null) throw error;
        return null;
      });
      hashes.push(hash);
    }
    return hashes;
  },
  { lane: ({ isWhole }) => (isWhole ? 'long' : 'quick'), memory: { working: 16 * MB } },
);
