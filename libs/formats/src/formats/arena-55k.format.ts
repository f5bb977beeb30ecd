import { type Decoder, flag, text } from '../reading/cell-values';
import { refuseRow } from '../reading/row-fault';
import { conversation } from '../transcripts/response-content';
import { turns } from './cases.format';
import type { Format } from './format';
import { voteRow } from './vote-row';

const WINNERS = ['model_a', 'model_b', 'tie'] as const;
const WINNER_COLUMNS = WINNERS.map((winner) => `winner_${winner}`);

/** A cell holds a JSON list of turns, or one turn as plain text. */
const turnsOrText: Decoder<string[]> = (cell, context) => {
  if (Array.isArray(cell)) return turns(cell, context);
  const written = text(cell, context);
  if (!/^\[\s*("|null)/.test(written)) return [written];
  try {
    return turns(written, context);
  } catch {
    return [written];
  }
};

export const arena55kFormat: Format = {
  name: 'arena-55k',
  title: 'Arena 55k votes',
  needs: ['model_a', 'model_b', ...WINNER_COLUMNS],
  reader(columns, file) {
    const caseOf = columns.optional('id', file.caseId);
    const modelAOf = columns.required('model_a', file.contestants.decode);
    const modelBOf = columns.required('model_b', file.contestants.decode);
    const marks = WINNER_COLUMNS.map((column) => columns.optional(column, flag)!);
    const promptsOf = columns.optional('prompt', turnsOrText);
    const repliesAOf = columns.verbatim('response_a', turnsOrText);
    const repliesBOf = columns.verbatim('response_b', turnsOrText);
    file.assumptions.add('Each vote is by its own anonymous human.');

    return (cells, line, batch) => {
      const [winner, another] = WINNERS.filter((_, index) => marks[index]!(cells));
      if (!winner || another) refuseRow(`exactly one of ${WINNER_COLUMNS.join(', ')} must be 1.`);
      const prompts = promptsOf?.(cells) ?? [];
      batch.votes.push(
        voteRow({
          line,
          case: caseOf?.(cells),
          prompt: prompts[0],
          // The vote was cast after the last turn.
          turn: Math.max(1, prompts.length),
          modelA: modelAOf(cells),
          modelB: modelBOf(cells),
          winner,
          kind: 'human',
          responseA: repliesAOf && conversation(prompts, repliesAOf(cells)),
          responseB: repliesBOf && conversation(prompts, repliesBOf(cells)),
        }),
      );
    };
  },
};
