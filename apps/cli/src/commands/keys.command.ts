import type { KeyAddress, KeyAddresses } from '@tiebreak/contracts';
import { InputError } from '@tiebreak/contracts/errors';
import { withQuery } from '../connection/api-client';
import { withApi } from '../connection/with-api';
import { printJson, printResult } from '../terminal/output';

export interface KeysFlags {
  pair?: string;
  unpair?: string;
  address?: string;
  json?: boolean;
}

const describe = ({ variable, address }: KeyAddress) => `${variable} may go to ${address}`;

export async function keys({ pair, unpair, address, json }: KeysFlags): Promise<void> {
  const variable = pair ?? unpair;
  if ((variable === undefined) !== (address === undefined))
    throw new InputError('bad-usage', 'Give --address together with --pair or --unpair.');
  const { pairs } = await withApi(async (api) => {
    if (pair !== undefined) await api.post('key-addresses', { variable, address });
    if (unpair !== undefined)
      await api.request(withQuery('key-addresses', { variable, address }), { method: 'DELETE' });
    return api.get<KeyAddresses>('key-addresses');
  });
  if (json) printJson({ pairs });
  else printResult(pairs.map(describe).join('\n') || 'No key is paired with an address.');
}
