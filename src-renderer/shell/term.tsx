import { Tooltip } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';

const MEANINGS = {
  TVI: 'The Target Visibility Index: how far a target’s values lie from its background’s in one band, from 0 (hidden) to 1.',
  'Plain ground':
    'What the same shape scores where nothing is marked: nine places in ten score less. A band exposes a target only where its TVI is above this.',
  Kappa: 'Agreement with the reference beyond chance, from 0 (no better than guessing) to 1.',
  'Overall accuracy': 'The share of the tested pixels that were given the right class.',
  MGRS: 'The Military Grid Reference System. A reference of ten digits names a square metre.',
  'Top-1': 'How often the band that is recommended first is the one with the highest TVI.',
  Delivered: 'The recommended band’s TVI, as a share of the best band’s.',
  Equidistant: 'Channels spread evenly over the spectrum, which a design should beat.',
  Balanced: 'The mean of each class’s own accuracy, so that a large class counts no more than a small one.',
  Fitness: 'Precision, recall, specificity and F1 of the mask, added up. A faultless mask has 4.',
} as const;

/** A word of the trade, with its meaning one hover away. */
export function Term({
  name,
  children = name,
}: {
  name: keyof typeof MEANINGS;
  children?: ReactNode;
}): ReactElement {
  return (
    <Tooltip label={MEANINGS[name]} openDelay={0}>
      <span className="term">{children}</span>
    </Tooltip>
  );
}
