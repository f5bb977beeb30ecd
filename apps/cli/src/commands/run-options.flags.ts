import type { Command } from 'commander';
import { repeated } from '../repeated-flag';
import * as shared from './shared.flags';

/** What `run` and `gate --config` share. */
export function addRunOptions(command: Command): Command {
  return command
    .addOption(shared.branch('keep the run out of the arena (default: the branch of a pull request)'))
    .addOption(shared.noBranch())
    .addOption(shared.maxCalls())
    .addOption(shared.maxCost())
    .addOption(shared.noWait())
    .option('--regenerate <name>', "make this command's responses anew (repeatable)", repeated)
    .addOption(shared.replace())
    .option('--prune', 'retire the cases, contestants and judges that the config does not name')
    .addOption(shared.keepHumanVotes());
}
