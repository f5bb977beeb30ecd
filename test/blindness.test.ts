import { io } from 'socket.io-client';
import { serve, signIn, tokenIn } from './kit/serve';
import { CHEAPER_STORE } from './kit/stores';
import { until } from './kit/until';
import { caseOf, importRows, orchard } from './kit/voting';
import { createWorkspace } from './kit/workspace';

const [FIRST, SECOND] = ['zebra-secret', 'zebra-other'];
const checks = [{ name: 'zebra check', type: 'contains', value: 'zebra value' }];
const keys = Array.from({ length: 12 }, (_, index) => `zebra-case-${index}`);

/** The marker stands in every field that is not a text to be voted on. */
const rows = {
  cases: keys.map((key, index) => ({
    ...caseOf(key, `Question ${index}`),
    category: 'zebra category',
    checks,
  })),
  responses: keys.flatMap((key) =>
    [FIRST, SECOND].map((contestant, side) => ({
      ...{ case: key, contestant, cost: 0.7654321, latencyMs: 0.7654321, score: 0.7654321 },
      content: [
        { role: 'system', content: `You are ${contestant}.` },
        { role: 'assistant', content: `Reply ${side}` },
      ],
    })),
  ),
  votes: keys.flatMap((key) =>
    ['model_a', 'model_b'].map((winner, judge) => ({
      ...{ case: key, modelA: FIRST, modelB: SECOND, winner },
      ...{ voter: `zebra-judge-${judge}`, justification: 'zebra opinion' },
    })),
  ),
};
const setup = {
  rubric: {
    name: 'zebra rubric',
    checks,
    prompt: 'zebra {{response_a}} {{response_b}}',
    reply: { pattern: '(zebra|horse)', labels: { zebra: 'A', horse: 'B' } },
  },
  contestants: [{ name: FIRST, vendor: 'zebra vendor', tier: 'zebra tier', metadata: { zebra: 'zebra' } }],
  judges: [{ name: 'zebra-rule', rule: 'checks' }],
};

test('no byte that a rater gets names a contestant, a judge or a lane, until the arena closes', async () => {
  const workspace = await createWorkspace(CHEAPER_STORE);
  try {
    const server = await serve(workspace);
    await importRows(server, 'study', rows, { setup });
    await importRows(server, 'zebra-arena', orchard(1));
    const mix = { dispute: 0.4, calibration: 0.4, answerKey: 'zebra-judge-0' };
    expect((await server.api('arenas/study/study', mix, 'PUT')).status).toBe(200);
    const { link } = (await server.api('invites', { kind: 'group', name: 'zebra team', arenas: ['study'] }))
      .body;
    const { api, headers } = await signIn(link, 'rater-1');

    let received = '';
    async function call(path: string, body?: object, method?: string) {
      const answer = await api(path, body, method);
      received += JSON.stringify([[...answer.headers], answer.body]);
      return answer.body;
    }

    const shapes = new Set<string>();
    for (let next; (next = (await call('arenas/study/hand', {})).assignments[0]);) {
      shapes.add(JSON.stringify(next).replace(/[\da-f]+/g, '0'));
      const path = `arenas/study/answers/${next.ticket}`;
      await call(path, { choice: 'A', criteria: [{ name: 'none', choice: 'A' }] }, 'PUT');
      await call(path, { skip: 'cannot_judge' }, 'PUT');
      await call(path, undefined, 'DELETE');
      await call(`${path.slice(0, -16)}${'0'.repeat(16)}`, { choice: 'A' }, 'PUT');
      await call(path, { choice: 'A' }, 'PUT');
    }
    expect(shapes.size).toBe(1);
    expect((await server.api('arenas/study/study')).body.raters[0].votes).toBe(keys.length);

    await call('session/preview', { token: tokenIn(link) });
    await call('session', { token: tokenIn(link) });
    await call('session/link', {});
    await call('arenas/zebr-arena/hand', {});
    const described = Object.entries((await server.api('openapi.json')).body.paths);
    for (const [path, { get }] of described as [string, { get?: object }][]) {
      const filled = path
        .slice('/api/'.length)
        .replace('{arena}', 'study')
        .replace('public/{name}', 'public/study')
        .replace(/\{\w+\}/g, '1');
      if (get && filled !== 'openapi.json') await call(filled);
    }

    const socket = io(server.url, { path: '/api/socket', transports: ['websocket'], extraHeaders: headers });
    const heard = [];
    socket.onAny((...event) => heard.push(event)).emit('watch', { arena: 'study' });
    await until('the socket answers', () => heard[0]).finally(() => socket.close());
    expect(heard.map(([event]) => event)).toEqual(['exception']);

    expect(received).toContain('Reply 1');
    expect(received + JSON.stringify(heard)).not.toMatch(/zebra|\.7654321|audit|dispute|calibration/i);

    await server.api('arenas/study/status', { status: 'closed' }, 'PUT');
    expect(JSON.stringify(await call('arenas/study/reveal'))).toContain(FIRST);
  } finally {
    await workspace.close();
  }
});
