import { gateReport, VoteTableBuilder } from '../index';
import { byJudge, range, vote } from '../votes.testing';

export const PAIR = { baseline: 'v1', candidate: 'v2' };
const WINNERS = { '+': 'model_b', '=': 'tie', '-': 'model_a', '!': 'error', x: 'both_bad' };

/** One vote on each case, with `+` for the candidate. A space is a case without one. */
export const votesOf = (record, more = {}) =>
  [...record].flatMap((mark, id) =>
    mark === ' '
      ? []
      : vote('v1', 'v2', WINNERS[mark], byJudge('owl', id, typeof more === 'function' ? more(id) : more)),
  );

export const byRaters = (count) => (id) => ({ kind: 'human', voter: `rater-${id % count}` });

/** Each side's function gives the facts of its response to a case, or false if it has none. */
export const answers = (count, candidate = () => ({}), baseline = () => ({})) =>
  range(count).flatMap((id) =>
    Object.entries({ v1: baseline(id), v2: candidate(id) }).flatMap(([contestant, facts]) =>
      facts ? { case: `${id}`, contestant, trial: 1, status: 'ok', ...facts } : [],
    ),
  );

export const crashesIf = (test) => (id) => (test(id) ? { status: 'error' } : {});

export function gateTable(votes, { responses = [], cases = [], judges = [] } = {}) {
  const builder = new VoteTableBuilder().addRows({ votes });
  responses.forEach((row) => builder.addResponse(row));
  cases.forEach((row) => builder.addCase(row));
  judges.forEach((row) => builder.addJudge(row));
  return builder.build();
}

export function gate(votes, { responses, cases, judges, facts = {}, ...query } = {}) {
  return gateReport(gateTable(votes, { responses, cases, judges }), { ...PAIR, ...query }, facts);
}
