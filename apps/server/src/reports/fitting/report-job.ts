// What the server and a report thread say to each other.
import type {
  AgreeQuery,
  BundleQuery,
  CompareQuery,
  EffectsQuery,
  ErrorBody,
  ExplainQuery,
  GateQuery,
  GateScope,
  MarkQuery,
  RankQuery,
  RunTerms,
} from '@tiebreak/contracts';
import type {
  CalibrationFilters,
  UnseenBattle,
  ChatTally,
  ComingVotes,
  JudgeFacts,
  JudgingCost,
  PageRequest,
  PairFacts,
  ResponseFindings,
} from '@tiebreak/stats';
import type { ArenaPage, VariablesPage } from './arena-pages';

export type PairRequest =
  | { kind: 'compare'; query: CompareQuery; terms?: RunTerms }
  | { kind: 'gate'; query: GateQuery; scope?: GateScope; terms?: RunTerms };

/** These depend on the order in which gates judged the cases. */
type SequencedRequest =
  | PairRequest
  | { kind: 'bundle'; query: BundleQuery; terms?: RunTerms }
  | { kind: 'explain'; query: ExplainQuery }
  | { kind: 'public'; query?: undefined }
  | { kind: 'behind'; query: MarkQuery; page: PageRequest }
  | {
      kind: 'evidence';
      query?: Pick<RankQuery, 'run'>;
      includeHidden: boolean;
      always: boolean;
      terms?: RunTerms;
    };

type ReportKind =
  | { kind: 'method' | 'variables' | 'factors'; query?: Pick<RankQuery, 'run'> }
  | { kind: 'cases' | 'conditions'; query: Pick<RankQuery, 'run' | 'where' | 'track'> }
  | { kind: 'filters'; query: GateQuery; coming: ComingVotes }
  | { kind: 'rank'; query: RankQuery }
  | { kind: 'agree'; query: AgreeQuery }
  | { kind: 'settled'; query: CalibrationFilters & Pick<RankQuery, 'run'> }
  | { kind: 'effects'; query: EffectsQuery }
  | (SequencedRequest & Pick<PairFacts, 'sequences'>);

export type ReportRequest = ReportKind & {
  /** The reader may know the values of variables that only hidden cases have. */
  showsHidden?: boolean;
};

export type JudgeCost = Required<Pick<JudgeFacts, 'name' | 'revision' | 'cost'>>;

/** What the table of votes does not hold. These take long to read, so each comes only with the requests that show it. */
export interface ReportExtras extends Pick<PairFacts, 'rubrics' | 'controls'> {
  costs: JudgeCost[];
  judging: JudgingCost | null;
  findings: ResponseFindings[];
  chats: ChatTally[];
  changedBattles: UnseenBattle[];
}

export interface ReportJob extends ReportExtras {
  request: ReportRequest;
  /** All pages of variables have been sent since the last job. */
  hasVariables?: boolean;
}

/** A page gets no reply. A job gets one, on the pages sent since the last setup. */
export type ToReportWorker = { page: ArenaPage } | { variables: VariablesPage } | ReportJob;
export type FromReportWorker = { json: string } | { refusal: ErrorBody } | { needs: 'variables' };

/** The baseline and the candidate, if the query names both. */
export const namedPair = ({ baseline, candidate }: CompareQuery) =>
  baseline === undefined || candidate === undefined ? undefined : [baseline, candidate];
