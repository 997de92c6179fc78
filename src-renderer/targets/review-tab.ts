import type { ReviewTab } from '../visibility/tabs';
import { MarkPanel } from './mark-panel';

const tab: ReviewTab = { label: 'Mark', order: 1, Panel: MarkPanel };

export default tab;
