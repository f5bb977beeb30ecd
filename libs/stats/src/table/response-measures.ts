import type { ResponseContent } from '@tiebreak/contracts';

export const STYLE_FEATURES = ['length', 'headers', 'listItems', 'boldSpans'] as const;
export type StyleFeature = (typeof STYLE_FEATURES)[number];

/** Length is in characters. The other three are counted outside code blocks. */
export type Style = Record<StyleFeature, number>;

/** What reports need of a response's text. Plain JSON, to be stored beside it. */
export interface ResponseMeasures {
  /** One for each turn that the response answers. */
  turns: Style[];
  toolCalls: number;
}

const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
const HEADER = /^ {0,3}#{1,6}[ \t]/;
const LIST_ITEM = /^\s*(?:[-*+]|\d{1,9}[.)])[ \t]/;
const BOLD_SPAN = /\*\*[^*]+\*\*|__[^_]+__/g;
const SURROGATE_PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

const noStyle = (): Style => ({ length: 0, headers: 0, listItems: 0, boldSpans: 0 });

function addText(style: Style, text: string): Style {
  style.length += text.length - (text.match(SURROGATE_PAIR)?.length ?? 0);
  let openFence: string | undefined;
  for (const line of text.split('\n')) {
    const fence = FENCE.exec(line)?.[1];
    if (openFence) {
      if (fence?.startsWith(openFence)) openFence = undefined;
    } else if (fence) {
      openFence = fence;
    } else {
      style.headers += Number(HEADER.test(line));
      style.listItems += Number(LIST_ITEM.test(line));
      style.boldSpans += line.match(BOLD_SPAN)?.length ?? 0;
    }
  }
  return style;
}

/** A turn is all that the assistant says between two messages of the user. */
export function measureResponse(content: ResponseContent): ResponseMeasures {
  if (typeof content === 'string') return { turns: [addText(noStyle(), content)], toolCalls: 0 };
  const measures: ResponseMeasures = { turns: [], toolCalls: 0 };
  let turn: Style | undefined;
  for (const message of content) {
    if (message.role === 'user') turn = undefined;
    if (message.role !== 'assistant') continue;
    if (!turn) measures.turns.push((turn = noStyle()));
    addText(turn, message.content);
    measures.toolCalls += message.toolCalls?.length ?? 0;
  }
  return measures;
}

interface CaseTurns {
  turns?: number;
  earlierTurns?: number;
}

/** A transcript may open with the case's own history. */
function ownTurns({ turns: all }: ResponseMeasures, { turns = 1, earlierTurns = 0 }: CaseTurns): Style[] {
  return all.slice(all.length >= earlierTurns + turns ? earlierTurns : 0);
}

/** How many of the case's turns a response reaches. An empty one still answers the first. */
export function turnsReached(measures: ResponseMeasures | undefined, ofCase: CaseTurns = {}): number {
  const { turns = 1 } = ofCase;
  return measures ? Math.max(1, Math.min(turns, ownTurns(measures, ofCase).length)) : turns;
}

/**
 * The style of what a vote on `turn` is about. A case's last turn takes all the rest, since an agent may go on
 * talking with a simulated user.
 */
export function styleOfTurn(
  measures: ResponseMeasures,
  turn: number,
  ofCase: CaseTurns = {},
): Style | undefined {
  const own = ownTurns(measures, ofCase);
  if (turn !== ofCase.turns || own.length <= turn) return own[turn - 1];
  const total = noStyle();
  for (const style of own.slice(turn - 1)) for (const name of STYLE_FEATURES) total[name] += style[name];
  return total;
}
