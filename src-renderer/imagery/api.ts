import type sceneToolRoutes from '#main/features/imagery/routes/scene-tools';
import { apiFor } from '../shell/api';

export const toolsApi = apiFor<typeof sceneToolRoutes>('scene-tools')[':id'];
