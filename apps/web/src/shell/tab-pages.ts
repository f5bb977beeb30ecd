import type { ComponentType } from 'react';
import type { ArenaTab } from './arena-tabs';

/** Each tab is its own download, so that a rater's browser never gets the code of the reports. */
export const TAB_PAGES: Record<ArenaTab['path'], () => Promise<ComponentType>> = {
  vote: async () => (await import('../voting/voting.page')).VotingPage,
  results: async () => (await import('../results/results.page')).ResultsPage,
  battles: async () => (await import('../battles/battles.page')).BattlesPage,
  method: async () => (await import('../method/method.page')).MethodPage,
  runs: async () => (await import('../runs/runs.page')).RunsPage,
  raters: async () => (await import('../raters/raters.page')).RatersPage,
  review: async () => (await import('../review/review.page')).ReviewPage,
  'setup/chats': async () => (await import('../setup/chats/chats.page')).ChatsPage,
  'results/judges/calibrate': async () => (await import('../calibration/calibration.page')).CalibrationPage,
  spend: async () => (await import('../spend/spend.page')).ArenaSpendPage,
  setup: async () => (await import('../setup/setup.page')).SetupPage,
  history: async () => (await import('../history/history.page')).HistoryPage,
};
