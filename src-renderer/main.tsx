import '@fontsource-variable/inter/index.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './shell/shell.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './shell/api';
import { App } from './shell/app';
import { contrastVariables, theme } from './shell/theme';

createRoot(document.getElementById('root') as HTMLElement).render(
  <MantineProvider theme={theme} cssVariablesResolver={contrastVariables} defaultColorScheme="dark">
    <QueryClientProvider client={queryClient}>
      <Notifications position="bottom-center" limit={3} />
      <App />
    </QueryClientProvider>
  </MantineProvider>,
);
