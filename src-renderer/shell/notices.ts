import { notifications } from '@mantine/notifications';
import { useEffect } from 'react';

/** Shows a notice for as long as `message` is there, unless the user closes it. */
export function useStandingNotice(title: string, message: string | null | undefined): void {
  useEffect(() => {
    if (!message) return;
    const id = notifications.show({ title, message, color: 'red', autoClose: false });
    return () => void notifications.hide(id);
  }, [title, message]);
}

/** Of something that was done, but perhaps not as the user meant. */
export function showWarning(message: string): void {
  notifications.show({ color: 'yellow', message, autoClose: 12_000 });
}
