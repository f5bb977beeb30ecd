import type { Format } from './format';
import { voteTableReader } from './vote-table';

export const votesFormat: Format = {
  name: 'votes',
  title: 'votes',
  needs: ['model_a', 'model_b', 'winner'],
  async reader(columns, file) {
    // Its schema needs zod, which takes a while to load.
    const evidenceOf = columns.has('gate_evidence')
      ? columns.optional('gate_evidence', (await import('./case-evidence.js')).caseEvidence)
      : undefined;
    return voteTableReader(columns, file, { evidenceOf });
  },
};
