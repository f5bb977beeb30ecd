import type {
  CascadeStep,
  CaseRow,
  ReportSettings,
  ResponseContent,
  ResponseRow,
  VoteRow,
} from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import type { CompactBatch, FamiliarVotes } from '@tiebreak/contracts/familiar-votes';
import { LIMITS } from '@tiebreak/contracts/limits';
import { RULING } from '@tiebreak/contracts/records';
import { spokenResponse } from '@tiebreak/contracts/thinking';
import { CarriedEvidence } from './carried-evidence';
import { CaseIndex } from './case-index';
import { ColumnWriter } from './column-writer';
import { PREFETCHED } from './id-index';
import { NameIndex } from './name-index';
import { type GivenResponse, linkResponses } from './response-links';
import { measureResponse } from './response-measures';
import { RowVariables } from './row-variables';
import { type DatedRuling, standingRulings } from './rulings';
import { StatedLabels } from './stated-labels';
import { stillUnseen } from './still-unseen';
import { verifiedScoreOf } from './verified-score';
import {
  type CaseFacts,
  type ContestantFacts,
  FLAG,
  hasFailed,
  type JudgeFacts,
  type ResponseFacts,
  type VoteTable,
} from './vote-table';
import { VoterIndex } from './voter-index';

const LANE_FLAGS = { audit: FLAG.auditLane, dispute: FLAG.disputeLane, calibration: FLAG.calibrationLane };
const MOST_IN_16_BITS = 0xffff;

/** For the side shown first. NaN is a failed vote. */
export function scoreOf({ winner, preference }: Pick<VoteRow, 'winner' | 'preference'>): number {
  if (winner === 'error') return NaN;
  return preference ?? (winner === 'model_a' ? 1 : winner === 'model_b' ? 0 : 0.5);
}

function flagsOf({ winner, orderKnown, lane, settledBy }: VoteRow): number {
  const order = orderKnown === undefined ? 0 : orderKnown ? FLAG.orderFair : FLAG.orderUnknown;
  const same = settledBy === 'identical' ? FLAG.sameTexts : 0;
  return (
    order |
    same |
    (winner === 'both_bad' ? FLAG.bothBad : 0) |
    (lane && lane !== RULING ? LANE_FLAGS[lane] : 0)
  );
}

function within(limit: number, value: number, what: string): number {
  if (value <= limit) return value;
  throw new InputError(
    'past-limit',
    `A report takes at most ${limit} ${what}. Check that column, or split the data.`,
  );
}

/** Collects votes and what is known about them, in any order. `build` ends its use. */
export class VoteTableBuilder {
  private readonly writer = new ColumnWriter();
  private readonly cases = new CaseIndex();
  private readonly voters = new VoterIndex();
  private readonly contestants = new NameIndex();
  private readonly criteria = new NameIndex('');
  private readonly cascadeSteps = new NameIndex('');
  private readonly contestantFacts = new Map<number, ContestantFacts>();
  private readonly labels = new StatedLabels();
  private readonly carried = new CarriedEvidence();
  private readonly responses: GivenResponse[] = [];
  private readonly rulings: DatedRuling[] = [];
  /** For the current file's familiar votes: each contestant's number, and a row that was made of each example. */
  private familiar = {
    examples: [] as FamiliarVotes['examples'],
    sides: [] as number[],
    rows: [] as number[],
  };

  private variables: RowVariables | undefined = new RowVariables();

  constructor(private readonly settings: ReportSettings = {}) {}

  /** Saves their time and room, for a report that does not use them. */
  ignoreVariables(): this {
    this.variables = undefined;
    return this;
  }

  /** Rows as a file has them. Texts are measured and not kept. */
  addRows(rows: { cases?: CaseRow[]; responses?: ResponseRow[]; votes?: VoteRow[] }): this {
    for (const { case: id, category, group, hidden, content } of rows.cases ?? []) {
      const asked = content.messages.filter(({ role }) => role === 'user');
      const turns = { turns: 1 + content.followUps.length, earlierTurns: Math.max(0, asked.length - 1) };
      this.addCase({ case: id, category, group, hidden, prompt: asked.at(-1)?.content, ...turns });
      this.variables?.state(this.cases.find(id, undefined), content.vars);
    }
    for (const { content, score, failedResults, ...response } of rows.responses ?? []) {
      this.addResponse({
        ...response,
        scored: score !== undefined,
        ...(score !== undefined && { score }),
        ...(response.verifications && {
          checks: response.verifications,
          verifiedScore: verifiedScoreOf(response.verifications),
        }),
        measures: measureResponse(spokenResponse(content), failedResults),
      });
    }
    const { votes = [] } = rows;
    for (let row = 0; row < votes.length; row++) {
      if (row % PREFETCHED === 0) this.cases.ids.prefetch(votes.slice(row, row + PREFETCHED));
      this.addVote(votes[row]!);
    }
    return this;
  }

  /** Like `addRows`, with the familiar votes in their places among the others. */
  addBatch({ familiar, ...rows }: CompactBatch): this {
    if (!familiar) return this.addRows(rows);
    this.addRows({ ...rows, votes: [] });
    let from = 0;
    for (const vote of rows.votes) {
      let to = from;
      while (to < familiar.size && familiar.line[to]! < vote.line) to++;
      this.addFamiliar(familiar, from, to);
      this.addVote(vote);
      from = to;
    }
    this.addFamiliar(familiar, from, familiar.size);
    return this;
  }

  addVote(vote: VoteRow): this {
    const caseIndex = this.caseOf(vote);
    if (vote.evidence) this.carried.add(vote.evidence, caseIndex, (name) => this.contestant(name));
    if (vote.evidence?.noVote) return this;
    const first = this.contestant(vote.modelA);
    const second = this.contestant(vote.modelB);
    if (first === second) {
      throw new InputError('self-battle', `A vote sets "${vote.modelA}" against itself. Remove that row.`);
    }
    if (vote.lane === RULING) this.addRuling(vote, caseIndex, first, second);
    else this.write(vote, caseIndex, first, second);
    return this;
  }

  addCase(facts: CaseFacts): this {
    this.cases.describe(facts);
    return this;
  }

  addResponse(response: ResponseFacts): this {
    const { case: id, prompt, category, group, vars, hidden, contestant, metadata, ...facts } = response;
    const given = { ...facts, case: this.caseOf(response), contestant: this.contestant(contestant) };
    this.responses.push(given);
    if (metadata) this.labels.add(given.contestant, given.case, hasFailed(given), metadata);
    return this;
  }

  addContestant(facts: ContestantFacts): this {
    this.contestantFacts.set(this.contestant(facts.name), facts);
    return this;
  }

  addJudge(facts: JudgeFacts): this {
    this.voters.judges.set(facts.name, facts);
    return this;
  }

  excludeRater(name: string): this {
    this.voters.excludedRaters.add(name);
    return this;
  }

  build(): VoteTable {
    const { writer, carried } = this;
    const { columns: cases, aliases } = this.cases.finish();
    if (aliases.size > 0) {
      const column = writer.votes.case;
      for (let row = 0; row < writer.size; row++) column[row] = aliases.get(column[row]!) ?? column[row]!;
      for (const response of this.responses) response.case = aliases.get(response.case) ?? response.case;
      for (const ruling of this.rulings) ruling.case = aliases.get(ruling.case) ?? ruling.case;
    }
    const voters = this.voters.finish(carried.ruleJudges);
    const responses = linkResponses(writer, carried.completed(this.responses), voters, (index) =>
      this.cases.factsOf(index),
    );
    const table: VoteTable = {
      ...writer.finish(cases),
      rulings: standingRulings(this.rulings),
      cases,
      variables: this.variables?.finish(cases, aliases),
      contestants: this.contestants.names.map((name, index) => this.contestantFacts.get(index) ?? { name }),
      labels: this.labels.finish(aliases),
      voters,
      judges: [...carried.ruleJudges, ...this.voters.judges.values()],
      categories: this.cases.categories.names,
      criteria: this.criteria.names,
      responses,
      styles: Int32Array.from(writer.styles),
      cascadeSteps: this.cascadeSteps.names.map((json) =>
        json ? (JSON.parse(json) as CascadeStep) : undefined,
      ),
      settings: carried.settingsBeside(this.settings),
      sequences: carried.sequences(cases.names),
      controls: carried.controls,
      terms: carried.terms(cases.names),
    };
    return { ...table, changedBattles: stillUnseen(carried.changedBattles(cases.names), table) };
  }

  private addFamiliar(familiar: FamiliarVotes, from: number, to: number): void {
    const { bytes, caseFrom, caseTo, modelA, modelB, example, contestants, examples } = familiar;
    if (this.familiar.examples !== examples)
      this.familiar = { examples, sides: new Array<number>(contestants.length), rows: [] };
    const { sides, rows } = this.familiar;
    const cases = this.cases.ids.addAll(bytes, caseFrom.subarray(from, to), caseTo.subarray(from, to));
    for (let i = from; i < to; i++) {
      const vote = examples[example[i]!]!;
      const caseIndex = cases[i - from]!;
      const first = (sides[modelA[i]!] ??= this.contestant(contestants[modelA[i]!]!));
      const second = (sides[modelB[i]!] ??= this.contestant(contestants[modelB[i]!]!));
      this.noteCase(caseIndex, vote);
      const like = rows[example[i]!];
      if (vote.lane === RULING) this.addRuling(vote, caseIndex, first, second);
      else if (like === undefined) rows[example[i]!] = this.write(vote, caseIndex, first, second);
      else this.writer.addLike(like, caseIndex, first, second);
    }
  }

  private addRuling(vote: VoteRow, caseIndex: number, first: number, second: number): void {
    const { turn, trial, voter, votedAt } = vote;
    const [a, b, score] =
      first < second ? [first, second, scoreOf(vote)] : [second, first, 1 - scoreOf(vote)];
    this.rulings.push({ case: caseIndex, turn, trial, a, b, score, voter, votedAt });
  }

  /** Returns the new row. */
  private write(vote: VoteRow, caseIndex: number, first: number, second: number): number {
    const row = this.writer.addRow();
    const { votes } = this.writer;
    votes.case[row] = caseIndex;
    votes.turn[row] = within(MOST_IN_16_BITS, vote.turn, 'turns');
    votes.trial[row] = within(MOST_IN_16_BITS, vote.trial, 'trials');
    votes.first[row] = first;
    votes.second[row] = second;
    votes.voter[row] = this.voters.find(vote.voter, vote.kind, vote.revision);
    votes.score[row] = scoreOf(vote);
    votes.flags[row] = flagsOf(vote);
    if (vote.cascadeStep) votes.cascadeStep[row] = this.cascadeSteps.add(JSON.stringify(vote.cascadeStep));
    if (vote.excluded && vote.voter !== undefined) this.excludeRater(vote.voter);
    if (vote.criterion) {
      votes.criterion[row] = within(MOST_IN_16_BITS, this.criteria.add(vote.criterion), 'criteria');
    }
    if (vote.responseA !== undefined) votes.firstStyle[row] = this.style(vote.responseA, vote.turn);
    if (vote.responseB !== undefined) votes.secondStyle[row] = this.style(vote.responseB, vote.turn);
    if (vote.responseA !== undefined && vote.responseA === vote.responseB) votes.flags[row] |= FLAG.sameTexts;
    return row;
  }

  /** Also takes what the row says of its case. */
  private caseOf(row: Pick<VoteRow, 'case' | 'prompt' | 'category' | 'group' | 'vars' | 'hidden'>): number {
    const index = this.cases.find(row.case, row.prompt);
    this.noteCase(index, row);
    if (row.vars) this.variables?.suggest(index, row.vars);
    return index;
  }

  private noteCase(index: number, row: Pick<VoteRow, 'category' | 'group' | 'hidden'>): void {
    if (row.category) this.cases.suggestCategory(index, row.category);
    if (row.group) this.cases.suggestGroup(index, row.group);
    if (row.hidden) this.cases.hide(index);
  }

  private contestant(name: string): number {
    return within(LIMITS.contestants, this.contestants.add(name) + 1, 'contestants') - 1;
  }

  /** A plain reply that comes with a vote is the reply to that vote's turn. */
  private style(content: ResponseContent, turn: number): number {
    const { turns } = measureResponse(spokenResponse(content));
    return this.writer.addStyle(turns[typeof content === 'string' ? 0 : turn - 1]);
  }
}
