import { type LoopbackProvider, startProvider } from '../../../test/kit/loopback-provider';
import { startProxy } from '../../../test/kit/loopback-proxy';
import { createCaller } from './caller';

let server: LoopbackProvider;
let proxy: Awaited<ReturnType<typeof startProxy>>;
beforeEach(async () => ([server, proxy] = await Promise.all([startProvider(), startProxy()])));
afterEach(async () => {
  jest.restoreAllMocks();
  await Promise.all([server.close(), proxy.close()]);
});

describe.each(['openai', 'anthropic'])('%s', (api) => {
  function callWith(env: NodeJS.ProcessEnv, scheme = 'http') {
    jest.replaceProperty(process, 'env', env);
    const endpoint = server.endpoint(api);
    const baseUrl = endpoint.baseUrl.replace('http', scheme);
    return createCaller({ ...endpoint, baseUrl }, undefined).call({
      messages: [{ role: 'user', content: 'Hi.' }],
    });
  }

  test('HTTP_PROXY is used, except for the hosts in NO_PROXY', async () => {
    expect((await callWith({ HTTP_PROXY: proxy.url, NO_PROXY: 'example.com,127.0.0.1' })).ok).toBe(true);
    expect(proxy.tunnels).toEqual([]);
    expect((await callWith({ HTTP_PROXY: proxy.url })).ok).toBe(true);
    expect(proxy.tunnels).toEqual([new URL(server.url).host]);
  });

  test('HTTPS_PROXY is used for https only', async () => {
    expect((await callWith({ HTTPS_PROXY: proxy.url })).ok).toBe(true);
    expect(proxy.tunnels).toEqual([]);
    // The provider speaks no TLS, so the call ends once the tunnel is open.
    expect((await callWith({ HTTPS_PROXY: proxy.url }, 'https')).reason).toBe('connection');
    expect(proxy.tunnels).toEqual([new URL(server.url).host]);
  });

  test.each(['127.0.0.1:9', 'localhost:9', 'user:secret@ bad'])(
    'the proxy %j is named as the fault',
    async (HTTPS_PROXY) => {
      expect(await callWith({ HTTPS_PROXY })).toMatchObject({ class: 'blocking', reason: 'bad-proxy' });
    },
  );
});
