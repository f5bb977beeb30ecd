import { Presets, SingleBar } from 'cli-progress';
import { areNoticesShown, printable } from './output';

/** A bar on a terminal, and a line now and then in a log. It appears with its first value. */
export class ProgressBar {
  private bar?: SingleBar;

  constructor(
    private readonly label: string,
    private readonly unit: string,
  ) {}

  show(done: number, total: number, note = ''): void {
    if (!areNoticesShown()) return;
    const payload = { note: printable(note) };
    if (!this.bar) {
      this.bar = new SingleBar(
        {
          format: `${this.label} {bar} {value}/{total} ${this.unit}{note}`,
          barsize: 24,
          stream: process.stderr,
          noTTYOutput: true,
          notTTYSchedule: 10_000,
          linewrap: true,
          gracefulExit: false,
        },
        Presets.shades_classic,
      );
      this.bar.start(total, done, payload);
    }
    this.bar.setTotal(total);
    this.bar.update(done, payload);
  }

  stop(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}
