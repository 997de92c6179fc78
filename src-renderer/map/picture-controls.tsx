import { ActionIcon, Button, Group, Popover, RangeSlider, Select, Stack, Text } from '@mantine/core';
import { IconAdjustments } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { type Band, physicalValue, unitSymbol, type ValueRange } from '#main/shared/band';
import { labelOfBand } from '#main/shared/band-names';
import { RAMPS, type RampName } from '#main/shared/colour-ramps';
import type { Histogram } from '#main/shared/histogram';
import type { RasterLayer } from '#main/shared/raster';
import { significant } from '#main/shared/wording';
import {
  CUSTOM,
  type ShownPicture,
  showPicture,
  stretchKey,
  useDisplay,
  usePictures,
  useStyles,
} from './display';
import { histogramsQuery } from './layer-data';

const INSIDE_POPOVER = { withinPortal: false };
const CHANNELS = ['Red', 'Green', 'Blue'];

interface PictureSelectProps {
  label: string;
  pictures: ShownPicture[];
  value: ShownPicture;
  onChange(key: string): void;
}

export function PictureSelect({ label, pictures, value, onChange }: PictureSelectProps): ReactElement {
  const data = pictures.map((picture) => ({ value: picture.key, label: picture.label }));
  return (
    <Select
      aria-label={label}
      w={132}
      miw={84}
      data={data}
      value={value.key}
      comboboxProps={{ width: 180, position: 'bottom-start' }}
      onChange={(key) => key && onChange(key)}
    />
  );
}

interface StretchProps {
  band: Band;
  histogram: Histogram;
  stretch: ValueRange;
  onChange(stretch: ValueRange): void;
}

function Stretch({ band, histogram: { extent, counts }, stretch, onChange }: StretchProps): ReactElement {
  const [min, max] = extent;
  const tallest = Math.max(1, ...counts);
  const steps = counts.map((count, bin) => `V${1 - Math.sqrt(count / tallest)}H${bin + 1}`).join('');
  const shown = (stored: number): string => significant(physicalValue(band, stored), 4);
  const step = (max - min) / 500;
  return (
    <div>
      <Group justify="space-between">
        <Text size="xs" fw={550}>
          {labelOfBand(band)}
        </Text>
        <Text size="xs" c="dimmed">
          {shown(stretch[0])} to {shown(stretch[1])} {unitSymbol(band)}
        </Text>
      </Group>
      <svg
        viewBox={`0 0 ${counts.length} 1`}
        preserveAspectRatio="none"
        style={{ display: 'block', height: 44, width: 'calc(100% - 12px)', margin: '2px 6px' }}
      >
        <title>Histogram</title>
        <path d={`M0 1${steps}V1Z`} fill="var(--mantine-color-dimmed)" />
      </svg>
      <RangeSlider
        size="sm"
        min={min}
        max={max}
        step={step}
        minRange={step}
        precision={12}
        label={null}
        value={stretch}
        onChange={onChange}
        thumbFromLabel="Darkest value"
        thumbToLabel="Brightest value"
      />
    </div>
  );
}

function Adjustments({ layer }: { layer: RasterLayer }): ReactElement {
  const { pictures, picture } = usePictures(layer);
  const { ramp, stretches } = useDisplay();
  const [style] = useStyles(layer, [picture]);
  const { data: histograms } = useQuery(histogramsQuery(layer, picture.bands));
  const names = picture.bands.map((band) => layer.bands[band].name);
  const choices = pictures
    .filter(({ bands }) => bands.length === 1)
    .map(({ bands, label }) => ({ value: layer.bands[bands[0]].name, label }));
  return (
    <Stack gap="xs">
      {picture.key === CUSTOM && (
        <Group grow gap={6}>
          {CHANNELS.map((channel, at) => (
            <Select
              key={channel}
              label={channel}
              data={choices}
              value={names[at]}
              comboboxProps={INSIDE_POPOVER}
              onChange={(name) => name && useDisplay.setState({ custom: names.with(at, name) })}
            />
          ))}
        </Group>
      )}
      {style &&
        histograms?.map((histogram, at) => (
          <Stretch
            key={CHANNELS[at]}
            band={layer.bands[picture.bands[at]]}
            histogram={histogram}
            stretch={style.stretches[at] as ValueRange}
            onChange={(stretch) =>
              useDisplay.setState({
                stretches: { ...stretches, [stretchKey(layer, picture.bands[at])]: stretch },
              })
            }
          />
        ))}
      {picture.bands.length === 1 && (
        <Select
          label="Colour ramp"
          data={Object.keys(RAMPS)}
          value={ramp}
          comboboxProps={INSIDE_POPOVER}
          onChange={(name) => useDisplay.setState({ ramp: name as RampName })}
        />
      )}
      <Button variant="default" onClick={() => useDisplay.setState({ stretches: {} })}>
        Automatic stretch
      </Button>
    </Stack>
  );
}

/** Chooses what the map shows of a scene, and how it is stretched and coloured. */
export function PictureControls({ layer }: { layer: RasterLayer }): ReactElement {
  const { pictures, picture } = usePictures(layer);
  return (
    <>
      <PictureSelect label="Picture" pictures={pictures} value={picture} onChange={showPicture} />
      <Popover width={320} position="bottom-start" shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <ActionIcon
            size={30}
            variant="default"
            aria-label="Stretch and colours"
            title="Stretch and colours"
          >
            <IconAdjustments size={16} />
          </ActionIcon>
        </Popover.Target>
        <Popover.Dropdown>
          <Adjustments layer={layer} />
        </Popover.Dropdown>
      </Popover>
    </>
  );
}
