import { EXPORT_FORMATS, EXPORT_TABLES, type ExportTable } from '@tiebreak/contracts/export-names';
import { Argument, type Command } from 'commander';
import { addFileFlags } from '../file-source';
import type { ExportFlags } from './export.command';
import type { ImportFlags } from './import.command';
import { addFilterFlags } from './report.flags';
import { share } from './flag-values';
import * as shared from './shared.flags';

export function addTransferCommands(program: Command): void {
  addFileFlags(
    program
      .command('import')
      .description('Add cases, responses or votes to an arena, all or nothing.')
      .argument('<files...>', 'cases, responses or votes; - is standard input')
      .addOption(shared.requiredArena('the arena, which is made if it is new'))
      .addOption(shared.replace())
      .addOption(shared.dryRun('check the files and say what would change; store nothing'))
      .addOption(shared.json())
      .optionsGroup('Reading files:'),
  ).action(async (files: string[], flags: ImportFlags) =>
    (await import('./import.command.js')).importFiles(files, flags),
  );

  const exporting = program
    .command('export')
    .description("Write an arena's votes, responses, cases or preference pairs to a file.")
    .addArgument(new Argument('<table>', 'what to write').choices(EXPORT_TABLES))
    .addOption(shared.requiredArena())
    .addOption(shared.run())
    .addOption(
      shared
        .out(`the file, whose extension gives the format: ${EXPORT_FORMATS.join(', ')}`)
        .makeOptionMandatory(),
    )
    .addOption(shared.includeHidden())
    .option('--pseudonyms', "replace raters' names with rater-1, rater-2 and so on")
    .addOption(shared.allRevisions())
    .addOption(shared.json());
  addFilterFlags(exporting.optionsGroup('For preferences, and --origin for every table:'))
    .option('--min-margin <share>', 'only pairs with at least this margin; two votes to one give 0.33', share)
    .option(
      '--test-share <share>',
      'add the column split, with this share of cases and groups as test',
      share,
    )
    .action(async (table: ExportTable, flags: ExportFlags) =>
      (await import('./export.command.js')).exportTable(table, flags),
    );
}

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('Write the whole store to one file, while it stays in use.')
    .addOption(shared.out().default('tiebreak-backup.jsonl.gz'))
    .addOption(shared.json())
    .action(async (flags: { out: string; json?: boolean }) =>
      (await import('./backup.command.js')).backup(flags),
    );

  program
    .command('restore')
    .description('Load a backup into an empty store of either kind.')
    .argument('<file>', 'what "tiebreak backup" wrote')
    .addOption(shared.json())
    .action(async (file: string, flags: { json?: boolean }) =>
      (await import('./backup.command.js')).restore(file, flags),
    );
}
