import { laterChat, withChatText } from '@tiebreak/contracts';
import { io } from 'socket.io-client';
import { httpError, type LoopbackProvider, startProvider } from '../kit/loopback-provider';
import { hold } from '../kit/loopback-stream';
import { type Server, serve } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { until } from '../kit/until';
import { createWorkspace, type Workspace } from '../kit/workspace';
import { createMarkedArena, fruitOf } from './marked-arena';

let workspace: Workspace;
let server: Server;
let provider: LoopbackProvider;
beforeAll(async () => {
  workspace = await createWorkspace(CHEAPER_STORE);
  [server, provider] = await Promise.all([serve(workspace), startProvider()]);
});
afterAll(() => Promise.all([workspace.close(), provider.close()]));

/** A rater who keeps every header, body and socket frame that reaches them. */
async function recordingRater(arena: string) {
  const { api, headers } = await server.join(`rater-of-${arena}`);
  const socket = io(server.url, { path: '/api/socket', transports: ['websocket'], extraHeaders: headers });
  const rater = {
    received: '',
    steps: [],
    watched: undefined,
    call,
    start,
    settled,
    close: () => socket.close(),
  };
  socket.io.engine.on('packet', ({ data }) => (rater.received += data));
  socket.on('chat', (chat) => (rater.watched = laterChat(rater.watched, chat)));
  socket.on('chatText', (event) => {
    rater.steps.push([event.A.text, event.B.text]);
    rater.watched = withChatText(rater.watched, event) ?? rater.watched;
  });

  async function call(path: string, body?: object, method?: string) {
    const answer = await api(`arenas/${arena}/${path}`, body, method);
    rater.received += JSON.stringify([[...answer.headers], answer.body]);
    return answer;
  }
  /** Resolves once the socket is watching the new chat. */
  async function start(): Promise<string> {
    const { id } = (await call('chats', { message: 'Who are you?' })).body;
    socket.emit('watchChat', { arena, chat: id });
    await until('the socket has the chat', () => rater.watched?.id === id);
    return id;
  }
  async function settled(id: string, turns = 1) {
    await until('the turn ends', async () => {
      await call(`chats/${id}`);
      return rater.watched.turns.length === turns && rater.watched.state !== 'answering';
    });
    return rater.watched;
  }
  return rater;
}

/** Also the halves of a name that a chunk's end could cut off. */
const ANY_NAME = /zeb|bra\b|bracorp|oka|kapi|secret|openai|anthropic/i;
const isZebra = ({ model }) => model.startsWith('zebra');

test('no byte of a chat names a contestant, until the arena closes', async () => {
  const { setLive } = await createMarkedArena(server, provider, 'a');
  const rater = await recordingRater('a');
  try {
    // Every letter is a chunk, and the stream stops in the middle of a name.
    const [begin, middle] = [hold(), hold()];
    provider.script = (request) => {
      const [before, after] = isZebra(request)
        ? ['<think>I am Zebra, secretly.</think>Well now, I am Zeb', 'ra, made by Zebracorp. Ask zebra-one.']
        : ['Well now, Oka', 'pi here! I was trained by Okapi Labs.'];
      return { model: 'secret-0501', pieces: [begin.piece, ...before, middle.piece, ...after] };
    };
    const id = await rater.start();
    begin.release();
    await until('the first words come', () => rater.watched.turns[0].A === 'Well now,');
    await rater.call(`chats/${id}`);
    await rater.call(`chats/${id}/messages`, { message: 'Too early.' });
    await rater.call(`chats/${id}/vote`, { choice: 'A' }, 'PUT');
    middle.release();
    const [{ A, B }] = (await rater.settled(id)).turns;
    expect([A, B].sort()).toEqual([
      'Well now, I am [name], made by [name]. Ask [name].',
      'Well now, [name] here! I was trained by [name].',
    ]);

    // Having introduced itself, it stays masked.
    provider.script = (request) => (isZebra(request) ? 'Zebra likes that.' : 'Okapi does not.');
    await rater.call(`chats/${id}/messages`, { message: 'Do you like it?' });
    await rater.settled(id, 2);
    for (const choice of ['A', 'A', 'B']) await rater.call(`chats/${id}/vote`, { choice }, 'PUT');

    const failures = [
      httpError(404, 'No model zebra-kiwi.', 'secret', { 'x-model': 'zebra-kiwi' }),
      { pieces: ['Hello, I am Zeb', { breaks: 'drop' }] },
      { pieces: ['Hello, Zebra', { error: { type: 'overloaded_error', message: 'Zebra is busy.' } }] },
      { text: 'Hello, I am Zebr', stop: 'length' },
    ];
    for (const failure of failures) {
      provider.script = (request) => (isZebra(request) ? failure : 'Hello, I am fine.');
      const failed = await rater.start();
      // Which side failed would tell too.
      expect(await rater.settled(failed)).toMatchObject({ state: 'failed', turns: [{ A: '', B: '' }] });
      expect((await rater.call(`chats/${failed}/vote`, { choice: 'A' }, 'PUT')).status).toBe(409);
      await rater.call(`chats/${failed}/messages`, { message: 'Hello?' });
    }

    const { contestants } = (await server.api('arenas/a/live/overview')).body;
    expect(contestants.find(({ name }) => name === 'zebra-one').failures).toBe(failures.length);

    for (const limit of [{ messagesPerMinute: 1 }, { maxCostPerDay: 0.000001 }]) {
      await setLive(limit);
      expect((await rater.call('chats', { message: 'Again?' })).status).toBe(429);
    }
    for (const path of ['chats', 'live', 'live/overview', 'live/chats', 'reveal', `chats/${id}`])
      await rater.call(path);
    await rater.call('hand', {});
    await rater.call('live/cases', { chats: [id] });

    expect(rater.received).toContain('["chatText"');
    // Ids and tags are random, and may spell anything.
    expect(rater.received.replace(/"(etag|sid)"[,:]"(\\"|[^"])*"/g, '')).not.toMatch(ANY_NAME);

    await server.api('arenas/a/status', { status: 'closed' }, 'PUT');
    const { names } = (await rater.call(`chats/${id}`)).body;
    expect(Object.values(names).sort()).toEqual(['okapi-two', 'zebra-one']);
  } finally {
    rater.close();
  }
});

test('each frame has as many whole words of both sides, whichever is the faster and however it cuts its text', async () => {
  await createMarkedArena(server, provider, 'b');
  const rater = await recordingRater('b');
  async function framesWhenFast(fast: string) {
    const begin = hold();
    provider.script = (request) => {
      const rest = `two three ${fruitOf(request)} five six.`;
      const pieces =
        fruitOf(request) === fast ? [`One ${rest}`] : ['One ', ...[...rest].flatMap((one) => [one, 5])];
      return { pieces: [begin.piece, ...pieces] };
    };
    const id = await rater.start();
    rater.steps = [];
    begin.release();
    await rater.settled(id);
    return rater.steps.map((step) => step.toSorted());
  }
  try {
    // How many steps share a frame depends on the clock. The steps themselves are tested beside `PacedReplies`.
    for (const fast of ['kiwi', 'plum']) {
      const frames = await framesWhenFast(fast);
      expect(frames[0]).toEqual(['One', 'One']);
      for (const [ofKiwi, ofPlum] of frames.slice(1)) {
        expect(ofKiwi).toMatch(/^( (two|three|kiwi|five|six\.))+$/);
        expect(ofPlum).toBe(ofKiwi.replace('kiwi', 'plum'));
      }
      expect(frames.flat().join('')).toContain('kiwi');
    }
  } finally {
    rater.close();
  }
});
