import { useInterval } from '@mantine/hooks';
import { useEffect, useState } from 'react';

const FLICKER_MS = 600;

/** Whether it is the second picture's turn. */
export function useFlicker(isOn: boolean): boolean {
  const [isOther, setIsOther] = useState(false);
  const { start, stop } = useInterval(() => setIsOther((was) => !was), FLICKER_MS);
  useEffect(() => {
    if (isOn) start();
    return stop;
  }, [isOn, start, stop]);
  return isOn && isOther;
}
