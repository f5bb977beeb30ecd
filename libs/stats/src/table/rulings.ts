// Rulings are kept apart from the votes, so that no statistic can take one for a further rater.

export interface TableBattle {
  case: number;
  turn: number;
  trial: number;
  /** `a` has the lower index. */
  a: number;
  b: number;
}

export interface TableRuling extends TableBattle {
  /** For `a`, from 0 to 1. */
  score: number;
  /** Who gave it. */
  voter: string | undefined;
}

export interface DatedRuling extends TableRuling {
  votedAt: string | undefined;
}

export const rulingKey = ({ case: index, turn, trial, a, b }: TableBattle) =>
  `${index} ${turn} ${trial} ${a} ${b}`;

const timeOf = ({ votedAt }: DatedRuling) => (votedAt === undefined ? -Infinity : Date.parse(votedAt));

/** By `rulingKey`. The latest stands: by time, where one without a time is the oldest, and then by order. */
export function standingRulings(given: DatedRuling[]): Map<string, TableRuling> {
  const standing = new Map<string, DatedRuling>();
  for (const ruling of given) {
    const earlier = standing.get(rulingKey(ruling));
    if (!earlier || timeOf(ruling) >= timeOf(earlier)) standing.set(rulingKey(ruling), ruling);
  }
  return standing;
}
