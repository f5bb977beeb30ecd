import { apiOf, type Server, serveCommands } from '../kit/serve';
import type { StoreKind } from '../kit/stores';
import { transfersWith } from '../kit/transfers';
import { createWorkspace, type Workspace } from '../kit/workspace';

export const sides = { model_a: 'ash', model_b: 'birch', winner: 'model_a' };
export const vote = { ...sides, prompt: 'Hello?', response_a: 'Hi.', response_b: 'Hey.' };

/** One served store for a whole `describe`. `newArena` makes an arena, with a writer who sends its events. */
export function eventsSuite(store: StoreKind) {
  let arenas = 0;
  const { fill, exported, post } = transfersWith(() => suite.server);
  const suite = {
    workspace: undefined as unknown as Workspace,
    server: undefined as unknown as Server,
    ...{ fill, exported, post, writerOf, newArena },
  };

  async function writerOf(arena: string) {
    const { id, token } = (
      await suite.server.api('invites', { kind: 'token', role: 'writer', arenas: [arena] })
    ).body;
    const headers = { authorization: `Bearer ${token}` };
    const send = (body: object, url = suite.server.url) =>
      apiOf(url, headers)(`arenas/${arena}/events`, body);
    return { send, headers, inviteId: id };
  }

  async function newArena(rows?: object[]) {
    const arena = `a${++arenas}`;
    if (rows) await fill(arena, rows);
    else await suite.server.api(`arenas/${arena}`, {});
    const api = (path: string, body?: object, method?: string) =>
      suite.server.api(`arenas/${arena}/${path}`, body, method);
    return {
      arena,
      api,
      ...(await writerOf(arena)),
      rows: (table: string) => exported(arena, `${table}?format=jsonl&includeHidden=true`),
      counts: async () => (await api('reports/rank')).body.counts,
      history: async () => (await api('history')).body.changes,
    };
  }

  beforeAll(async () => {
    suite.workspace = await createWorkspace(store);
    suite.server = await serveCommands(suite.workspace);
  });
  afterAll(() => suite.workspace.close());
  return suite;
}
