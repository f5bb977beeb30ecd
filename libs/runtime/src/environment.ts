// The one module that reads the environment.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { InputError } from '@tiebreak/contracts/errors';

let dotEnv: NodeJS.Dict<string> | undefined;

const readDotEnv = () => (dotEnv ??= existsSync('.env') ? parseEnv(readFileSync('.env', 'utf8')) : {});

/** A variable from the environment, or else from `.env` in the working folder. An empty one is unset. */
export function readVariable(name: string): string | undefined {
  return process.env[name] || readDotEnv()[name] || undefined;
}

/** The address in `NAME_BASE_URL`, for the key in `NAME_API_KEY`. */
export function baseUrlBeside(keyVariable: string): string | undefined {
  const url = readVariable(keyVariable.replace(/_API_KEY$/, '_BASE_URL'));
  return url !== undefined && URL.canParse(url) ? url : undefined;
}

/** The names of the variables that hold keys. */
export function keyVariables(): string[] {
  return Object.keys({ ...readDotEnv(), ...process.env }).filter((name) => name.endsWith('_API_KEY'));
}

export type StoreLocation = { folder: string } | { url: string };

export function storeLocation(): StoreLocation {
  const url = readVariable('TIEBREAK_DATABASE_URL');
  return url ? { url } : { folder: resolve(readVariable('TIEBREAK_DATA_DIR') ?? '.tiebreak') };
}

export function remoteServer(): { url: string; token?: string } | undefined {
  const url = readVariable('TIEBREAK_URL');
  return url ? { url, token: readVariable('TIEBREAK_TOKEN') } : undefined;
}

/** The address at which people reach the server, where that is a name or a proxy. */
export function publicUrl(): URL | undefined {
  const text = readVariable('TIEBREAK_PUBLIC_URL');
  if (text === undefined) return undefined;
  if (/^https?:\/\/[^/?#@]+\/*$/.test(text) && URL.canParse(text)) return new URL(text);
  throw new InputError(
    'bad-url',
    `TIEBREAK_PUBLIC_URL is "${text}". Give an address with no path, such as https://tiebreak.example.com.`,
  );
}
