import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';

/** A proxy that notes each tunnel that it is asked for, and opens it only to a port on loopback. */
export async function startProxy() {
  const tunnels: string[] = [];
  const sockets: Duplex[] = [];
  const server = createServer().on('connect', ({ url = '' }, client: Duplex) => {
    tunnels.push(url);
    const target = connect(Number(url.split(':').at(-1)), '127.0.0.1');
    sockets.push(client, target);
    client.write('HTTP/1.1 200 Connection established\r\n\r\n');
    pipeline(client, target, client, () => undefined);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    tunnels,
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
