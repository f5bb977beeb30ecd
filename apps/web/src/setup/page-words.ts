const WORDS: [RegExp, string][] = [
  [/"maxCost"/g, 'the limit in dollars'],
  [/"maxCalls"/g, 'the limit on calls'],
  [/"maxOutputTokens"/g, '“Most output tokens” (under “Limits and prices”)'],
];

/** The server's advice names the flags and keys of the command line. Here, those are controls. */
export const inPageWords = (message: string) =>
  WORDS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
