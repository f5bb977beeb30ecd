import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD/i;
const PASSWORD_IN_URL = /:\/\/[^/\s:@]*:([^/\s]+)@/;
/** Shorter values are settings such as `true` and `4096`, and masking them would garble the text. */
const SHORTEST_SECRET = 6;

export type Mask = (text: string) => string;

/** Masks what a command may know in secret: from its environment, and from `.env` here or in its own folder. */
export function secretsMask(folder: string): Mask {
  const fromEnvironment = Object.entries(process.env).map(([name, value = '']) =>
    SECRET_NAME.test(name) ? value : PASSWORD_IN_URL.exec(value)?.[1],
  );
  const fromFiles = [resolve('.env'), resolve(folder, '.env')]
    // Python users give that name to a virtual environment's folder.
    .filter((path) => existsSync(path) && statSync(path).isFile())
    .flatMap((path) => Object.values(parseEnv(readFileSync(path, 'utf8'))));
  return maskOf([...fromEnvironment, ...fromFiles].filter((value) => value !== undefined));
}

function maskOf(secrets: string[]): Mask {
  const spellings = secrets
    .flatMap((secret) => [
      secret,
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret),
      ...secret.split('\n'),
    ])
    .map((spelling) => spelling.trim())
    .filter(({ length }) => length >= SHORTEST_SECRET)
    // One secret may be a part of another.
    .sort((x, y) => y.length - x.length);
  return (text) => spellings.reduce((masked, spelling) => masked.replaceAll(spelling, '[masked]'), text);
}
