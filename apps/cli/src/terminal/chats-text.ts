import type { ChatRecord, FixedChats, LiveOverview } from '@tiebreak/contracts';
import { counted, formatCount, formatDollars, formatPercent } from '@tiebreak/stats/wording';
import { ifKnown, joinBlocks, tableOf, wrap } from './layout';

const TITLE_LETTERS = 30;

function shortened(title: string): string {
  const letters = [...title];
  return letters.length > TITLE_LETTERS ? `${letters.slice(0, TITLE_LETTERS - 1).join('')}…` : title;
}

function headline({ settings, today, chats }: LiveOverview): string {
  const total = Object.values(chats).reduce((sum, count) => sum + count, 0);
  const counts = `${counted(total, 'chat')}: ${formatCount(chats.voted)} voted on, ${formatCount(chats.failed)} failed.`;
  if (!settings)
    return `Chats are off. ${total > 0 ? counts : 'Set "live" in a config, or turn them on under Chats in the browser.'}`;
  const reserved = today.reserved > 0 ? `, and ${formatDollars(today.reserved)} is reserved` : '';
  return `${counts} Today (UTC) they have cost ${formatDollars(today.spent)} of ${formatDollars(settings.maxCostPerDay)}${reserved}.`;
}

export function describeChats(overview: LiveOverview, latest: ChatRecord[]): string {
  const { contestants } = overview;
  return joinBlocks(
    wrap(headline(overview)),
    contestants.length > 0 &&
      tableOf(contestants, [
        { title: 'Contestant', text: true, cell: ({ name }) => name },
        { title: 'Chats', cell: ({ chats }) => formatCount(chats) },
        { title: 'Failed', cell: ({ failures }) => formatCount(failures) },
        { title: 'Error rate', cell: ({ errorRate }) => ifKnown(errorRate, formatPercent) },
      ]),
    ...contestants.flatMap(({ name, problem, lastFailure }) => [
      problem && wrap(`This server does not draw ${name}. ${problem}`),
      lastFailure && wrap(`The last failure of ${name}: ${lastFailure}`),
    ]),
    latest.length > 0 &&
      tableOf(latest, [
        { title: 'Latest chats', text: true, cell: ({ id }) => id },
        {
          title: 'State',
          text: true,
          cell: ({ state, fixedCase }) => (fixedCase ? `${state}, added` : state),
        },
        { title: 'Rater', text: true, cell: ({ rater }) => rater },
        { title: 'First message', text: true, cell: ({ title }) => shortened(title) },
      ]),
  );
}

export function describeAddedChats({ cases, added }: FixedChats): string {
  const known = cases.length > added ? ` It had ${formatCount(cases.length - added)} already.` : '';
  return wrap(
    `Added ${counted(added, 'chat')} to the arena's fixed cases.${known} The next run has every contestant answer them.`,
  );
}
