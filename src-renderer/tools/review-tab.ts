import { lazy } from 'react';
import type { ReviewTab } from '../review/tabs';

const tab: ReviewTab = { label: 'Tools', order: 90, Panel: lazy(() => import('./tools-panel')) };

export default tab;
