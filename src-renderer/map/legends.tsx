import { Box, Group } from '@mantine/core';
import type { ReactElement } from 'react';
import type { ValueRange } from '#main/shared/band';
import { type RampName, rampStops } from '#main/shared/colour-ramps';
import { roundLength } from '#main/shared/scale';
import { significant } from '#main/shared/wording';

export function RampLegend({
  title,
  ramp,
  range,
  clipped,
}: {
  title: string;
  ramp: RampName;
  range: ValueRange;
  /** The ends whose colour also stands for the values beyond them. */
  clipped: 'neither' | 'high' | 'both';
}): ReactElement {
  return (
    <figure className="map-note" style={{ margin: 0, minWidth: 150 }}>
      <figcaption>{title}</figcaption>
      <Box h={8} my={2} style={{ background: `linear-gradient(to right, ${rampStops(ramp).join()})` }} />
      <Group justify="space-between">
        <span>
          {significant(range[0])}
          {clipped === 'both' && ' or less'}
        </span>
        <span>
          {significant(range[1])}
          {clipped !== 'neither' && ' or more'}
        </span>
      </Group>
    </figure>
  );
}

export function SwatchLegend({
  title,
  entries,
}: {
  title: string;
  entries: { label: string; colour: string }[];
}): ReactElement {
  return (
    <figure className="map-note" style={{ margin: 0, minWidth: 150 }}>
      <figcaption>{title}</figcaption>
      <Box display="grid" style={{ gridTemplateColumns: 'auto auto', columnGap: 10 }}>
        {entries.map(({ label, colour }) => (
          <Group key={label} gap={5} wrap="nowrap">
            <Box w={10} h={10} bg={colour} flex="none" />
            {label}
          </Group>
        ))}
      </Box>
    </figure>
  );
}

const LONGEST_BAR = 130;

/** A round length: in metres where the ground sample distance is known, and otherwise in pixels. */
export function ScaleBar({ zoom, gsd }: { zoom: number; gsd: number | null }): ReactElement {
  const { pixels, label } = roundLength(LONGEST_BAR / 2 ** zoom, gsd);
  return (
    <div className="map-note" role="img" aria-label={`Scale bar: ${label}`}>
      {label}
      <Box h={5} mb={2} style={{ width: pixels * 2 ** zoom, border: '1.5px solid #fff', borderTop: 0 }} />
    </div>
  );
}
