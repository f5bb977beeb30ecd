const SPACELESS_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;
/** The segmenter's time grows with the square of a text's length, so it gets a clause at a time. */
const CLAUSE = /[^。、，！？；]{1,1000}/gu;

let segmenter: Intl.Segmenter | undefined;

/** One spelling for what a reader takes as the same: spaces, quotes, hyphens, ligatures and wide forms. */
export function plainText(text: string): string {
  return text
    .replace(/[‘’‚‛ʼ´]/g, "'")
    .normalize('NFKC')
    .replace(/[“”„‟]/g, '"')
    .replace(/[\u2010\u2212]/g, '-')
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '');
}

/** Words stand between spaces, so "well-known" is one and a bullet is none. Other scripts need a dictionary. */
export function wordCount(text: string): number {
  let count = 0;
  for (const [run] of text.matchAll(/[^\s—]+/g)) {
    if (!SPACELESS_SCRIPT.test(run)) {
      count += Number(/[\p{L}\p{N}]/u.test(run));
      continue;
    }
    segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
    for (const [clause] of run.matchAll(CLAUSE))
      for (const { isWordLike } of segmenter.segment(clause)) count += Number(isWordLike);
  }
  return count;
}
