import type { FamiliarVotes } from '@tiebreak/contracts/familiar-votes';
import { LIMITS } from '@tiebreak/contracts/limits';
import type { VoteRow } from '@tiebreak/contracts/records';
import type { Dialect } from '../containers/csv-splitting';
import { isPlainCode } from './cell-values';
import { type Cells, Role } from './columns';
import { EMPTY, NOT_FOUND, SequenceIndex } from './sequence-index';
import { MOST_STATES, SpellingTrie, START, UNKNOWN } from './spelling-trie';

export interface VoteLayout {
  /** One for each column. */
  roles: number[];
  /** Whether the vote would be the same between other contestants, and they the same in another vote. */
  isExample(cells: Cells, vote: VoteRow): boolean;
}

const LINE_FEED = 10;
/** This and the control characters below it end a cell. In the middle of a row they make it unfamiliar. */
const CARRIAGE_RETURN = 13;
/** A case such as `41.0` needs tidying. */
const [FULL_STOP, ZERO] = [46, 48];
const UNFAMILIAR = -1;
/** Learning from an unfamiliar row costs about what this many familiar ones save. */
const COST_OF_LEARNING = 4;
const TRIAL_ROWS = 8000;

function emptyColumns(capacity: number) {
  const column = () => new Int32Array(capacity);
  return {
    line: column(),
    caseFrom: column(),
    caseTo: column(),
    modelA: column(),
    modelB: column(),
    example: column(),
  };
}

/**
 * Recognises the rows of a CSV file whose contestants and other cells the general reader has already accepted,
 * byte for byte, and whose case needs no tidying. It interprets nothing: any other row goes to that reader.
 */
export class FamiliarRows {
  private readonly spellings = new SpellingTrie();
  /** By the state of a name's spelling. */
  private readonly contestants = new Array<string | undefined>(MOST_STATES);
  /** Of the states of a row's other cells. */
  private readonly sequences = new SequenceIndex();
  /** By the number of that sequence. */
  private readonly examples: (VoteRow | undefined)[] = [];
  private credit = TRIAL_ROWS * COST_OF_LEARNING;
  private sifted = false;
  private bytes = Buffer.alloc(0);
  private columns = emptyColumns(0);
  private size = 0;

  constructor(private readonly layout: VoteLayout) {}

  /** False from when too many rows have been unfamiliar. */
  get paysOff(): boolean {
    return this.credit > 0;
  }

  /** Takes a row that the general reader has made this vote of. */
  learn(cells: Cells, vote: VoteRow): void {
    const { roles } = this.layout;
    if (!this.sifted || cells.length !== roles.length || !this.layout.isExample(cells, vote)) return;
    this.learnContestant(cells[roles.indexOf(Role.modelA)], vote.modelA);
    this.learnContestant(cells[roles.indexOf(Role.modelB)], vote.modelB);
    let example = EMPTY;
    for (const cell of cells.filter((_, column) => roles[column] === Role.other)) {
      const state = this.spellings.add(cell as string);
      example = state === UNKNOWN ? NOT_FOUND : this.sequences.add(example, state);
      if (example === NOT_FOUND) return;
    }
    this.examples[example] ??= vote;
  }

  /** Keeps the familiar ones of some whole rows without quotes, and hands over the rest. Returns the next line. */
  sift(rows: string, dialect: Dialect, line: number, onOther: (row: string, line: number) => void): number {
    if (3 * rows.length > this.bytes.length) {
      this.bytes = Buffer.alloc(6 * rows.length);
      this.columns = emptyColumns(Math.ceil((2 * rows.length) / this.layout.roles.length));
    }
    this.sifted = true;
    const { bytes } = this;
    const end = bytes.write(rows);
    const delimiter = dialect.delimiter.charCodeAt(0);
    const newline = dialect.newline.charCodeAt(0);
    for (let start = 0; start < end; line++) {
      let next = this.keep(start, delimiter, newline, line);
      if (next === UNFAMILIAR) {
        this.credit -= COST_OF_LEARNING;
        next = bytes.indexOf(newline, start) + 1;
        const row = bytes.toString('utf8', start, next - 1);
        onOther(row.endsWith('\r') ? row.slice(0, -1) : row, line);
      }
      start = next;
    }
    return line;
  }

  /** The rows that the last `sift` kept. */
  take(): FamiliarVotes | undefined {
    const { size, bytes, columns, contestants, examples } = this;
    this.credit += size;
    this.size = 0;
    this.sifted = false;
    if (size === 0) return undefined;
    return { size, ...columns, bytes, contestants, examples };
  }

  /** Only in its tidy spelling, so that two states are never the same contestant. */
  private learnContestant(cell: unknown, name: string): void {
    const state = cell === name ? this.spellings.add(name) : UNKNOWN;
    if (state !== UNKNOWN) this.contestants[state] = name;
  }

  /** Adds the row that starts here to the columns, and returns where the next one does. */
  private keep(at: number, delimiter: number, newline: number, line: number): number {
    const { bytes, columns, spellings, contestants, sequences, size: row } = this;
    const { roles } = this.layout;
    let modelA = START;
    let modelB = START;
    let example = EMPTY;
    let byte = delimiter;
    for (let column = 0; column < roles.length; column++) {
      if (byte !== delimiter) return UNFAMILIAR;
      const role = roles[column];
      if (role === Role.case) {
        const from = (columns.caseFrom[row] = at);
        while ((byte = bytes[at]!) !== delimiter && isPlainCode(byte)) at++;
        if (at - from > LIMITS.nameLength) return UNFAMILIAR;
        if (bytes[at - 1] === ZERO && bytes[at - 2] === FULL_STOP) return UNFAMILIAR;
        columns.caseTo[row] = at++;
      } else if (role === Role.unused) {
        while ((byte = bytes[at]!) !== delimiter && byte > CARRIAGE_RETURN) at++;
        at++;
      } else {
        let state = START;
        while ((byte = bytes[at++]!) !== delimiter && byte > CARRIAGE_RETURN)
          state = spellings.next(state, byte);
        if (role === Role.modelA) modelA = state;
        else if (role === Role.modelB) modelB = state;
        else example = sequences.find(example, state);
        if (example === NOT_FOUND) return UNFAMILIAR;
      }
    }
    if (byte === CARRIAGE_RETURN && newline === LINE_FEED) byte = bytes[at++]!;
    if (byte !== newline || modelA === modelB || this.examples[example] === undefined) return UNFAMILIAR;
    if (contestants[modelA] === undefined || contestants[modelB] === undefined) return UNFAMILIAR;
    columns.line[row] = line;
    columns.modelA[row] = modelA;
    columns.modelB[row] = modelB;
    columns.example[row] = example;
    this.size++;
    return at;
  }
}
