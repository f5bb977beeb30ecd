import { isUtf8 } from 'node:buffer';
import { Injectable } from '@nestjs/common';
import {
  type BlindPair,
  type CaseFile,
  filesAfter,
  InputError,
  type PairFileQuery,
} from '@tiebreak/contracts';
import { artifactsIn, isPage, pictureTypeOf } from '@tiebreak/contracts/shown-files';
import type { FileBlinder } from '@tiebreak/judging';
import { FilesService } from '../../arenas/files/files.service';
import type { UntrustedFile } from '../../platform/http/send-untrusted';
import { type AddressKey, addressOf } from './file-addresses';
import { framedPage } from './framed-page';
import { withoutImageNotes } from './image-notes/image-notes';
import { inlinePage } from './inline-page';

/** A pair that the caller may see. */
export interface VisiblePair {
  arenaId: number;
  /** Still with its hashes. */
  pair: BlindPair;
  caseFiles?: CaseFile[];
  /** For a voter, who gets only images and pages, and those masked. */
  blind?: { key: AddressKey; blinder: FileBlinder | undefined };
}

/** `[name]` would break a script or a selector. */
const IDENTIFIER = '_name_';

export const noSuchFile = () => new InputError('unknown-file', 'This pair has no such file.');

/** Gives a browser the files that a pair shows, and no others. */
@Injectable()
export class PairFilesService {
  constructor(private readonly files: FilesService) {}

  open(shown: VisiblePair, address: string, { page, side = 'a' }: PairFileQuery): Promise<UntrustedFile> {
    const isWanted = (file?: { hash: string }) => file && addressOf(file.hash, shown.blind?.key) === address;
    if (page === undefined) return this.openFile(shown, isWanted);
    const artifact = artifactsIn(shown.pair[side]).find(({ path, file }) => path === page && isWanted(file));
    if (!artifact || !isPage(artifact)) throw noSuchFile();
    return this.openPage(shown, side, page);
  }

  private async openFile(
    shown: VisiblePair,
    isWanted: (file: { hash: string }) => unknown,
  ): Promise<UntrustedFile> {
    const { context, a, b } = shown.pair;
    const images = [...context, ...a, ...b].flatMap(({ images = [] }) => images);
    const artifacts = artifactsIn([...a, ...b]).flatMap((artifact) =>
      artifact.file ? { ...artifact.file, mediaType: pictureTypeOf(artifact) } : [],
    );
    const matches = [...images, ...artifacts].filter(isWanted);
    const found = matches.find(({ mediaType }) => mediaType) ?? (shown.blind ? undefined : matches[0]);
    if (!found) throw noSuchFile();
    const bytes = await this.read(shown, found.hash);
    return { bytes, mediaType: found.mediaType ?? 'application/octet-stream' };
  }

  private async openPage(shown: VisiblePair, side: 'a' | 'b', page: string): Promise<UntrustedFile> {
    const { pair, caseFiles = [], blind } = shown;
    const asReferred = (path: string) => (blind ? path.replaceAll('[name]', IDENTIFIER) : path);
    const folder = filesAfter(caseFiles, artifactsIn(pair[side]));
    const hashes = new Map(folder.map(({ path, hash }) => [asReferred(path), hash]));
    const html = await inlinePage(asReferred(page), async (path) => {
      const hash = hashes.get(path);
      return hash === undefined ? undefined : this.read(shown, hash);
    });
    return { bytes: Buffer.from(framedPage(html)), mediaType: 'text/html' };
  }

  private async read({ arenaId, blind }: VisiblePair, hash: string): Promise<Buffer> {
    const bytes = await this.files.read(arenaId, hash);
    if (!blind) return bytes;
    if (bytes.includes(0)) return withoutImageNotes(bytes);
    // Read as Latin-1, a text in any other encoding than UTF-8 keeps its bytes and still shows its names.
    const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
    return blind.blinder
      ? Buffer.from(blind.blinder.text(bytes.toString(encoding), IDENTIFIER), encoding)
      : bytes;
  }
}
