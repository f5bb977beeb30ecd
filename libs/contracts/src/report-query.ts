// What a caller may ask of a report. Flat, so that flags and query parameters carry it alike.
import type { VoterKind } from './records';

export const TRACKS = ['public', 'hidden'] as const;
export const RANKING_METHODS = ['bradley-terry', 'elo'] as const;
export const MISSING_CATEGORY_RULES = ['no-index', 'zero'] as const;
export const FAILED_RESPONSE_RULES = ['exclude', 'lose'] as const;
export const GATE_REQUIREMENTS = ['not-worse', 'better'] as const;
export const UNDECIDED_RULES = ['pass', 'fail'] as const;

export interface ReportFilters {
  /** Names or patterns with `*` and `?`; a voter that matches any of them counts. */
  voter?: string[];
  kind?: VoterKind;
  category?: string;
  turn?: number;
  /** Without one, the votes on the whole count. */
  criterion?: string;
  track?: (typeof TRACKS)[number];
  tier?: string;
  /** Count earlier revisions of a judge too, each as a voter of its own. */
  allRevisions?: boolean;
  /** Overrides the arena's setting. */
  failedResponses?: (typeof FAILED_RESPONSE_RULES)[number];
}

export interface RankQuery extends ReportFilters {
  /** Mix judges and humans. */
  pool?: boolean;
  method?: (typeof RANKING_METHODS)[number];
  anchor?: string;
  styleControl?: boolean;
  corrected?: boolean;
  /** Rank spreads that hold all at once. */
  joint?: boolean;
  headToHead?: boolean;
  /** Sequential Elo over the course of the votes. */
  history?: boolean;
  /** The composite index, with equal weights unless others are given. */
  composite?: boolean;
  /** Such as `billing=0.6`. These and the next two override the arena's weights. */
  categoryWeight?: string[];
  missingCategory?: (typeof MISSING_CATEGORY_RULES)[number];
  /** Such as `cost=0.2`, for quality, cost and latency. */
  valueWeight?: string[];
}

export type AgreeQuery = ReportFilters;

/** With neither `baseline` nor `candidate`: every step of every lineage. */
export interface CompareQuery extends ReportFilters {
  pool?: boolean;
  baseline?: string;
  candidate?: string;
  /** Differences within it are too small to matter. `auto` is the smallest that the cases can settle. */
  margin?: number | 'auto';
  /** How many candidates this one was picked from. By default, those that the votes set against the baseline. */
  candidates?: number;
  /** How many regressed cases to list. */
  regressions?: number;
}

/** For a snapshot or an HTML file. A pair is compared beside the lineages' steps. */
export type BundleQuery = ReportFilters & Pick<CompareQuery, 'baseline' | 'candidate'>;

export interface GateQuery extends CompareQuery {
  baseline: string;
  candidate: string;
  require?: (typeof GATE_REQUIREMENTS)[number];
  onUndecided?: (typeof UNDECIDED_RULES)[number];
  /** True unless it is turned off. */
  failOnCategory?: boolean;
  /** The least share of the candidate's responses that must pass all their checks. */
  minPassRate?: number;
  /** Decide also if the baseline failed on over a fifth of the cases. */
  allowBaselineFailures?: boolean;
  /** False passes without control battles, and ignores those that are stored. */
  controls?: boolean;
  /** Contestants that are not the baseline or the candidate, though their names look alike. */
  apart?: string[];
  /** Give the justifications on hidden cases, to an admin. */
  includeHidden?: boolean;
  /** Shares of the baseline's figure: 0.2 allows a fifth more. */
  maxCostIncrease?: number;
  maxLatencyIncrease?: number;
  /** The candidate's mean dollars for a response, and its p95 latency in milliseconds. */
  maxResponseCost?: number;
  maxLatencyMs?: number;
  /** The share of the evidence that may be lost to failed votes and unanswered cases. */
  maxFailureRate?: number;
}
