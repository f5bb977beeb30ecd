import type {
  Contestant,
  Endpoint,
  Judge,
  Rubric,
  SweepOptions,
  SweepRequest,
  SweepScope,
  Tier,
  WithCascade,
} from '@tiebreak/contracts';
import { hasEndpoint } from '@tiebreak/contracts';
import { type Maker, rubricOfJudge } from '@tiebreak/judging';
import type { Pair } from '@tiebreak/scheduling';
import type { TitledEndpoint } from '../../calls/keys/keys.service';
import type { Inquiry, InquirySpec } from '../stages/inquiry/inquiry';

/** A cascade is two callers, the cheap member and then the strong one. Both have the cascade's revision. */
export type JudgeSpec = { role: 'judge'; settings: Judge; revision: string; member?: Membership };
export type Membership = { of: WithCascade<Judge>; tier: Tier };
export type MemberSpec = JudgeSpec & { member: Membership };
export type ContestantSpec = { role: 'contestant'; settings: Contestant & Endpoint };
export type CallerSpec = JudgeSpec | ContestantSpec;

/** Everything that a worker needs to know of a sweep, fixed when it starts. */
export interface SweepSpec {
  arenaId: number;
  /** The run whose rows it reads and writes. An estimate may have none. */
  runId?: number;
  options: SweepOptions;
  /** The arena's. See `rubricOfJudge`. */
  rubric: Rubric;
  /** In their seeded order. */
  cases: readonly string[];
  contestants: string[];
  /** For `best` and `ranking`, the pairs to choose from. */
  pairs: Pair[];
  /** The contestants to generate responses for, and then the judges. */
  callers: CallerSpec[];
  /** How many trials each contestant with a provider or a command is to have. */
  generatedTrials: Record<string, number>;
  /** An error or a timeout is its contestant's loss. */
  failuresLose?: boolean;
  skipsSelfNaming: boolean;
  /** The contestants whose names are masked where a response introduces itself. */
  masked?: Maker[];
  /** All the pairs on a case come together, for the sake of a provider's cache. */
  caseByCase?: boolean;
  retriesFailures: boolean;
  /** See `RunState`. */
  continuesRun?: number;
  /** False if it was asked to judge only what is stored. */
  generate?: boolean;
  /** A sweep with this has no pairs, and asks nothing but control battles. */
  controls?: SweepRequest['controls'];
  /** A sweep with this has no pairs either, and stores no vote in the arena. */
  inquiry?: InquirySpec;
}

/** What the server itself may ask of a sweep. */
export type SweepWork = SweepRequest & { inquiry?: Inquiry };

export interface SweepStart extends Pick<SweepSpec, 'continuesRun'> {
  /** It goes on with an earlier sweep's work: what is missing, or the failures too. */
  resumes?: 'missing' | 'failures';
}

export const isMember = (caller: CallerSpec): caller is MemberSpec =>
  caller.role === 'judge' && !!caller.member;

/** The judge whose votes a caller gives: itself, or its cascade. */
export const asVoter = ({ settings, revision, member }: JudgeSpec): JudgeSpec => ({
  role: 'judge',
  settings: member?.of ?? settings,
  revision,
});

export const votersOf = ({ callers }: Pick<SweepSpec, 'callers'>) =>
  callers.flatMap((caller) =>
    caller.role === 'judge' && caller.member?.tier !== 'cheap' ? asVoter(caller) : [],
  );

export const makerOf = ({ masked }: SweepSpec, contestant: string) =>
  masked?.find(({ name }) => name === contestant);

export const isAdaptive = ({ pairs }: SweepOptions) => pairs === 'best' || pairs === 'ranking';

export function endpointOf({ settings }: CallerSpec): Endpoint | undefined {
  return hasEndpoint(settings) ? settings : undefined;
}

export const titleOf = ({ role, settings }: CallerSpec) => `The ${role} "${settings.name}"`;

/** The user's own templates that go into a caller's requests. */
export function templatesOf({ rubric }: SweepSpec, { role, settings }: CallerSpec): string[] {
  const templates =
    role === 'contestant' ? [settings.system, settings.prompt] : [rubricOfJudge(settings, rubric).prompt];
  return hasEndpoint(settings) ? templates.filter((template) => template !== undefined) : [];
}

/** The callers that are models, and not rules. */
export function endpointsOf({ callers }: Pick<SweepSpec, 'callers'>): TitledEndpoint[] {
  return callers.flatMap((caller) => {
    const endpoint = endpointOf(caller);
    return endpoint ? { title: titleOf(caller), endpoint } : [];
  });
}

/** The request that does the same work again, under the arena's present settings. */
export function requestOf({ options, cases, contestants, callers, controls }: SweepSpec): SweepScope {
  const judges = votersOf({ callers }).map(({ settings }) => settings.name);
  return { options, cases: [...cases], contestants, judges, controls };
}
