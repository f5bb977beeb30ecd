// A scratch folder with a store of its own, and the built command line to run in it.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { commandFlags } from './node-flags';
import { createStore, type StoreKind } from './stores';

const ENTRY = resolve('dist/apps/cli/src/main.js');

export type Workspace = Awaited<ReturnType<typeof createWorkspace>>;

/** With `none`, no store is prepared: for commands on files, and for a true first start. */
export async function createWorkspace(
  store: StoreKind | 'none' = 'embedded',
  variables: Record<string, string> = {},
) {
  const scratch = process.env.TEST_SCRATCH!;
  const folder = mkdtempSync(join(scratch, 'workspace-'));
  const env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    ...(store !== 'none' && (await createStore(store, folder))),
    ...variables,
  };
  const limits: { fileKiB?: number } = {};
  const running = new Map<ChildProcess, Promise<unknown>>();

  function start(...args: string[]) {
    const limited = limits.fileKiB ? ['bash', '-c', `ulimit -f ${limits.fileKiB}; exec "$@"`, 'bash'] : [];
    const [program, ...words] = [...limited, process.execPath, ...commandFlags(scratch, env), ENTRY, ...args];
    const child = spawn(program, words, { cwd: folder, env });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    const ended = once(child, 'close').then(([status]) => {
      running.delete(child);
      return { status: status as number | null, ...output };
    });
    running.set(child, ended);
    function stop(signal: NodeJS.Signals) {
      child.kill(signal);
      return ended;
    }
    return { child, output, ended, stop };
  }

  /** Runs a command, and fails with what it printed unless it ends with this status. */
  async function exits(status: number, ...args: string[]) {
    const result = await start(...args).ended;
    if (result.status === status) return result;
    throw new Error(
      `tiebreak ${args.join(' ')} exited ${result.status}, not ${status}\n${result.stderr}${result.stdout}`,
    );
  }

  function write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
    return name;
  }

  return {
    folder,
    /** Changes apply to the commands started after them. */
    env,
    /** Likewise. A limit on the size of files stands in for a full disk. */
    limits,
    start,
    exits,
    json: async (...args: string[]) => JSON.parse((await exits(0, ...args, '--json')).stdout),
    write,
    writeLines: (name: string, rows: object[]) =>
      write(name, rows.map((row) => `${JSON.stringify(row)}\n`).join('')),
    read: (name: string) => readFileSync(join(folder, name), 'utf8'),
    async close() {
      for (const child of running.keys()) child.kill('SIGKILL');
      await Promise.all(running.values());
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
