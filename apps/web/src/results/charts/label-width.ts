/** About one letter of a label, in pixels. Chinese, Japanese, Korean and emoji take nearly two. */
const [NARROW, WIDE] = [6.8, 12.5];
const IS_WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{20000}-\u{3ffff}]|\p{Extended_Pictographic}/u;

const segmenter = new Intl.Segmenter();
const lettersOf = (text: string) => Array.from(segmenter.segment(text), ({ segment }) => segment);

export const labelWidth = (text: string) =>
  lettersOf(text).reduce((width, letter) => width + (IS_WIDE.test(letter) ? WIDE : NARROW), 0);

/** Loses its middle until it fits, since versions differ at the end and families at the start. */
export function shortened(text: string, room: number): string {
  if (labelWidth(text) <= room) return text;
  const letters = lettersOf(text);
  for (let kept = Math.min(letters.length - 1, Math.floor(room / NARROW)); kept > 1; kept--) {
    const short = `${letters.slice(0, Math.floor(kept / 2)).join('')}…${letters.slice(-Math.ceil(kept / 2)).join('')}`;
    if (labelWidth(short) <= room) return short;
  }
  return '…';
}
