/** Something that the Files step can do about a message. */
export type FileAction = 'map' | 'label' | 'judges' | 'baseline' | 'format' | 'skip' | 'replace';

const ACTION_BY_FLAG: Record<string, FileAction> = {
  '--map': 'map',
  '--label': 'label',
  '--as-judge': 'judges',
  '--judged-against': 'baseline',
  '--format': 'format',
  '--skip-bad-rows': 'skip',
  '--replace': 'replace',
};

const FLAG = new RegExp(String.raw`(?<![\w"-])(?:${Object.keys(ACTION_BY_FLAG).join('|')})(?![\w-])`, 'g');

export interface Advice {
  /** What was found, without advice for the command line. */
  finding: string;
  actions: FileAction[];
}

/**
 * A reader's text about one row has no code, so the flag that it names stands for one. A sentence with a flag is
 * left out whole, and the page offers its own control in that place.
 */
export function adviceIn(message: string): Advice {
  const actions = [...new Set(message.match(FLAG))].map((flag) => ACTION_BY_FLAG[flag]!);
  const lines = message.split('\n').map((line) =>
    line
      .split(/(?<=\.) (?=[A-Z])/)
      .filter((sentence) => sentence.search(FLAG) < 0)
      .join(' '),
  );
  return { finding: lines.filter(Boolean).join('\n'), actions };
}
