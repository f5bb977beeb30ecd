import {
  type BrokenCheck,
  changeRows,
  counted,
  describeCounts,
  describeFinding,
  describeRelated,
  describeVoters,
  FINDINGS_TITLE,
  formatCount,
  type NetRow,
  netTables,
  ONLY_ASSOCIATIONS,
} from '@tiebreak/stats';
import type { FindingLink } from '../explaining/finding-links';
import {
  changeColumns,
  describeBrokenCheck,
  netColumns,
  reasonsOf,
  regressionTitle,
  shownRegressions,
} from '../terminal/comparison-tables';
import { titleOf } from '../terminal/explain-text';
import { joinBlocks } from '../terminal/layout';
import { literal, markdownTable } from '../terminal/markdown';
import { printable } from '../terminal/output';
import { SHOWN_FINDINGS } from './gate-findings';
import type { GateResult } from './gate-result';
import { describeEarlyStop, describeWork, headlineOf, otherCheckRegressions } from './gate-text';

/** GitHub takes 65,536 characters in a comment, and the action adds a few lines. */
const ROOM = 64_000;
const ROOM_FOR_REGRESSIONS = 25_000;
const ROOM_FOR_CHECKS = 8000;
const MOST_ROWS = 30;

/** Leaves out what does not fit. */
function within(room: number, blocks: (string | false)[]): string[] {
  return blocks.filter((block): block is string => {
    if (!block || block.length + 2 > room) return false;
    room -= block.length + 2;
    return true;
  });
}

function netTable(title: string, rows: NetRow[]): string {
  if (rows.length <= MOST_ROWS) return markdownTable(rows, netColumns(title));
  const worst = rows.toSorted((x, y) => Number(y.flagged ?? 0) - Number(x.flagged ?? 0) || x.high! - y.high!);
  const note = `These are the worst ${MOST_ROWS} of ${formatCount(rows.length)}. The JSON has all.`;
  return joinBlocks(markdownTable(worst.slice(0, MOST_ROWS), netColumns(title)), note);
}

function checkList(title: string, checks: BrokenCheck[]): string | false {
  const items = within(
    ROOM_FOR_CHECKS,
    checks.map((check) => `- ${literal(describeBrokenCheck(check))}`),
  );
  return items.length > 0 && joinBlocks(`**${title}**`, items.join('\n'));
}

function regressionList(result: GateResult, asked: number | undefined): string | false {
  const items = within(
    ROOM_FOR_REGRESSIONS,
    shownRegressions(result, asked).map((regression) =>
      [
        `- ${literal(regressionTitle(regression))}`,
        ...reasonsOf(regression).map((reason) => `  - ${literal(reason)}`),
      ].join('\n'),
    ),
  );
  const title = `The worst ${formatCount(items.length)} of ${counted(result.regressed, 'regressed case')}`;
  return (
    items.length > 0 && joinBlocks(`<details><summary>${title}</summary>`, items.join('\n'), '</details>')
  );
}

/** A bracket would end the link. */
const link = (text: string, address: string) =>
  `[${text}](${address.replaceAll('(', '%28').replaceAll(')', '%29')})`;

function findingList({ findings }: GateResult, linkOf: FindingLink | undefined): string | false {
  const items = (findings ?? []).slice(0, SHOWN_FINDINGS).map((finding) => {
    const address = linkOf?.(finding);
    const sentences = [`${finding.label}.`, describeFinding(finding), describeRelated(finding)];
    const text = `**${titleOf(finding)}:** ${literal(sentences.filter(Boolean).join(' '))}`;
    return `- ${text}${address ? ` ${link('Battles', address)}` : ''}`;
  });
  return items.length > 0 && joinBlocks(`**${FINDINGS_TITLE}**`, items.join('\n'), ONLY_ASSOCIATIONS);
}

/** The run's page in the web app at `server`. */
function runLink({ arena, runId }: GateResult, server: string | undefined): string | false {
  if (server === undefined || arena === undefined || runId === undefined) return false;
  return link(`Run ${runId} in Tiebreak`, `${server}/arenas/${encodeURIComponent(arena)}/runs/${runId}`);
}

export function gateMarkdown(
  result: GateResult,
  regressions?: number,
  server?: string,
  linkOf?: FindingLink,
): string {
  const { baseline, candidate, summary, reason, checks, unfinished, net, warnings } = result;
  const changes = changeRows(result);
  const grounds = [
    net !== null && `By ${describeVoters(result.voters, result.counts)}: ${describeCounts(result.counts)}`,
    describeWork(result),
  ];
  const blocks = within(ROOM, [
    `### ${headlineOf(result)}: ${literal(candidate)} against ${literal(baseline)}`,
    literal(reason),
    literal([summary, describeEarlyStop(result)].filter(Boolean).join(' ')),
    runLink(result, server),
    checks.length > 1 &&
      !unfinished &&
      markdownTable(checks, [
        { title: 'Check', text: true, cell: ({ name }) => name },
        { title: 'Outcome', text: true, cell: ({ outcome }) => outcome },
        { title: 'Why', text: true, cell: ({ message }) => message },
      ]),
    checkList('Checks that fail the gate', result.brokenChecks),
    findingList(result, linkOf),
    ...(net === null ? [] : netTables(result)).map(([title, rows]) => netTable(title, rows)),
    changes.length > 0 && markdownTable(changes, changeColumns(result)),
    checkList('Checks that it breaks where the baseline does better', otherCheckRegressions(result)),
    regressionList(result, regressions),
    warnings.map(({ message }) => `- **Warning:** ${literal(message)}`).join('\n'),
    literal(grounds.filter(Boolean).join(' ')),
  ]);
  return `${printable(joinBlocks(...blocks))}\n`;
}
