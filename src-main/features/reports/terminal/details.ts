import type { Command } from 'commander';
import { checkedBy } from '#main/terminal/checked-options';
import { reportSettings } from '../settings';

/** What every report carries, whatever it is of. */
export function addDetailOptions(command: Command): Command {
  const { author, banner } = reportSettings.shape;
  return command
    .option('--author <text>', 'the report’s author', checkedBy(author), '')
    .option('--banner <text>', 'the handling marking on every page', checkedBy(banner), '');
}
