// How artifacts and images are shown, alike to judges, in the terminal and in the browser.
import type { Artifact, Image, Message } from './records';

const MEDIA_TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['webp', 'image/webp'],
  ['gif', 'image/gif'],
  ['svg', 'image/svg+xml'],
]);

export const extensionOf = (path: string) => /\.(\w+)$/.exec(path)?.[1]!.toLowerCase() ?? '';

/** The media type of an artifact that a browser can show as an image. */
export function pictureTypeOf({ path, file, diff }: Artifact): string | undefined {
  const type = file?.size ? MEDIA_TYPES.get(extensionOf(path)) : undefined;
  return type === 'image/svg+xml' || diff === undefined ? type : undefined;
}

/** An artifact that a model can be sent as an image. An SVG file is text to it. */
export function imageOf(artifact: Artifact): Image | undefined {
  const mediaType = pictureTypeOf(artifact);
  if (!mediaType || mediaType === 'image/svg+xml') return undefined;
  const { hash, size } = artifact.file!;
  return { hash, size, mediaType: mediaType as Image['mediaType'] };
}

export const isPage = ({ path, file }: Artifact) =>
  file !== undefined && ['html', 'htm'].includes(extensionOf(path));

/** A unified diff with its header, or one line for a file that has none. */
export function patchOf({ path, change, file, executable, diff }: Artifact): string {
  const mode = executable ? ', executable' : '';
  if (!diff) {
    if (!file) return `File ${path} deleted`;
    return `${diff === undefined ? 'Binary file' : 'File'} ${path} ${change} (${file.size} bytes${mode})`;
  }
  const before = change === 'added' ? '/dev/null' : `a/${path}`;
  const after = change === 'deleted' ? '/dev/null' : `b/${path}`;
  return `--- ${before}\n+++ ${after}${executable ? '\t(executable)' : ''}\n${diff}`;
}

/** The lines of a diff as they stand in the file, before and after. */
export const unsignedLines = (diff = '') => diff.replace(/^(?:@@.*|[-+ ])/gm, '');

export const artifactsIn = (messages: Message[]) => messages.flatMap(({ artifacts = [] }) => artifacts);
