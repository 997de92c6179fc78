import { describe, expect, test } from 'vitest';
import { centreMisses } from '../support/centres';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

describe.skipIf(NO_SHARED)(onRealData('coordinate systems'), () => {
  test('each of 26 files lies where GDAL puts it', async () => {
    const misses = await centreMisses(sharedData('../cases/systems'));
    expect(misses).toHaveLength(26);
    expect(misses.filter(({ metres }) => metres === null || !(metres < 0.5))).toEqual([]);
  });
});
