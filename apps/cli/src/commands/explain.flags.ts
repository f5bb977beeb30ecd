import type { Command } from 'commander';
import type { ExplainFlags } from './explain.command';
import { addCountingFlags, addSourceCommand } from './report.flags';
import * as shared from './shared.flags';

export function addExplainCommand(program: Command): void {
  addCountingFlags(
    addSourceCommand(program, 'explain', 'Show what the cases that a version lost have in common.'),
  )
    .addOption(shared.baseline().makeOptionMandatory().helpGroup('Options:'))
    .addOption(shared.candidate().makeOptionMandatory().helpGroup('Options:'))
    .optionsGroup('Reasons, from a model:')
    .addOption(shared.withModel("have this judge's model group the justifications on the lost cases"))
    .addOption(shared.config('take that judge from this config; needed with files'))
    .addOption(shared.dryRun())
    .addOption(shared.maxCalls())
    .addOption(shared.maxCost())
    .optionsGroup('Options:')
    .addOption(shared.markdown())
    .action(async (files: string[], flags: ExplainFlags) =>
      (await import('./explain.command.js')).explain(files, flags),
    );
}
