import { engine } from '../shell/api';

export const toolsApi = engine['scene-tools'][':id'];
