import { useEffect, useMemo, useRef, useState } from 'react';
import { useVideo } from './state';

/** For a folder of frames, which has no clock. */
const USUAL_FRAME_MS = 40;

interface Clock {
  /** When the clip's time was 0, in ms of `performance.now`. */
  zeroAt: number;
  /** The frame that playback last asked for. On any other, the user has moved, and the clock starts again. */
  frame: number;
}

/** Whether the clip plays. It keeps to the clip's own time, and drops the frames that would come too late. */
export function usePlayback(
  seconds: (number | null)[],
  frame: number,
  isShown: boolean,
): [boolean, (playing: boolean) => void] {
  const [playing, setPlaying] = useState(false);
  const times = useMemo(
    () => seconds.map((second, at) => (second === null ? at * USUAL_FRAME_MS : 1000 * second)),
    [seconds],
  );
  const clock = useRef<Clock>(null);
  useEffect(() => {
    if (!playing) clock.current = null;
    if (!playing || !isShown) return;
    if (frame === times.length - 1) return setPlaying(false);
    if (clock.current?.frame !== frame) clock.current = { zeroAt: performance.now() - times[frame], frame };
    const { zeroAt } = clock.current;
    function advance(): void {
      const now = performance.now() - zeroAt;
      const next = Math.max(
        frame + 1,
        times.findLastIndex((time) => time <= now),
      );
      clock.current = { zeroAt, frame: next };
      useVideo.setState({ frame: next });
    }
    const timer = setTimeout(advance, zeroAt + times[frame + 1] - performance.now());
    return () => clearTimeout(timer);
  }, [playing, isShown, frame, times]);
  return [playing, setPlaying];
}
