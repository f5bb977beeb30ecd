import { type Decoder, oneOf, text } from '../reading/cell-values';
import { moment } from '../reading/moment';
import type { Format } from './format';
import { voteRow } from './vote-row';
import { ordinal } from './vote-table';

const outcome = oneOf(['model_1', 'model_2', 'tie', 'error']);
const FIRST_GAME = { model_1: 'model_a', model_2: 'model_b', tie: 'tie', error: 'error' } as const;
/** The second game was shown swapped, but its winner is named by the first game's sides. */
const SECOND_GAME = { ...FIRST_GAME, model_1: 'model_b', model_2: 'model_a' } as const;

export const fastChatJudgmentsFormat: Format = {
  name: 'fastchat-judgments',
  title: 'FastChat pair judgments',
  needs: ['question_id', 'model_1', 'model_2', 'g1_winner', 'g2_winner'],
  reader(columns, file) {
    // `judge` is a list of the model and its prompt's name.
    const judge: Decoder<string> = (cell, context) => {
      const listed = typeof cell === 'string' ? /^\[\s*["']([^"']+)/.exec(cell)?.[1] : undefined;
      return file.voters.decode(listed ?? [cell].flat()[0] ?? 'judge', context);
    };
    const caseOf = columns.required('question_id', file.caseId);
    const firstOf = columns.required('model_1', file.contestants.decode);
    const secondOf = columns.required('model_2', file.contestants.decode);
    const firstOutcomeOf = columns.required('g1_winner', outcome);
    const secondOutcomeOf = columns.required('g2_winner', outcome);
    const firstReasonOf = columns.optional('g1_judgment', text);
    const secondReasonOf = columns.optional('g2_judgment', text);
    const judgeOf = columns.optional(['judge', 'judge_model'], judge);
    const turnOf = columns.optional('turn', ordinal(1));
    const categoryOf = columns.optional('category', file.categories.decode);
    const promptOf = columns.optional('question', text);
    const firstAnswerOf = columns.verbatim('answer_1', text);
    const secondAnswerOf = columns.verbatim('answer_2', text);
    const votedAtOf = columns.optional('tstamp', moment);

    return (cells, line, batch) => {
      const [first, second] = [firstOf(cells), secondOf(cells)];
      const [firstAnswer, secondAnswer] = [firstAnswerOf?.(cells), secondAnswerOf?.(cells)];
      const shared = {
        line,
        case: caseOf(cells),
        prompt: promptOf?.(cells),
        turn: turnOf?.(cells),
        category: categoryOf?.(cells),
        voter: judgeOf?.(cells) ?? 'judge',
        kind: 'judge' as const,
        votedAt: votedAtOf?.(cells),
      };
      batch.votes.push(
        voteRow({
          ...shared,
          modelA: first,
          modelB: second,
          responseA: firstAnswer,
          responseB: secondAnswer,
          winner: FIRST_GAME[firstOutcomeOf(cells)],
          justification: firstReasonOf?.(cells),
        }),
        voteRow({
          ...shared,
          modelA: second,
          modelB: first,
          responseA: secondAnswer,
          responseB: firstAnswer,
          winner: SECOND_GAME[secondOutcomeOf(cells)],
          justification: secondReasonOf?.(cells),
        }),
      );
    };
  },
};
