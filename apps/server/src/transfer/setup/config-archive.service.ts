import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type ConfigQuery, type Contestant, LIMITS, type LiveSettings } from '@tiebreak/contracts';
import { Zip, ZipDeflate } from 'fflate';
import { stringify } from 'yaml';
import type { ArenaView } from '../../arenas/arena-view';
import { ArenasService } from '../../arenas/arenas.service';
import { SetupRepository } from '../../arenas/setup/setup.repository';
import { SweepFactsRepository } from '../../reports/fitting/sweep-facts.repository';
import { CandidatesRepository } from '../../runs/calibration/candidates.repository';
import { ExportsService } from '../exports/exports.service';
import { ConfigArchiveRepository } from './config-archive.repository';
import { withKnownBaseline } from './known-baseline';
import { candidatesToList } from './listed-candidates';

const TABLES = ['cases', 'responses', 'votes'] as const;
const COPY = '-copy';
/** Compressing holds the event loop. */
const BYTES_AT_ONCE = 256 * 1024;

/** An arena as `tiebreak.yaml` with its files, which `tiebreak run` takes as they are. */
@Injectable()
export class ConfigArchiveService {
  constructor(
    private readonly arenas: ArenasService,
    private readonly setups: SetupRepository,
    private readonly sweeps: SweepFactsRepository,
    private readonly exports: ExportsService,
    private readonly contents: ConfigArchiveRepository,
    private readonly candidates: CandidatesRepository,
  ) {}

  async *zip(name: string, query: ConfigQuery): AsyncGenerator<Uint8Array> {
    const arena = await this.arenas.view(name);
    const packed: Uint8Array[] = [];
    const zip = new Zip((error, chunk) => {
      if (error) throw error;
      packed.push(chunk);
    });
    const open = (path: string) => {
      const file = new ZipDeflate(path, { level: 1 });
      zip.add(file);
      return file;
    };

    const paths: Record<string, string> = {};
    for (const table of TABLES) {
      let file: ZipDeflate | undefined;
      const { chunks } = await this.exports.export(name, table, { ...query, format: 'jsonl' });
      for await (const chunk of chunks) {
        const bytes = Buffer.from(chunk);
        for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) {
          // An empty table gets no file, since a run would refuse it.
          file ??= open((paths[table] = `${table}.jsonl`));
          file.push(bytes.subarray(at, at + BYTES_AT_ONCE));
          await setImmediate();
        }
        yield* packed.splice(0);
      }
      file?.push(new Uint8Array(), true);
    }
    open('tiebreak.yaml').push(Buffer.from(await this.configOf(arena, paths, query)), true);
    zip.end();
    yield* packed;
  }

  private async configOf(
    arena: ArenaView,
    paths: Record<string, string>,
    query: ConfigQuery,
  ): Promise<string> {
    const setup = await this.setups.load(arena);
    const { rubric, settings, contestants, judges } = setup;
    const asCopy = query.pseudonyms || (await this.contents.hasAnonymousVotes(arena.id));
    const swept = await this.contents.findSweptCases(arena.id, query.includeHidden ?? false);
    const candidates = candidatesToList(await this.candidates.list(arena.id), setup);
    const sweep = await this.sweeps.findLatestOptions(arena);
    const hasLocalChats = arena.live?.contestants.some((name) => contestants.get(name)?.commandHash);
    const notes = [
      'Run it with: tiebreak run tiebreak.yaml',
      swept &&
        'The latest sweep covered only the cases under "onlyCases". Remove that key to judge them all.',
      asCopy &&
        'The arena has a new name, since votes without their voter’s name would count twice in the old one.',
      [...contestants.values()].some(({ commandHash }) => commandHash) &&
        'A server never learns a local command or application. Add each "command" or "http" again to generate further responses.',
      hasLocalChats &&
        'It has no "live", since a local command or application answers in the chats. A run leaves the arena’s chats as they are.',
    ];
    const config = {
      arena: asCopy ? arena.name.slice(0, LIMITS.nameLength - COPY.length) + COPY : arena.name,
      ...paths,
      contestants: [...contestants.values()].map(({ commandHash, ...contestant }) => nameFirst(contestant)),
      judges: [...judges.values()].map(nameFirst),
      candidates: candidates.length > 0 ? candidates.map(nameFirst) : undefined,
      sweep: sweep ? withKnownBaseline(sweep, contestants) : undefined,
      ...settings,
      // A run stores `live`, so a list without the local contestants would take them out of the arena's chats.
      live: hasLocalChats ? undefined : withModelsOnly(arena.live, contestants),
      rubric: nameFirst(rubric),
      onlyCases: swept ?? undefined,
    };
    return [...notes.flatMap((note) => (note ? `# ${note}` : [])), stringify(config)].join('\n');
  }
}

/** The config has no retired contestant. */
function withModelsOnly(live: LiveSettings | null, known: Map<string, Contestant>) {
  const contestants = live?.contestants.filter((name) => known.get(name)?.provider) ?? [];
  return contestants.length >= 2 ? { ...live, contestants } : undefined;
}

/** The store keeps no order of keys. */
const nameFirst = ({ name, ...rest }: { name: string }) => ({ name, ...rest });
