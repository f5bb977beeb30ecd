import { plainText } from './plain-text';

/** A dash is a sign only at the start of a word, so `3-5` ends in 5. */
const SIGN = String.raw`(?<!\w)[-–][$€£¥]?`;
const DECIMAL = String.raw`(?:\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|(?<![\w.])\.\d+)(?:e[-+]?\d+)?`;
const NUMBER = new RegExp(
  `(?<sign>${SIGN})?` +
    String.raw`(?:(?<whole>\d{1,9}) (?=\d+/\d))?` +
    `(?<value>${DECIMAL})` +
    `(?: ?/ ?(?<divisor>-?${DECIMAL}))?` +
    String.raw`(?: ?[×x*·] ?10\^(?<tens>[-+]?\d+)|\^(?<power>[-+]?\d+))?`,
  'gi',
);
/** Parts of a date are no fraction. */
const DATE = /(?<!\d)(\d{1,4})\/(\d{1,2})\/(?=\d)/g;

const toNumber = (digits: string) => Number(digits.replaceAll(',', ''));

/** The last number in a text, as a decimal, a fraction or a power, also in LaTeX. NaN if there is none. */
export function lastNumber(text: string): number {
  const found = [...withPlainNumbers(text).matchAll(NUMBER)].at(-1)?.groups;
  if (!found) return NaN;
  const { sign, whole = '0', value = '', divisor = '1', tens = '0', power = '1' } = found;
  const [above, below] = [toNumber(value), toNumber(divisor)];
  const size = divisor === '1' ? above ** Number(power) : above / below ** Number(power);
  // In "step 2 7/4", the 2 is no part of the fraction.
  const mixed = above < below ? Number(whole) : 0;
  return (sign ? -1 : 1) * (mixed + size) * Number(`1e${tens}`);
}

function withPlainNumbers(text: string): string {
  // These come first, since the plain forms of "1½" and "m²" would read as 11/2 and 2.
  const marked = text
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, ' ')
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, '^$&')
    .replace(/[₀-₉]/g, '')
    .replace(/(?<=\d)(?:[\u00a0\u2009\u202f]|\\,|\{,\}|,\\!)(?=\d{3}(?!\d))/g, ',');
  return plainText(marked)
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replaceAll('⁄', '/')
    .replace(/\\(?:times|cdot)/g, '×')
    .replaceAll('\\$', '$')
    .replace(/(?<=\d)(?=\\[dt]?frac)/g, ' ')
    .replace(/\\[dt]?frac ?(?:\{ ?(-?[\d.,]+) ?\}|(\d)) ?(?:\{ ?(-?[\d.,]+) ?\}|(\d))/g, '$1$2/$3$4')
    .replace(/\^\{([-+]?\d+)\}/g, '^$1')
    .replace(/(?<=[\p{L}}])\^[-+]?\d+/gu, '')
    .replace(DATE, '$1, $2, ');
}
