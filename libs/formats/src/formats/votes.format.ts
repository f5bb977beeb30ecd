import type { Format } from './format';
import { voteTableReader } from './vote-table';

export const votesFormat: Format = {
  name: 'votes',
  title: 'votes',
  needs: ['model_a', 'model_b', 'winner'],
  async reader(columns, file) {
    if (!columns.has('gate_evidence')) return voteTableReader(columns, file);
    // Its schema needs zod, which takes a while to load.
    const evidenceOf = columns.optional('gate_evidence', (await import('./case-evidence.js')).caseEvidence);
    const assumed = new Set(file.assumptions);
    const read = voteTableReader(columns, file, { evidenceOf });
    // In an export, a row without a voter may be no vote at all, so nothing is assumed of it.
    for (const assumption of file.assumptions)
      if (!assumed.has(assumption)) file.assumptions.delete(assumption);
    return read;
  },
};
