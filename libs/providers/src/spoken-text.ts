import { type Endpoint, storableText } from '@tiebreak/contracts';
import { withoutThinking } from '@tiebreak/contracts/thinking';
import type { AdapterResult, OnText } from './adapter';
import type { Fault } from './call-result';
import { serverOf } from './endpoint-settings';

const OPENING_TAG = '<think>';
const HALF_A_CHARACTER = /[\uD800-\uDBFF]$/;
const THINKING_PASSED_ON: Fault = {
  reason: 'unexpected-stop',
  message:
    "The model's thinking had no opening <think> tag, so it was taken for the reply. Its later replies are held until their thinking ends.",
};

/** The models that have been seen to think without an opening tag. Nothing in a stream tells that before its end. */
const untaggedThinkers = new Set<string>();

/** Passes on the text of one streamed reply as it will be stored, and so without inline thinking. */
export class SpokenText {
  private received = '';
  private passed = '';
  private readonly modelKey: string;

  constructor(
    endpoint: Endpoint,
    private readonly onText: OnText,
  ) {
    this.modelKey = `${serverOf(endpoint)} ${endpoint.model}`;
  }

  readonly add: OnText = (piece) => {
    this.received += piece;
    if (HALF_A_CHARACTER.test(piece)) return;
    const spoken = withoutThinking(this.received);
    if (spoken !== this.received || !this.mayBeThinking()) this.pass(spoken);
  };

  /** Passes on what was held back, or came in one piece. It is a fault if thinking has got through. */
  finish({ text = '', fault }: AdapterResult): Fault | undefined {
    const spoken = withoutThinking(text);
    if (spoken !== text && !isOpened(text)) untaggedThinkers.add(this.modelKey);
    if (fault) return fault;
    if (!spoken.startsWith(this.passed)) return THINKING_PASSED_ON;
    if (spoken !== text || !isOpened(text)) this.pass(spoken);
    return undefined;
  }

  private mayBeThinking(): boolean {
    const start = this.received.trimStart().slice(0, OPENING_TAG.length);
    return OPENING_TAG.startsWith(start) || untaggedThinkers.has(this.modelKey);
  }

  private pass(spoken: string): void {
    if (spoken.length === this.passed.length || !spoken.startsWith(this.passed)) return;
    this.onText(storableText(spoken.slice(this.passed.length)));
    this.passed = spoken;
  }
}

const isOpened = (text: string) => text.trimStart().startsWith(OPENING_TAG);
