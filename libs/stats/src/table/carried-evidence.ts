import type { CaseEvidence, ControlTally, ReportSettings, RunTerms, Verification } from '@tiebreak/contracts';
import { type PackedTexts, textAt } from './id-index';
import type { GivenResponse } from './response-links';
import { hasFailed, type JudgeFacts, type Sequence, type UnseenBattle } from './vote-table';

/** One result for each name. Those of `fresh` are of the checks as they are now. */
export function joinedChecks(carried: Verification[] = [], fresh: Verification[] = []): Verification[] {
  return [...carried.filter(({ name }) => !fresh.some((result) => result.name === name)), ...fresh];
}

const keyOf = ({ case: index, contestant, trial }: GivenResponse) => `${index} ${contestant} ${trial}`;

/** Collects what exported votes carry of their arena, so that a file gates as the arena did. */
export class CarriedEvidence {
  readonly controls: ControlTally[] = [];
  readonly ruleJudges: JudgeFacts[] = [];
  private readonly settings: Pick<ReportSettings, 'failedResponses' | 'selfNaming'> = {};
  private readonly responses = new Map<string, GivenResponse>();
  private readonly orders = new Map<string, Map<number, { index: number; ended: boolean }>>();
  private readonly runs: NonNullable<CaseEvidence['run']>[] = [];
  private readonly gated = new Set<number>();
  private readonly changed = new Map<string, Omit<UnseenBattle, 'case'> & { index: number }>();

  add(
    { responses = [], sequences = [], changed = [], arena, run, gated }: CaseEvidence,
    index: number,
    numberOf: (name: string) => number,
  ): void {
    for (const { contestant, text, ...facts } of responses) {
      const fingerprint = text === undefined ? undefined : `text ${text}`;
      const response = { ...facts, fingerprint, case: index, contestant: numberOf(contestant) };
      this.responses.set(keyOf(response), response);
    }
    for (const { pair, place, ended } of sequences) {
      pair.forEach(numberOf);
      const key = JSON.stringify(pair);
      if (!this.orders.has(key)) this.orders.set(key, new Map());
      this.orders.get(key)!.set(place, { index, ended });
    }
    for (const { pair, turn, trial } of changed)
      this.changed.set(JSON.stringify([index, pair, turn, trial]), { index, pair, turn, trial });
    if (run) this.runs.push(run);
    if (gated) this.gated.add(index);
    this.controls.push(...(arena?.controls ?? []));
    this.ruleJudges.push(...(arena?.ruleJudges ?? []));
    if (arena?.failedResponses) this.settings.failedResponses ??= arena.failedResponses;
    if (arena?.selfNaming) this.settings.selfNaming ??= arena.selfNaming;
  }

  /** Where a response itself is given, it comes first, and the evidence only adds to it. */
  completed(given: GivenResponse[]): GivenResponse[] {
    if (this.responses.size === 0) return given;
    const keys = new Set(given.map(keyOf));
    const completed = given.map((response) => {
      const { retried, checks, ...carried } = this.responses.get(keyOf(response)) ?? response;
      if (hasFailed(carried) !== hasFailed(response)) return response;
      return {
        ...response,
        retried: response.retried ?? retried,
        selfNaming: response.selfNaming || carried.selfNaming,
        checks: joinedChecks(checks, response.checks),
      };
    });
    return [...completed, ...[...this.responses.values()].filter((response) => !keys.has(keyOf(response)))];
  }

  settingsBeside(settings: ReportSettings): ReportSettings {
    const unset = Object.entries(this.settings).filter(([key]) => !settings[key as keyof ReportSettings]);
    return { ...settings, ...Object.fromEntries(unset) };
  }

  /** Exports of several runs have no one scope, but one unfinished run still lets none of them pass. */
  terms(names: PackedTexts): RunTerms | undefined {
    const [first, second] = this.runs;
    if (!first) return undefined;
    const cases = [...this.gated].map((index) => textAt(names, index));
    return {
      maxFailureRate: Math.min(...this.runs.map(({ maxFailureRate }) => maxFailureRate)),
      unfinished: this.runs.find(({ unfinished }) => unfinished)?.unfinished ?? null,
      gate: first.gate && !second ? { ...first.gate, cases } : undefined,
    };
  }

  changedBattles(names: PackedTexts): UnseenBattle[] {
    return [...this.changed.values()].map(({ index, ...battle }) => ({
      ...battle,
      case: textAt(names, index),
    }));
  }

  /** A case whose row has been removed from the file ends the part of the order that counts. */
  sequences(names: PackedTexts): Sequence[] {
    return [...this.orders].map(([pair, places]) => {
      const order = [...places].sort(([x], [y]) => x - y);
      const gap = order.findIndex(([place, { ended }], at) => place !== at || !ended);
      const finished = gap < 0 ? order.length : gap;
      const cases = order.map(([, { index }]) => textAt(names, index));
      const ahead = cases.filter((_, at) => at >= finished && order[at]![1].ended);
      return { pair: JSON.parse(pair) as [string, string], cases, finished, ahead };
    });
  }
}
