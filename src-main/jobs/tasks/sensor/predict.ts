import { type ClassifierSetting, predictFold } from '#main/analysis/sensor-design/classifiers';
import type { Features, Labels } from '#main/learning/features';
import type { Split } from '#main/learning/splits';
import { defineTask } from '../../task';

interface Request {
  channels: Features;
  labels: Labels;
  split: Split;
  settings: ClassifierSetting[];
  seed: number;
}

export default defineTask(
  'sensor/predict',
  async ({ channels, labels, split, settings, seed }: Request, progress) =>
    predictFold(channels, labels, split, settings, seed, progress),
);
