import type { SweepEstimate, Warning } from '@tiebreak/contracts';
import { counted } from '@tiebreak/stats';
import type { LoadedConfig } from '../config/load-config';
import { printNotice } from '../terminal/output';
import type { ImportedConfig } from './import-config';
import type { RunEstimate } from './run-report';

/** Refuses a case that an application could not be sent, as the run would. It calls none. */
async function checkLocalCases({ locals }: LoadedConfig, { localWork }: ImportedConfig): Promise<Warning[]> {
  const cases = new Map(localWork?.cases.map((one) => [one.case, one]));
  const warnings: Warning[] = [];
  for (const { contestant, cases: keys } of localWork?.missing ?? []) {
    const { local } = locals.find(({ name }) => name === contestant)!;
    if (!local.checkCase) continue;
    const known = keys.flatMap((key) => cases.get(key) ?? []);
    const messages = new Set<string | undefined>();
    for (const localCase of known) messages.add(await local.checkCase(localCase));
    for (const message of messages) if (message) warnings.push({ code: 'case-not-sent-whole', message });
    if (known.length === keys.length) continue;
    const message = `The dry run left ${counted(keys.length - known.length, 'case')} of "${contestant}" unchecked, since their texts are large. A run checks them all before its first call.`;
    warnings.push({ code: 'cases-unchecked', message });
  }
  return warnings;
}

/** What a dry run reports. It prints the warnings that it adds to those of the import. */
export async function dryRunOf(
  loaded: LoadedConfig,
  imported: ImportedConfig,
  calls: SweepEstimate,
): Promise<RunEstimate> {
  const { arena, localWork, retired } = imported;
  const warnings = await checkLocalCases(loaded, imported);
  for (const { message } of warnings) printNotice(`warning: ${message}`);
  const localResponses = (localWork?.missing ?? []).reduce((sum, { responses }) => sum + responses, 0);
  return { arena, calls, localResponses, warnings: [...imported.warnings, ...warnings], retired };
}
