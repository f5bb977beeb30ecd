/** Names and replies come from files and models: their control characters must not drive the terminal. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD');
}

/** Results go to standard output. */
export function printResult(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(document: unknown): void {
  process.stdout.write(`${JSON.stringify(document, null, 2)}\n`);
}

let showsNotices = true;
export const areNoticesShown = () => showsNotices;

/** For work on our own files, whose progress tells the user nothing. An error is thrown, and so is still shown. */
export async function withoutNotices<Result>(work: () => Promise<Result>): Promise<Result> {
  showsNotices = false;
  try {
    return await work();
  } finally {
    showsNotices = true;
  }
}

/** Progress, warnings and errors go to standard error. */
export function printNotice(text: string): void {
  if (showsNotices) process.stderr.write(`${printable(text)}\n`);
}
