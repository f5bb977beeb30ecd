/** The package ships no types. These cover what is used of it. */
declare module 'saxen' {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      event: 'openTag',
      handle: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): this;
    on(event: 'text', handle: (text: string, decode: Decode) => void): this;
    parse(xml: string): unknown;
  }
}
