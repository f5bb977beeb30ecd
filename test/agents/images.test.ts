import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { type LoopbackProvider, startProvider, verdict } from '../kit/loopback-provider';
import { dataUrl, png } from '../kit/sample-images';
import { type Server, serveCommands } from '../kit/serve';
import { CHEAPER_STORE } from '../kit/stores';
import { transfersWith } from '../kit/transfers';
import { createWorkspace, type Workspace } from '../kit/workspace';

const [red, blue, green] = [png(255, 0, 0), png(0, 0, 255), png(0, 255, 0)];
const colourOf = (url: string) => ['red', 'blue', 'green'][[red, blue, green].map(dataUrl).indexOf(url)];

let workspace: Workspace;
let server: Server;
let provider: LoopbackProvider;
const { call, fill, exported, upload } = transfersWith(() => server);

beforeAll(async () => {
  workspace = await createWorkspace(CHEAPER_STORE);
  server = await serveCommands(workspace);
  provider = await startProvider(({ model, images }) =>
    model.startsWith('judge') ? verdict('A') : `${model} sees ${images.map(colourOf).join()}`,
  );
  workspace.write('data/red.jpg', red);
  workspace.write('green.png', green);
  workspace.writeLines('data/cases.jsonl', [
    { case: 'red', prompt: 'Which colour?', images: 'red.jpg' },
    { case: 'blue', prompt: 'Which colour?', images: [dataUrl(blue)] },
  ]);
});
afterAll(() => Promise.all([workspace.close(), provider.close()]));

const config = (arena: string, rest: object) =>
  workspace.write(`${arena}.yaml`, JSON.stringify({ arena, cases: 'data/cases.jsonl', ...rest }));

test('images reach models, commands and judges, are paid for once, and survive an export', async () => {
  const paint = `const { images, messages } = JSON.parse(require('fs').readFileSync(0, 'utf8'));
    console.log(JSON.stringify({ response: String(images[0] === messages[0].content[1].image_url.url), images: 'green.png' }));`;
  const apis = ['openai', 'anthropic'] as const;
  const path = config('a', {
    contestants: [
      ...apis.map((api, at) => ({ name: api, ...provider.endpoint(api, `m${at}`) })),
      { name: 'painter', command: [process.execPath, '-e', paint] },
    ],
    judges: apis.map((api) => ({ name: `by-${api}`, ...provider.endpoint(api, `judge-${api}`) })),
  });
  await workspace.exits(0, 'run', path);
  const rows = await exported('a', 'responses?format=jsonl');
  expect(rows.flatMap((row) => (row.response ? `${row.case}: ${row.response}` : [])).sort()).toEqual([
    'blue: m0 sees blue',
    'blue: m1 sees blue',
    'red: m0 sees red',
    'red: m1 sees red',
  ]);
  expect(rows.find((row) => row.contestant === 'painter').messages[0].content).toEqual([
    { type: 'text', text: 'true' },
    { type: 'image_url', image_url: { url: dataUrl(green) } },
  ]);
  for (const api of apis) {
    const seen = provider.requests.filter(({ model }) => model === `judge-${api}`);
    expect(new Set(seen.map(({ images }) => images.map(colourOf).join()))).toEqual(
      new Set(['red', 'blue', 'red,green', 'blue,green']),
    );
  }

  const paid = provider.requests.length;
  await workspace.exits(0, 'run', path);
  expect(provider.requests).toHaveLength(paid);

  const cases = await exported('a', 'cases?format=jsonl');
  await fill('b', cases);
  await upload('b', await (await call('arenas/a/exports/responses?format=csv')).text());
  expect(await exported('b', 'cases?format=jsonl')).toEqual(cases);
  expect(await exported('b', 'responses?format=jsonl')).toEqual(rows);
  expect((await upload('a', JSON.stringify(cases))).at(-1).result.cases).toMatchObject({ known: 2 });
});

test('a case that only a transcript gives has its image', async () => {
  const content = [
    { type: 'text', text: 'Which colour?' },
    { type: 'image_url', image_url: { url: dataUrl(red) } },
  ];
  const talk = [
    { role: 'user', content },
    { role: 'assistant', content: 'Red.' },
  ];
  await fill('c', [
    { model_a: 'ash', model_b: 'elm', winner: 'tie', conversation_a: talk, conversation_b: talk },
  ]);
  expect(await exported('c', 'cases?format=jsonl')).toMatchObject([{ messages: [{ content }] }]);
});

test('an application is sent the images, and cannot name a file of this machine', async () => {
  const application = createServer(async (request, response) => {
    const { pictures } = (await json(request)) as { pictures: string[] };
    const made = colourOf(pictures[0]!) === 'red' ? dataUrl(green) : 'green.png';
    response.end(JSON.stringify({ text: 'Here.', made }));
  });
  await once(application.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(application.address() as AddressInfo).port}`;
  const sending = (arena: string, body: object) =>
    config(arena, {
      contestants: ['ash', 'elm'].map((name) => ({
        name,
        http: { url, body, map: { response: 'text', images: 'made' } },
      })),
      judges: [{ name: 'longer', rule: 'longer' }],
      sweep: { maxFailureRate: 1 },
    });
  try {
    await workspace.exits(0, 'run', sending('d', { pictures: '{{images}}' }));
    const rows = (await exported('d', 'responses?format=jsonl')).filter((row) => row.contestant === 'ash');
    const of = Object.fromEntries(rows.map((row) => [row.case, row]));
    expect(JSON.stringify(of.red.messages)).toContain(dataUrl(green));
    expect(of.blue).toMatchObject({ status: 'error', response: expect.stringContaining('is no data URL') });
    const { stderr } = await workspace.exits(2, 'run', sending('e', { question: '{{prompt}}' }));
    expect(stderr).toContain('would not see the images');
  } finally {
    application.close().closeAllConnections();
  }
});

test('a response with a hidden case’s prompt and image makes no second case', async () => {
  const hidden = { case: 'secret', prompt: 'Which shade?', images: dataUrl(red), hidden: true };
  const question = [
    { type: 'text', text: 'Which shade?' },
    { type: 'image_url', image_url: { url: dataUrl(red) } },
  ];
  const messages = [
    { role: 'user', content: question },
    { role: 'assistant', content: 'Red.' },
  ];
  const files = [[hidden], [{ prompt: 'Which shade?', contestant: 'ash', messages }]].map((rows, at) =>
    workspace.writeLines(`shade-${at}.jsonl`, rows),
  );
  expect((await workspace.exits(2, 'import', '--arena', 'shade', ...files)).stderr).toContain(
    'Add a "case" column',
  );
});
