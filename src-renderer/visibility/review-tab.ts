import { BandsPanel } from './bands-panel';
import type { ReviewTab } from './tabs';

const tab: ReviewTab = { label: 'Bands', order: 0, Panel: BandsPanel };

export default tab;
