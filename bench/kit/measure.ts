import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { installedPath } from '@tiebreak/runtime';

export const TIEBREAK = [process.execPath, installedPath('dist/apps/cli/src/main.js')];

export interface ProcessCost {
  seconds: number;
  /** User and system time. Other load on the machine changes it less than it changes `seconds`. */
  cpuSeconds: number;
  peakMiB: number;
  stdout: string;
}

/** Runs a whole process under GNU time, which reads its peak memory. Fails unless it exits with 0. */
export async function measureProcess(
  command: readonly string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<ProcessCost> {
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)('time', ['-f', '\n%U %S %M', ...command], {
    ...options,
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - start) / 1000;
  const [user, system, kibibytes] = stderr.trimEnd().split('\n').at(-1)!.split(' ').map(Number);
  return { seconds, cpuSeconds: user! + system!, peakMiB: kibibytes! / 1024, stdout };
}

export async function measureCall<Result>(work: () => Result) {
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpuStart);
  return { seconds: (performance.now() - start) / 1000, cpuSeconds: (user + system) / 1e6, result };
}

/** Runs the rivals in turn, several times over, and keeps each one's quickest run: noise only ever adds time. */
export async function quickestOf<const Rivals extends readonly (() => Promise<{ seconds: number }>)[]>(
  rounds: number,
  ...rivals: Rivals
): Promise<{ [Place in keyof Rivals]: Awaited<ReturnType<Rivals[Place]>> }> {
  const best: { seconds: number }[] = [];
  for (let round = 0; round < rounds; round++) {
    for (const [place, rival] of rivals.entries()) {
      const cost = await rival();
      if (cost.seconds < (best[place]?.seconds ?? Infinity)) best[place] = cost;
    }
  }
  return best as never;
}

export type MedianCost = Omit<ProcessCost, 'stdout'>;

function medianCost(runs: ProcessCost[]): MedianCost {
  const median = (figure: keyof MedianCost) => {
    const sorted = runs.map((run) => run[figure]).sort((x, y) => x - y);
    return (sorted[Math.floor((runs.length - 1) / 2)]! + sorted[Math.floor(runs.length / 2)]!) / 2;
  };
  return { seconds: median('seconds'), cpuSeconds: median('cpuSeconds'), peakMiB: median('peakMiB') };
}

/** Runs the rivals in turn, several times over, and gives each one's medians. An absent rival has none. */
export async function medianOf<const Rivals extends readonly ((() => Promise<ProcessCost>) | undefined)[]>(
  rounds: number,
  ...rivals: Rivals
): Promise<{ [Place in keyof Rivals]: MedianCost | Extract<Rivals[Place], undefined> }> {
  const runs = rivals.map((): ProcessCost[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [place, rival] of rivals.entries()) if (rival) runs[place]!.push(await rival());
  }
  return runs.map((own) => (own.length > 0 ? medianCost(own) : undefined)) as never;
}
