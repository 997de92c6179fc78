import type { ReviewTab } from '../review/tabs';
import { RecommendPanel } from './recommend-panel';

const tab: ReviewTab = { label: 'Predict', order: 60, Panel: RecommendPanel };

export default tab;
