import '@fontsource-variable/inter/index.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import '@mantine/spotlight/styles.css';
import './shell/shell.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './shell/api';
import { App } from './shell/app';
import { ignoreSecondClicks } from './shell/double-click';
import { contrastVariables, theme } from './shell/theme';

ignoreSecondClicks();
createRoot(document.getElementById('root') as HTMLElement).render(
  <MantineProvider theme={theme} cssVariablesResolver={contrastVariables} defaultColorScheme="dark">
    <QueryClientProvider client={queryClient}>
      {/* Narrow and to one side, so that they cover no button of a dialog. */}
      <Notifications className="notices" position="bottom-left" limit={3} containerWidth={290} />
      <App />
    </QueryClientProvider>
  </MantineProvider>,
);
