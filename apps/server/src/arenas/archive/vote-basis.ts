// What a vote rests on, in SQL. `$1` is the arena's id, and `$2` the imports of the change under way.
import { CURRENT, CURRENT_IN_INDEX } from '../records/arena-record.entity';
import { CHECK_RESULTS } from '../records/check-results';

/** The last column of each unique index of records. */
const PLACE_IN_HISTORY = `(CASE WHEN ${CURRENT} THEN 0 ELSE id END)`;

export const STAGED_BY_OTHERS =
  '(SELECT id FROM imports WHERE published_at IS NULL AND id <> ALL($2::int[]))';

/** Gives a value of the one row under a key, or NULL. */
export type Lookup = (table: 'cases' | 'responses', value: string, key: string) => string;

/** As the arena shows it. A row that an unpublished import has replaced is among the latest. */
export const before: Lookup = (table, value, key) => {
  const row = `SELECT ${value} FROM live_${table} WHERE arena_id = $1 AND ${key}`;
  return `coalesce((${row} AND ${CURRENT_IN_INDEX}), (${row} ORDER BY ${PLACE_IN_HISTORY} DESC LIMIT 1))`;
};

/** As the change under way leaves it. */
export const after: Lookup = (table, value, key) =>
  `(SELECT ${value} FROM ${table} WHERE arena_id = $1 AND ${key} AND ${CURRENT_IN_INDEX}
       AND coalesce(import_id, 0) NOT IN ${STAGED_BY_OTHERS})`;

/** Empty if the case has no text. */
export const caseHash = (lookup: Lookup, caseKey: string) =>
  `coalesce(${lookup('cases', "CASE WHEN prompt_hash <> '' THEN content_hash ELSE '' END", `case_key = ${caseKey}`)}, '')`;

const keyOfResponse = (row: string, contestant: string) =>
  `case_key = ${row}.case_key AND contestant = ${contestant} AND trial = ${row}.trial`;

/** Of this contestant, in the case and trial of `row`. Empty if it has no response. */
export const responseHash = (lookup: Lookup, row: string, contestant: string) =>
  `coalesce(${lookup('responses', 'content_hash', keyOfResponse(row, contestant))}, '')`;

/** Of the first contestant's response and the second's. Names play no part, so that renaming changes nothing. */
export const hashOfTexts = (ofCase: string, ofA: string, ofB: string) =>
  `md5(${ofCase} || ':' || ${ofA} || ':' || ${ofB})`;

export const textsOf = (lookup: Lookup, vote: string) =>
  hashOfTexts(
    caseHash(lookup, `${vote}.case_key`),
    responseHash(lookup, vote, `${vote}.model_a`),
    responseHash(lookup, vote, `${vote}.model_b`),
  );

/** What the rules `checks` and `score` read besides the texts. Hashes of these are stored, so keep their form. */
const CHECKS_OF_CASE = 'checks::text';
const RESULTS_OF_RESPONSE = `${CHECK_RESULTS}::text`;
const SCORE_OF_RESPONSE = 'concat(score)';

/** Of a row of cases: all that the vote rests on in it, as one value. */
export const basisInCase = (vote: string) =>
  `content_hash || CASE ${vote}.settled_by WHEN 'checks' THEN ${CHECKS_OF_CASE} ELSE '' END`;

/** The same of a row of responses. */
export const basisInResponse = (vote: string) =>
  `content_hash || CASE ${vote}.settled_by WHEN 'checks' THEN ${RESULTS_OF_RESPONSE}
                                           WHEN 'score' THEN ${SCORE_OF_RESPONSE} ELSE '' END`;

/** NULL unless checks or scores settled the vote. */
export function ruleInputsOf(lookup: Lookup, vote: string): string {
  const ofBoth = (value: string) =>
    ['model_a', 'model_b']
      .map((side) => lookup('responses', value, keyOfResponse(vote, `${vote}.${side}`)))
      .join(", ':', ");
  const checks = lookup('cases', CHECKS_OF_CASE, `case_key = ${vote}.case_key`);
  return `CASE ${vote}.settled_by WHEN 'score' THEN md5(concat(${ofBoth(SCORE_OF_RESPONSE)}))
            WHEN 'checks' THEN md5(concat(${checks}, ${ofBoth(RESULTS_OF_RESPONSE)})) END`;
}
