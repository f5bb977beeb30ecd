import type { Check, CompareQuery, ResponseRow, RowBatch, VoteRow } from '@tiebreak/contracts';
import { measureResponse, type PairFacts, type VoteTable, VoteTableBuilder } from '@tiebreak/stats';
import { type FileFlags, readFiles } from './file-source';

/** Of all the texts in the files, those that a comparison of one pair needs. */
class PairTexts {
  readonly justifications = new Map<number, string>();
  private readonly responses: ResponseRow[] = [];
  private readonly checksById = new Map<string | undefined, Check[]>();
  private readonly checksByPrompt = new Map<string | undefined, Check[]>();
  private votes = 0;

  constructor(private readonly pair: CompareQuery) {}

  /** Holds the pair's responses back, since their checks may come in a later file. */
  take({ cases, responses, votes }: RowBatch): RowBatch {
    for (const { case: id, content, checks } of cases) {
      if (!checks?.length) continue;
      this.checksById.set(id, checks);
      this.checksByPrompt.set(
        content.messages.findLast(({ role }) => role === 'user')?.content.trim(),
        checks,
      );
    }
    for (const vote of votes) if (!vote.evidence?.noVote) this.note(vote, this.votes++);
    for (const response of responses) if (this.isOurs(response.contestant)) this.responses.push(response);
    return { cases, votes, responses: responses.filter(({ contestant }) => !this.isOurs(contestant)) };
  }

  async release(builder: VoteTableBuilder): Promise<void> {
    if (this.responses.length === 0) return;
    const { fingerprint, runChecks } = await import('@tiebreak/judging');
    for (const { content, verifications, score, ...response } of this.responses) {
      const checks =
        response.case === undefined
          ? this.checksByPrompt.get(response.prompt?.trim())
          : this.checksById.get(response.case);
      const report = runChecks(checks ?? [], content, verifications);
      const findings = {
        scored: score !== undefined,
        fingerprint: fingerprint(content),
        checks: report.results,
      };
      builder.addResponse({ ...response, ...findings, measures: measureResponse(content) });
    }
  }

  private isOurs(contestant: string): boolean {
    return contestant === this.pair.baseline || contestant === this.pair.candidate;
  }

  private note({ modelA, modelB, winner, justification }: VoteRow, place: number): void {
    const isCandidate = modelA === this.pair.candidate || modelB === this.pair.candidate;
    if (isCandidate && justification && winner !== 'error') this.justifications.set(place, justification);
  }
}

export async function pairOfFiles(
  files: readonly string[],
  flags: FileFlags & CompareQuery,
): Promise<{ table: VoteTable; facts: PairFacts }> {
  const builder = new VoteTableBuilder();
  const texts = new PairTexts(flags);
  for await (const batch of readFiles(files, flags)) builder.addRows(texts.take(batch));
  await texts.release(builder);
  return { table: builder.build(), facts: { justifications: texts.justifications } };
}
