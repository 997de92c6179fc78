import { type ClassifierSetting, predictFold } from '#main/analysis/sensor/classifiers';
import type { ClassLabels, Features } from '#main/learning/features';
import type { Split } from '#main/learning/splits';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';

interface Request {
  channels: Features;
  labels: ClassLabels;
  split: Split;
  settings: ClassifierSetting[];
  seed: number;
}

export default defineTask(
  'sensor/predict',
  async ({ channels, labels, split, settings, seed }: Request, progress) =>
    predictFold(channels, labels, split, settings, seed, progress),
  { lane: 'long', memory: { working: 80 * MB } },
);
