import { basisInCase, basisInResponse } from '../../arenas/archive/vote-basis';
import { LIVE_BY_KEY, type RecordSource, sourceOfRun } from '../../arenas/records/record-source';
import { IN_ARENA } from '../stages/in-arena';

/** What a vote rests on: its three texts, and for a rule the checks or scores that it read. */
function basisOf(vote: string, source: RecordSource): string {
  const responseOf = (side: string) => `(
    SELECT ${basisInResponse(vote)} FROM ${source.responses} AS responses
     WHERE ${IN_ARENA} AND case_key = ${vote}.case_key AND contestant = ${vote}.${side} AND trial = ${vote}.trial)`;
  const itsCase = `(
    SELECT ${basisInCase(vote)} FROM ${source.cases} AS cases WHERE ${IN_ARENA} AND case_key = ${vote}.case_key)`;
  return `(${itsCase} || ${responseOf('model_a')} || ${responseOf('model_b')})`;
}

/** In SQL: the arena `$1` and the run have the same texts in this vote's battle, so it holds in both. */
export const isOnSameTexts = (vote: string, runId: number) =>
  `coalesce(${basisOf(vote, LIVE_BY_KEY)} = ${basisOf(vote, sourceOfRun(runId))}, false)`;
