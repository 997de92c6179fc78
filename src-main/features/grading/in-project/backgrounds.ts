import type { Background } from '#main/shared/grading/comparison';
import { settingName } from '#main/store/setting-names';
import type { StoredSetting } from '#main/store/settings';
import { storedSetting } from '#main/store/settings';
import { backgroundList } from '../settings';

export function storedBackgrounds(sceneId: number): StoredSetting<Background[]> {
  return storedSetting(settingName('backgrounds', sceneId), backgroundList, [], {
    label: 'a change of backgrounds',
    screen: 'grading',
    sceneId,
  });
}
