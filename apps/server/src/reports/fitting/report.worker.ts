import { parentPort } from 'node:worker_threads';
import { InputError } from '@tiebreak/contracts/errors';
import {
  agreeReport,
  battlesBehind,
  type CaseVariables,
  casesWhere,
  checkGateFilters,
  compareWithBrief,
  effectsReport,
  evidenceToExport,
  explainSample,
  factorChoices,
  gateReport,
  type JudgeFacts,
  methodReport,
  publicConditions,
  publicReport,
  rankReport,
  reportBundle,
  settledBattles,
  StoredVariables,
  variableChoices,
  type VoteTable,
  VoteTableBuilder,
  withFindings,
} from '@tiebreak/stats';
import { yieldToOtherThreads } from '../../platform/threads/priority';
import { addPage, type ArenaPage, type VariablesPage, type VariablesRow } from './arena-pages';
import { asReaderSees, usesVariables } from './job-variables';
import type { FromReportWorker, JudgeCost, ReportJob, ToReportWorker } from './report-job';

/** The arena while its pages arrive, then its table, or the reason why it has none. */
let source: VoteTableBuilder | VoteTable | InputError = new VoteTableBuilder();

/** The variables while their pages arrive, and then those of the table. */
let arriving = new StoredVariables();
let variables: CaseVariables | undefined;

function receiveVariables({ json }: VariablesPage): void {
  for (const row of JSON.parse(json) as VariablesRow[]) arriving.add(...row);
}

function receive(page: ArenaPage): void {
  if (page.of === 'setup') {
    source = new VoteTableBuilder(page.settings).ignoreVariables();
    [arriving, variables] = [new StoredVariables(), undefined];
  }
  try {
    if (source instanceof VoteTableBuilder) addPage(source, page);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    source = error;
  }
}

function withCosts(table: VoteTable, costs: JudgeCost[]): VoteTable {
  const costOf = (voter: JudgeFacts) =>
    costs.find(({ name, revision }) => name === voter.name && revision === voter.revision)?.cost;
  return { ...table, voters: table.voters.map((voter) => ({ ...voter, cost: costOf(voter) })) };
}

function reportOf(
  votes: VoteTable,
  { request, costs, judging, findings, rubrics, controls, chats, changedBattles }: ReportJob,
): object {
  // The table knows only of imported changed battles. The job's list is the arena's whole one.
  const hasExtras = [chats, changedBattles, votes.changedBattles ?? []].some(({ length }) => length > 0);
  const table = hasExtras ? { ...votes, chats, changedBattles } : votes;
  switch (request.kind) {
    case 'method':
      return methodReport(table);
    case 'variables':
      return variableChoices(table);
    case 'cases':
      return casesWhere(table, request.query);
    case 'conditions':
      return publicConditions(table, request.query.where ?? []);
    case 'filters':
      checkGateFilters(table, request.query, request.coming);
      return {};
    case 'rank':
      return rankReport(withFindings(table, findings), request.query);
    case 'agree':
      return agreeReport(withCosts(table, costs), request.query);
    case 'settled':
      return settledBattles(table, request.query);
    case 'effects':
      return effectsReport(table, request.query);
    case 'factors':
      return factorChoices(table);
    case 'compare':
      return compareWithBrief(withFindings(table, findings), request.query, {
        ...request,
        rubrics,
        controls,
        judging,
      });
    case 'bundle':
      return reportBundle(withFindings(withCosts(table, costs), findings), request.query, {
        ...request,
        rubrics,
        controls,
        judging,
      });
    case 'explain':
      return explainSample(withFindings(table, findings), request.query, {
        sequences: request.sequences,
        rubrics,
      });
    case 'public':
      return publicReport(withFindings(table, findings), { sequences: request.sequences, rubrics });
    case 'behind':
      return battlesBehind(table, request.query, { sequences: request.sequences, rubrics }, request.page);
    case 'evidence':
      return evidenceToExport(
        withFindings(table, findings),
        { ...request, controls },
        request.includeHidden,
        request.always,
      );
    case 'gate':
      return gateReport(withFindings(table, findings), request.query, { ...request, controls });
  }
}

function answer(job: ReportJob): FromReportWorker {
  try {
    if (source instanceof InputError) throw source;
    if (source instanceof VoteTableBuilder) source = source.build();
    if (!usesVariables(source, job.request)) return { json: JSON.stringify(reportOf(source, job)) };
    if (job.hasVariables) [variables, arriving] = [arriving.of(source), new StoredVariables()];
    // Which of a run's cases are hidden may change while its table stays the same.
    else if (!variables || job.request.query?.run !== undefined) return { needs: 'variables' };
    const [table, request] = asReaderSees({ ...source, variables }, job.request);
    return { json: JSON.stringify(reportOf(table, { ...job, request })) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

yieldToOtherThreads();

parentPort!.on('message', (message: ToReportWorker) => {
  if ('page' in message) receive(message.page);
  else if ('variables' in message) receiveVariables(message.variables);
  else parentPort!.postMessage(answer(message));
});
