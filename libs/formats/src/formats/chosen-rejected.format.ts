import { type Message, type ResponseContent, UNNAMED_SIDES, VOTER_KINDS } from '@tiebreak/contracts/records';
import { type Decoder, oneOf, text } from '../reading/cell-values';
import { digest } from '../reading/repeated-rows';
import { refuseRow } from '../reading/row-fault';
import type { Format } from './format';
import { addCase, idOfMessages, trialOf } from './logs/logged-response';
import { type PairPart, pairOf, partOf } from './preference-pair';

const contentOf = (reply: Message[]): ResponseContent =>
  reply.length === 1 && reply[0]!.role === 'assistant' && !reply[0]!.toolCalls && !reply[0]!.images
    ? reply[0]!.content
    : reply;

export const chosenRejectedFormat: Format = {
  name: 'chosen-rejected',
  title: 'chosen and rejected replies',
  needs: ['chosen', 'rejected'],
  without: ['contestant', 'response'],
  reader(columns, file) {
    const inTable = !file.container.startsWith('JSON') && file.container !== 'Parquet';
    const part: Decoder<PairPart> = (cell, context) => partOf(cell, context, inTable);
    const side: Decoder<PairPart> = (cell, context) =>
      cell === undefined || cell === null
        ? refuseRow('is missing. Fill it in, or remove the row.')
        : part(cell, context);
    const promptOf = columns.optional(
      ['prompt', 'conversations', 'question', 'instruction', 'input', 'messages'],
      part,
    );
    // Alpaca's form continues the instruction in `input`.
    const inputOf =
      columns.has('instruction') && !columns.has('prompt') ? columns.optional('input', text) : undefined;
    const systemOf = columns.optional('system', text);
    const chosenOf = columns.verbatim('chosen', side)!;
    const rejectedOf = columns.verbatim('rejected', side)!;
    const categoryOf = columns.optional('category', file.categories.decode);
    const voterOf = columns.optional(['voter', 'judge', 'rater', 'annotator'], file.voters.decode);
    const kindOf = columns.optional('kind', oneOf(VOTER_KINDS));
    // Tiebreak's own export says who decided. It has no ties, so its contestants could not be ranked fairly either.
    const byJudges = columns.optional('source', (cell) => cell === 'judges');
    file.assumptions.add('Chosen and rejected replies test judges, and rank nobody.');
    if (!kindOf && !voterOf && !columns.has('chosen_contestant'))
      file.assumptions.add('Each vote is by its own anonymous human.');

    return (cells, line, batch) => {
      const given = promptOf?.(cells);
      const input = inputOf?.(cells);
      const prompt = typeof given === 'string' && input ? `${given}\n${input}` : (given ?? input);
      const { opening, replies } = pairOf(prompt, chosenOf(cells), rejectedOf(cells));
      const [chosen, rejected] = replies.map(digest) as [string, string];
      if (chosen === rejected)
        return file.tally(
          'same-replies',
          (count) => `Rows left out whose two replies are the same: ${count}.`,
        );
      const system = opening[0]!.role === 'system' ? undefined : systemOf?.(cells);
      const messages: Message[] = system ? [{ role: 'system', content: system }, ...opening] : opening;
      const id = idOfMessages('pair', messages);
      const category = categoryOf?.(cells);
      addCase(batch, file, { line, case: id, messages, category });

      // A side that always won would make every judge's agreement look like chance. The texts decide the sides.
      const chosenIsA = chosen < rejected;
      const [responseA, responseB] = (chosenIsA ? replies : replies.toReversed()).map(contentOf);
      const voter = voterOf?.(cells);
      batch.votes.push({
        line,
        case: id,
        category,
        turn: 1,
        trial: trialOf(file, UNNAMED_SIDES[0], id, [chosen, rejected].sort()),
        modelA: UNNAMED_SIDES[0],
        modelB: UNNAMED_SIDES[1],
        winner: chosenIsA ? 'model_a' : 'model_b',
        voter,
        kind: kindOf?.(cells) ?? file.kindOf(voter, byJudges?.(cells) ? 'judge' : 'human'),
        orderKnown: false,
        responseA,
        responseB,
      });
    };
  },
};
