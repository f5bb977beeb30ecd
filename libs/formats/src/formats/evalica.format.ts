import type { Format } from './format';
import { voteTableReader } from './vote-table';

/** `prompt` tells the cases apart, by its text or, in LLMFAO, by a number. `id` is only the pair. */
export const evalicaFormat: Format = {
  name: 'evalica',
  title: 'Evalica or LLMFAO votes',
  needs: ['left', 'right', 'winner'],
  reader(columns, file) {
    const read = voteTableReader(columns, file, {
      modelA: 'left',
      modelB: 'right',
      voter: ['worker', 'voter'],
      kindOf: () => 'human',
    });
    return (cells, line, batch) => {
      read(cells, line, batch);
      const vote = batch.votes.at(-1)!;
      if (vote.case === undefined && /^\d+(\.0)?$/.test(vote.prompt?.trim() ?? ''))
        Object.assign(vote, { case: file.caseId(vote.prompt, file), prompt: undefined });
    };
  },
};
