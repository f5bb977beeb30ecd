export { type Battle, BattleSample, type Meeting, type PlacedBattle } from './battle-sample';
export { type AnsweredCase, chooseControlCases, CONTROL_BATTLES } from './control-cases';
export { draw } from './draw';
export type { Goal } from './adaptive/doubts';
export { forfeitVerdicts, type Outcomes } from './adaptive/forfeits';
export { type AdaptiveState, type MatchupVerdict, nextRound, type Round } from './adaptive/next-round';
export { type FixedPolicy, type Pair, pairsOf } from './pairs';
export { createPlan, type Matchup, matchupAt, type Plan } from './plan';
export { type JudgedBattle, shownOrders } from './shown-order';
