// Votes in, reports out. Nothing here reads a file, a clock or a random source.
export { unseenBattleKey } from './table/still-unseen';
export { scoreOf, VoteTableBuilder } from './table/vote-table.builder';
export type {
  ChatTally,
  ContestantFacts,
  JudgeFacts,
  ResponseFacts,
  Sequence,
  UnseenBattle,
  VoteTable,
} from './table/vote-table';
export { measureResponse, type ResponseMeasures } from './table/response-measures';

export { rankReport, type RankMethod, type RankReport } from './ranking/rank-report';
export type { Rating } from './ranking/leaderboard';
export { MEAN_RATING } from './ranking/ratings';
export type { HeadToHead } from './ranking/head-to-head';
export type { StyleEffect } from './ranking/style-control';
export type { Composite, CompositeRow } from './choosing/composite-index';
export type { Value, ValueRow } from './choosing/value';
export type { AgentFigures, AgentRow } from './agents/agent-figures';

export { agreeReport, type AgreeReport } from './agreement/agree-report';
export type { Assessment } from './agreement/assessment';
export type { JudgeReport } from './agreement/judge-reports';
export type { Agreement, AgreementTally } from './agreement/label-agreement';
export type { PairAgreement, RaterReport } from './agreement/voter-agreement';

export { driftOutcome, type DriftTerms, outcomeOfCheck } from './drift/drift-outcome';
export { type Answers, type AskedBattle, isOverturned } from './drift/drift-test';
export { describeDrift, DRIFT_OUTCOMES, formatPValue, nameOfWinner } from './drift/drift-text';
export * from './calibration/calibration-data';
export { calibrationReport } from './calibration/calibration-report';
export * from './calibration/calibration-words';
export * from './calibration/candidate-names';
export * from './calibration/cascade-words';
export * from './calibration/holdout';
export type { PossibleCascade } from './calibration/possible-cascades';
export { type ChangedBattle, type Disagreement, preferenceOf } from './calibration/listed-battles';
export type { CalibrationReport, CandidateReport } from './calibration/report-types';
export { calibrationData, type CalibrationFilters, settledBattles } from './calibration/table-data';

export {
  compareReport,
  type CompareReport,
  newestSteps,
  pairNames,
  type StepsReport,
} from './improvement/compare-report';
export { compareWithBrief, type DecisionBrief, type JudgingCost } from './decision/decision-brief';
export { completeExample, examplesIn, type Excerpt, excerptOf } from './decision/example-texts';
export type { Example } from './decision/examples';
export type { GateAnswer } from './decision/gate-answer';
export type { DiffPiece, PromptChange, SettingChange, SetupChanges } from './decision/setup-changes';
export { promptKey } from './table/prompt-key';
export { type CaseVariables, StoredVariables } from './table/case-variables';
export { variableChoices } from './variables/variable-choices';
export {
  casesWhere,
  HIDDEN_VALUE,
  publicConditions,
  withPublicFilter,
  withPublicVariables,
} from './variables/where';
export type { Comparison } from './improvement/comparison';
export type { Basis, PairFacts } from './improvement/pairing';
export type { ListedVote, Regression } from './improvement/regressions';
export type { Lineage, LineageStep } from './improvement/lineages';
export { type ResponseFindings, withFindings } from './improvement/findings';
export type { Pace } from './improvement/pace';
export type { BrokenCheck } from './improvement/check-regressions';
export { checkGateFilters, type ComingVotes } from './gate/filter-check';
export { gateReport, type GateReport } from './gate/gate-report';
export { MOST_BASELINE_FAILURES } from './gate/missing-evidence';
export { tooManyFailures } from './gate/failure-limit';
export { lookAlike } from './gate/ambiguity';
export { evidenceToExport } from './gate/exported-evidence';
export { isBroken } from './gate/response-checks';
export { plannedMargin } from './gate/planned-margin';

export {
  battlesBehind,
  cursorOf,
  isComparisonMark,
  type MarkedBattle,
  type MarkedPage,
  type PageRequest,
} from './marks/battles-behind';

export type { CellEffect, Effect } from './effects/decomposition';
export { effectsReport, type EffectsReport } from './effects/effects-report';
export { meanFormat } from './effects/effects-text';
export { factorChoices, type FactorChoices } from './effects/factors';
export { describeEffects } from './presentation/effects-evidence';

export { type CaseTexts, caseTextsOf, type Reply } from './explaining/case-texts';
export { explainReport, type ExplainReport } from './explaining/explain-report';
export { explainSample, type ExplainSample, keyOfLoneVote } from './explaining/explain-sample';
export { casesOfFeature } from './explaining/feature-sets';
export type { Finding } from './explaining/findings';
export { justifiedLosses } from './explaining/justified-losses';
export * from './presentation/finding-text';
export * from './presentation/reason-text';

export { type ArenaSituation, type NextStep, nextSteps } from './advice/next-steps';
export { methodReport, type MethodReport } from './method/method-report';

export type { Interval, Share } from './numeric/case-sums';
export type { VoterSummary } from './verdicts/electorate';
export type { Counts } from './verdicts/evidence';
export { indexOfName, withRevision } from './verdicts/scope';
export { labelOf } from './verdicts/verdicts';

// The fit itself, for callers that choose the next battle from it.
export { contrastOf, fitBradleyTerry, type GroupFit, type Outcome } from './ranking/bradley-terry';
export { studentTail } from './numeric/student-t';

export type * from './publishing/public-report';
export { publicReport } from './publishing/public-report.mapper';

export { frozenWithPseudonyms } from './sharing/frozen-report';
export { casesQuotedIn, type HiddenCases, hideCases } from './sharing/hidden-text';
export { comparisonWithPseudonyms, ratersOf } from './sharing/pseudonyms';
export { comparisonsIn, type FrozenReport, reportBundle, type ReportBundle } from './sharing/report-bundle';

export { describeAgentChanges, describePassing, shownKs, WORK_COLUMNS } from './presentation/agent-text';
export { altTestRows, describeAltTest } from './presentation/alt-test-text';
export * from './presentation/decision-text';
export {
  changeRows,
  type CostRow,
  costRows,
  describeLeftOut,
  isUnknown,
  type NetRow,
  netTables,
} from './presentation/comparison-rows';
export { describeAbsence, describeCounts, describeVoters } from './presentation/evidence-text';
export { describeSettled, showsSettled } from './presentation/settled-text';
export * from './presentation/savings-text';
export * from './presentation/spend-text';
export * from './presentation/run-text';
export * from './presentation/study-text';
export * from './wording';
export { verifiedScoreOf } from './table/verified-score';
export { type CascadeSummary, describeCascade } from './cascade/cascade-summary';
export { addToList } from './lists-by-key';
