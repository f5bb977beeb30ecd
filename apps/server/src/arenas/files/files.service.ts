import { Injectable } from '@nestjs/common';
import { type Content, filesIn, InputError, mapFiles, type StoredFile } from '@tiebreak/contracts';
import { FilesRepository } from './files.repository';

const hashesOf = (files: StoredFile[]) => [...new Set(files.map(({ hash }) => hash))];

/** The bytes behind the images, files and artifacts that an arena's cases and responses refer to. */
@Injectable()
export class FilesService {
  constructor(private readonly files: FilesRepository) {}

  /** Takes what `SentFiles` has drained. Without an import, call it in the transaction that stores their rows. */
  store(arenaId: number, files: Map<string, string>, importId: number | null = null): Promise<void> {
    return this.files.add(arenaId, files, importId);
  }

  /** For each content, why it cannot be stored, if it refers to a file that the arena lacks. */
  async findFaults(arenaId: number, contents: Content[]): Promise<(string | undefined)[]> {
    const files = contents.map(filesIn);
    const hashes = hashesOf(files.flat());
    const heads = hashes.length > 0 ? await this.files.findHeads(arenaId, hashes) : [];
    const sizes = new Map(heads.map(({ hash, bytes }) => [hash, bytes]));
    return files.map((own) => {
      const lacking = own.find(({ hash, size }) => sizes.get(hash) !== size);
      return (
        lacking &&
        `the arena has no file with the hash ${lacking.hash.slice(0, 12)}… and ${lacking.size} bytes. Give its "data".`
      );
    });
  }

  /** It does not ask who may see the file. */
  async read(arenaId: number, hash: string): Promise<Buffer> {
    return (await this.readAll(arenaId, [hash])).get(hash)!;
  }

  async readAll(arenaId: number, hashes: string[]): Promise<Map<string, Buffer>> {
    const found = hashes.length > 0 ? await this.files.load(arenaId, hashes) : new Map<string, Buffer>();
    const lacking = hashes.find((hash) => !found.has(hash));
    if (lacking) throw new InputError('unknown-file', `The arena has no file ${lacking}.`);
    return found;
  }

  /** Puts `data` back into all their files. */
  async withData<Given extends Content>(arenaId: number, contents: Given[]): Promise<Given[]> {
    const bytes = await this.readAll(arenaId, hashesOf(contents.flatMap(filesIn)));
    return contents.map((content) =>
      mapFiles(content, (file) => ({ ...file, data: bytes.get(file.hash)!.toString('base64') })),
    );
  }
}
