import { type CSSVariablesResolver, createTheme, type MantineThemeOverride } from '@mantine/core';

const compact = { defaultProps: { size: 'xs' } };
const COMPACT_CONTROLS =
  'Autocomplete Button Checkbox ColorInput MultiSelect NativeSelect Radio SegmentedControl Switch TagsInput Textarea TextInput';

export const theme: MantineThemeOverride = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  primaryColor: 'blue',
  primaryShade: 8,
  defaultRadius: 'sm',
  respectReducedMotion: true,
  colors: {
    dark: [
      '#dde2ea',
      '#c0c7d2',
      '#a0a9b8',
      '#7d8797',
      '#39414e',
      '#2d343f',
      '#232932',
      '#1a1f26',
      '#14171c',
      '#0e1014',
    ],
  },
  components: {
    ...Object.fromEntries(COMPACT_CONTROLS.split(' ').map((name) => [name, compact])),
    Select: { defaultProps: { size: 'xs', allowDeselect: false, maxDropdownHeight: 420 } },
    Slider: { defaultProps: { size: 'sm' } },
    Text: { defaultProps: { size: 'sm' } },
    Table: { defaultProps: { fz: 'xs', verticalSpacing: 4, horizontalSpacing: 6, tabularNums: true } },
    Tooltip: { defaultProps: { openDelay: 400, fz: 'xs', multiline: true, maw: 300 } },
    Modal: {
      defaultProps: { centered: true, closeButtonProps: { 'aria-label': 'Close' } },
      styles: { title: { fontWeight: 600 } },
    },
    Notification: { defaultProps: { closeButtonProps: { 'aria-label': 'Dismiss' } } },
  },
});

/** Mantine's dimmed and placeholder greys, and its red, fall short of WCAG AA. */
export const contrastVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-error': '#c92a2a',
    '--mantine-color-dimmed': '#586170',
    '--mantine-color-placeholder': '#697282',
  },
  dark: { '--mantine-color-error': '#ff8787', '--mantine-color-placeholder': '#98a1b0' },
});
