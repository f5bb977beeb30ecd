// Gets one side's reply in one turn, from a model or from a local contestant.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Endpoint, storableText } from '@tiebreak/contracts';
import { withoutThinking } from '@tiebreak/contracts/thinking';
import { type CallResult, costOf, type FailedCall, retryDelay } from '@tiebreak/providers';
import { type Charge, chargeForRequest, possibleCharge } from '../../../calls/ledger/charges';
import type { LocalAnswerer, ModelAnswerer } from '../answerers.service';
import type { ChatReply } from '../chat-turn.entity';
import { type Conversation, requestOf } from '../conversation';
import type { LocalTurn } from '../local-contestants';

/** `isOurs`: the server is at fault, and the contestant is not. */
export type SideOutcome = { charges: Charge[] } & (
  { reply: ChatReply } | { failure: string; isOurs: boolean }
);

export interface ModelTurn {
  conversation: Conversation;
  reservationId: string;
  /** Gives the id of a further reservation, if the budget allows one. */
  reserveAgain: () => Promise<string | undefined>;
  onText: (piece: string) => void;
}

/** A rater is waiting. */
const MOST_ATTEMPTS = 3;
const LONGEST_WAIT_MS = 5000;

const STOPPED = { failure: 'The server was stopped while the replies were being written.', isOurs: true };

export async function askModel(
  { caller, contestant }: ModelAnswerer,
  { conversation, reservationId, reserveAgain, onText }: ModelTurn,
  signal: AbortSignal,
): Promise<SideOutcome> {
  const request = requestOf(contestant, conversation);
  const charges: Charge[] = [];
  let id: string | undefined = reservationId;
  let hasSpoken = false;
  for (let attempt = 1; !signal.aborted; attempt++) {
    const result = await caller.call(request, signal, (piece) => {
      hasSpoken = true;
      onText(piece);
    });
    const charge = chargeFor(id, contestant, result);
    if (charge) charges.push(charge);
    if (result.ok || (isWholeRefusal(result) && !hasSpoken))
      return { charges, reply: replyOf(result, charge) };
    if (result.reason === 'aborted') break;

    const failed = { charges, failure: result.message, isOurs: result.reason === 'bad-proxy' };
    const delay = retryDelay(attempt, result.retryAfterMs, Math.random);
    const mayPass = result.class === 'passing' && result.reason !== 'timeout';
    if (!mayPass || hasSpoken || attempt === MOST_ATTEMPTS || delay > LONGEST_WAIT_MS) return failed;
    if (charge) id = await reserveAgain();
    if (id === undefined) return failed;
    await sleep(delay, undefined, { signal }).catch(() => undefined);
  }
  return { charges, ...STOPPED };
}

/** As in a sweep, it is an answer, and can lose a vote. One that breaks into a reply has cut that short. */
const isWholeRefusal = ({ reason, text }: FailedCall) => reason === 'refusal' && Boolean(text?.trim());

/** A stream that has begun may be billed, whatever ended it. No chat's call is cached. */
function chargeFor(id: string, endpoint: Endpoint, result: CallResult): Charge | undefined {
  if (result.ok || result.usage)
    return chargeForRequest(id, endpoint, result, { id: null, cost: costOf(endpoint, result.usage) ?? null });
  const hasBegun = result.text !== undefined || result.model !== undefined;
  return hasBegun ? possibleCharge(id) : chargeForRequest(id, endpoint, result);
}

function replyOf({ ok, text = '', usage, latencyMs }: CallResult, charge: Charge | undefined): ChatReply {
  return {
    text: withoutThinking(text),
    ...(!ok && { refused: true }),
    cost: charge?.cost ?? undefined,
    latencyMs,
    inputTokens: usage?.inputTokens,
    outputTokens: usage?.outputTokens,
  };
}

export async function askLocal(
  { local }: LocalAnswerer,
  turn: LocalTurn,
  signal: AbortSignal,
): Promise<SideOutcome> {
  try {
    signal.throwIfAborted();
    const reply = await local.reply(turn, signal);
    return { charges: [], reply: { ...reply, text: storableText(withoutThinking(reply.text)) } };
  } catch (error) {
    if (signal.aborted) return { charges: [], ...STOPPED };
    return { charges: [], failure: storableText((error as Error).message), isOurs: false };
  }
}
