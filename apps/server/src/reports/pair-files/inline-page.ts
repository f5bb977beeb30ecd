// A page in the frame can request nothing, so the files that it refers to are written into it as data URLs.
import { posix } from 'node:path';
import { extensionOf } from '@tiebreak/contracts/shown-files';

/** Undefined if the folder has no such file. */
export type ReadFolderFile = (path: string) => Promise<Buffer | undefined>;

const MEDIA_TYPES = new Map(
  Object.entries({
    ...{
      css: 'text/css;charset=utf-8',
      js: 'text/javascript;charset=utf-8',
      mjs: 'text/javascript;charset=utf-8',
    },
    ...{ png: 'image/png', jpg: 'image/jpeg', jpeg: 'image/jpeg', webp: 'image/webp', gif: 'image/gif' },
    ...{ svg: 'image/svg+xml', avif: 'image/avif', ico: 'image/x-icon' },
    ...{ woff: 'font/woff', woff2: 'font/woff2', ttf: 'font/ttf', otf: 'font/otf' },
    ...{ mp3: 'audio/mpeg', wav: 'audio/wav', mp4: 'video/mp4', webm: 'video/webm' },
  }),
);
/** An attribute, `url(…)`, `@import` or a module's import, and then the address, with or without quotes. */
const REFERENCE =
  /(\b(?:src|href|poster)\s{0,9}=|\burl\(|\bimport\s{0,9}\(?|\bfrom)(\s{0,9})(?:"([^"\n]{1,1024})"|'([^'\n]{1,1024})'|([^\s"'<>()]{1,1024}))/gi;
/** A file may be referred to many times, and from files that are. */
const MOST_ADDED_CHARACTERS = 32 * 2 ** 20;

function pathOf(address: string, folder: string): string | undefined {
  if (/^(?:[a-z][\w+.-]*:|\/\/)/i.test(address)) return undefined;
  try {
    return posix.join(folder, decodeURIComponent(address.replace(/[?#].*/, '')));
  } catch {
    return undefined;
  }
}

/** A reference to a file that is not there, to one that refers back, or beyond the limit stays, and loads nothing. */
export async function inlinePage(page: string, read: ReadFolderFile): Promise<string> {
  const urls = new Map<string, string | undefined>();
  let room = MOST_ADDED_CHARACTERS;

  async function dataUrlOf(path: string): Promise<string | undefined> {
    const type = MEDIA_TYPES.get(extensionOf(path));
    if (!type || urls.has(path)) return urls.get(path);
    urls.set(path, undefined);
    const bytes = await read(path);
    if (!bytes) return undefined;
    const whole = type.startsWith('text/') ? Buffer.from(await inline(bytes.toString(), path)) : bytes;
    urls.set(path, `data:${type};base64,${whole.toString('base64')}`);
    return urls.get(path);
  }

  async function inline(text: string, path: string): Promise<string> {
    let [written, from] = ['', 0];
    for (const match of text.matchAll(REFERENCE)) {
      const [whole, lead, space, double, single, bare] = match;
      const address = (double ?? single ?? bare)!;
      if (bare && /^(?:import|from)/i.test(lead!)) continue;
      // The page's own folder is the likeliest root of its site.
      const folders = address.startsWith('/') ? [posix.dirname(page), '.'] : [posix.dirname(path)];
      let url: string | undefined;
      for (const target of folders.flatMap((folder) => pathOf(address, folder) ?? []))
        url ??= await dataUrlOf(target);
      if (!url || url.length > room) continue;
      room -= url.length;
      const quote = double ? '"' : single ? "'" : '';
      written += `${text.slice(from, match.index)}${lead}${space}${quote}${url}${quote}`;
      from = match.index + whole.length;
    }
    return written + text.slice(from);
  }

  return inline((await read(page))?.toString() ?? '', page);
}
