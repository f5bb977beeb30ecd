import { gunzipSync } from 'node:zlib';
import { httpError, type SeenRequest, verdict } from '../kit/loopback-provider';
import { range } from '../kit/sample-arena';
import type { StoreKind } from '../kit/stores';
import { sweepSuite } from '../kit/sweep-suite';
import { caseOf, importRows } from '../kit/voting';
import { arenaApi } from './arena-api';

/** A served store, with arenas whose texts are marked, and a search of the whole store for what is left of them. */
export function deletionSuite(store: StoreKind) {
  const suite = sweepSuite(store, { oneWorker: true });

  /** The rows of a backup that hold this text, cut short. */
  async function traces(text: string) {
    const { url, token } = suite.server;
    const response = await fetch(`${url}/api/backup`, { headers: { authorization: `Bearer ${token}` } });
    const backup = String(gunzipSync(Buffer.from(await response.arrayBuffer())));
    return [...backup.matchAll(new RegExp(`.{0,80}${text}.{0,40}`, 'g'))].map(([found]) => found);
  }

  /** Everything that it says quotes the markers in what it was sent. Each judge's verdict is against the model. */
  function quoting({ text, model }: SeenRequest) {
    const quote = [...new Set(text.match(/MARK\w+/g))].join(' ');
    if (model === 'writer') return `Written on ${quote}, in ${text.length} characters.`;
    if (model === 'refuser') return httpError(400, `Cannot take ${quote}.`, 'context_length_exceeded');
    return verdict(text.indexOf('Written') < text.indexOf('Given') ? 'B' : 'A', `It is about ${quote}.`);
  }

  /** Case 0 has the marker in its id, both turns, its check and a response. */
  async function markedArena(marker: string, cases = 4, judges = ['owl']) {
    const arena = arenaApi(suite.server);
    const words = range(cases).map((at) => `MARK${at === 0 ? marker : `other${at}`}`);
    const keys = words.map((word) => `id-${word}`);
    const rows = {
      cases: words.map((word, at) => ({
        ...caseOf(keys[at], `Tell of ${word}.`, { followUps: [`More of ${word}.`] }),
        checks: [{ type: 'contains', value: `Given for ${word}`, required: true }],
      })),
      responses: words.map((word, at) => ({
        case: keys[at],
        contestant: 'ash',
        content: `Given for ${word}.`,
      })),
    };
    const setup = {
      contestants: [
        { name: 'ash' },
        { name: 'birch', previous: 'ash', ...suite.provider.endpoint('openai', 'writer') },
      ],
      judges: judges.map((name) => ({
        name,
        ...suite.provider.endpoint('openai', name),
        price: { input: 1, output: 1 },
      })),
    };
    suite.provider.script = quoting;
    await importRows(suite.server, arena.name, rows, { setup });
    const remove = (kind: string, name: string) => arena.call('deletions', { kind, name, confirm: name });
    return { ...arena, rows, key: keys[0], remove };
  }

  return { suite, traces, quoting, markedArena };
}
