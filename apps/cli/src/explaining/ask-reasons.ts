import {
  type ExplainQuery,
  InputError,
  type JustifiedLosses,
  type ReasonsEstimate,
  type ReasonsReport,
} from '@tiebreak/contracts';
import { describeReasonsCost } from '@tiebreak/stats';
import { suggest } from '@tiebreak/text';
import type { LoadedConfig } from '../config/load-config';
import type { ApiClient } from '../connection/api-client';
import { wrap } from '../terminal/layout';
import { printNotice } from '../terminal/output';

export interface ReasonsOrder {
  /** Its ledger takes the cost. */
  arena: string;
  query: ExplainQuery;
  judge: string;
  /** Has the judge, if the arena's own is not meant. */
  loaded: LoadedConfig | undefined;
  /** From files. */
  losses?: JustifiedLosses;
  maxCalls?: number | undefined;
  maxCost?: number | undefined;
  dryRun?: boolean | undefined;
}

export type ReasonsOutcome = { estimate: ReasonsEstimate } | { reasons: ReasonsReport };

export function judgeIn({ name: file, setup }: LoadedConfig, name: string) {
  const judges = setup.judges ?? [];
  const judge = judges.find((one) => one.name === name);
  if (judge) return { ...judge, vendor: judge.vendor ?? undefined };
  const names = judges.map((one) => one.name);
  throw new InputError('unknown-judge', `${file} has no judge "${name}". ${suggest(name, names)}`);
}

async function ensureArena(api: ApiClient, arena: string): Promise<void> {
  if ((await api.listArenas()).some(({ name }) => name === arena)) return;
  await api.createArena({ arena });
  printNotice(wrap(`Created the config's arena "${arena}", to record the cost. The files are not imported.`));
}

/** Says what it will cost, and then asks, unless it is a dry run. */
export async function askReasons(api: ApiClient, order: ReasonsOrder): Promise<ReasonsOutcome> {
  const { arena, query, loaded, losses } = order;
  const { maxCalls = loaded?.config.sweep.maxCalls, maxCost = loaded?.config.sweep.maxCost } = order;
  const body = { judge: loaded ? judgeIn(loaded, order.judge) : order.judge, losses };
  const estimate = await api.estimateReasons({ arena, query, body });
  if (order.dryRun) return { estimate };
  printNotice(wrap(describeReasonsCost(estimate)));
  // A remote server has keys of its own.
  const keys = api.local && estimate.toMake > 0 ? loaded?.readKeys([order.judge], ['judges']) : undefined;
  if (losses) await ensureArena(api, arena);
  return { reasons: await api.findReasons({ arena, query, body: { ...body, maxCalls, maxCost, keys } }) };
}
