import { Box, Button, Checkbox, ColorSwatch, Group, Slider, Text, UnstyledButton } from '@mantine/core';
import {
  IconChevronLeft,
  IconChevronRight,
  IconPlayerPause,
  IconPlayerPlay,
  IconPlayerTrackNext,
  IconPlayerTrackPrev,
} from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo, useState } from 'react';
import type { ClipDetections } from '#main/shared/video/video';
import { MapView } from '../map/map-view';
import { PIXELS } from '../shell/api';
import { IconButton, Warnings } from '../shell/layout';
import { useShortcuts } from '../shell/shortcuts';
import { belowBox, frameLayer, MASK_COLOUR, trackColour, trackLayers } from './frame-layers';
import { api, type OpenClip, settingsAt, useDetectForm, useVideo } from './state';
import { usePlayback } from './use-playback';

const LANES = 4;
const LANE_PX = 12;

function Timeline({
  found: { frames, tracks },
  frame,
}: {
  found: ClipDetections;
  frame: number;
}): ReactElement {
  const [dragged, setDragged] = useState<number | null>(null);
  const share = (count: number): string => `${(100 * count) / (frames - 1)}%`;
  return (
    <Box px="md" py="xs" role="group" aria-label="Timeline">
      <Box pos="relative" mx={8} h={LANE_PX * Math.min(LANES, tracks.length)}>
        {tracks.map(({ track, first, last }) => (
          <UnstyledButton
            key={track}
            title={`Track ${track}, frames ${first} to ${last}`}
            pos="absolute"
            top={LANE_PX * ((track - 1) % LANES)}
            left={share(first)}
            w={share(last - first)}
            miw={4}
            h={LANE_PX - 4}
            bg={trackColour(track)}
            bdrs={4}
            onClick={() => useVideo.setState({ frame: first })}
          />
        ))}
      </Box>
      <Slider
        thumbLabel="Frame"
        max={frames - 1}
        value={dragged ?? frame}
        onChange={setDragged}
        onChangeEnd={(next) => {
          useVideo.setState({ frame: next });
          setDragged(null);
        }}
      />
    </Box>
  );
}

export function Player({ clip, relink }: { clip: OpenClip; relink(): void }): ReactElement {
  const { param, stamp, detections: found } = clip;
  const { showMask, ...state } = useVideo();
  const frame = Math.min(state.frame, found.frames - 1);
  const settings = useDetectForm(clip).settings.settings ?? settingsAt(found, frame);
  const { data, error } = useQuery({
    queryKey: [PIXELS, 'video', param, stamp, frame, settings.method, settings.parameters],
    queryFn: async () => {
      const response = await api[':id'].frame.$post({ param, json: { frame, settings } });
      return { frame, picture: new Uint8Array(await response.arrayBuffer()) };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  // The counter and the boxes follow the picture on screen, never the one that is on its way.
  const shown = data?.frame ?? frame;
  const [playing, setPlaying] = usePlayback(found.seconds, frame, shown === frame);
  const threshold = showMask ? settings.threshold : 255;
  const layers = useMemo(
    () => (data ? [frameLayer(data.picture, found, threshold), ...trackLayers(found, data.frame)] : []),
    [data, found, threshold],
  );
  const goTo = (next: number = frame): void =>
    useVideo.setState({ frame: Math.max(0, Math.min(found.frames - 1, next)) });
  function togglePlaying(): void {
    if (!playing && frame === found.frames - 1) goTo(0);
    setPlaying(!playing);
  }
  const starts = found.tracks.map(({ first }) => first);
  const controls = [
    {
      keys: '[',
      label: 'Previous track',
      icon: IconPlayerTrackPrev,
      run: () => goTo(starts.findLast((at) => at < frame)),
    },
    { keys: 'ArrowLeft', label: 'Previous frame', icon: IconChevronLeft, run: () => goTo(frame - 1) },
    {
      keys: 'space',
      label: playing ? 'Pause' : 'Play',
      icon: playing ? IconPlayerPause : IconPlayerPlay,
      run: togglePlaying,
    },
    { keys: 'ArrowRight', label: 'Next frame', icon: IconChevronRight, run: () => goTo(frame + 1) },
    {
      keys: ']',
      label: 'Next track',
      icon: IconPlayerTrackNext,
      run: () => goTo(starts.find((at) => at > frame)),
    },
  ];
  const toggleMask = (): void => useVideo.setState({ showMask: !showMask });
  useShortcuts([
    ...controls.map(({ icon: _, ...shortcut }) => shortcut),
    { keys: 'M', label: 'Show or hide the mask', run: toggleMask },
  ]);
  const labels = found.detections
    .filter((detection) => data && detection.frame === shown)
    .map((detection) => ({
      key: detection.track,
      at: belowBox(detection),
      content: `Track ${detection.track}`,
    }));
  const seconds = found.seconds[shown];
  return (
    <>
      <div className="bar toolbar">
        {controls.map(({ keys, label, icon, run }) => (
          <IconButton key={keys} label={label} icon={icon} onClick={run} repeats={keys !== 'space'} />
        ))}
        <Text flex={1} style={{ fontVariantNumeric: 'tabular-nums' }}>
          Frame {shown} of 0–{found.frames - 1}
          {typeof seconds === 'number' && ` · ${seconds.toFixed(3)} s`}
        </Text>
        <Group gap={6} wrap="nowrap">
          <Checkbox label={`${settings.method} mask`} checked={showMask} onChange={toggleMask} />
          <ColorSwatch color={MASK_COLOUR} size={12} />
        </Group>
      </div>
      <Warnings warnings={error ? [error.message] : found.warnings} />
      {error && (
        <Button variant="default" m="xs" style={{ alignSelf: 'start' }} onClick={relink}>
          Find its file…
        </Button>
      )}
      <MapView subject={`clip ${param.id}`} scene={{ ...found, gsd: null }} panes={[{ layers, labels }]} />
      <Timeline found={found} frame={frame} />
    </>
  );
}
