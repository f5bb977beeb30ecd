import { compilePattern } from '@tiebreak/contracts';
import Ajv, { type Options, type ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import Ajv2020 from 'ajv/dist/2020';
import { distance } from 'fastest-levenshtein';

const MOST_KEPT = 256;
/** Keywords of OpenAPI and of schema generators, which say nothing of what is valid. */
const ANNOTATION =
  /^(x-.*|\$anchor|example|discriminator|externalDocs|xml|propertyOrdering|enumNames|markdownDescription)$/;

let drafts: { old: Ajv; current: Ajv } | undefined;
const compiled = new Map<string, ValidateFunction>();

/** Draft 2020-12, or draft 7 where `$schema` says so. Throws on a schema that is not valid. */
export function validatorOf(schema: Record<string, unknown>): ValidateFunction {
  const key = JSON.stringify(schema);
  const known = compiled.get(key);
  if (known) return known;
  if (!drafts || compiled.size >= MOST_KEPT) {
    // Ajv holds on to all that it has compiled, so it is replaced along with our own list.
    compiled.clear();
    drafts = { old: create(Ajv), current: create(Ajv2020) };
  }
  // Ajv's own `$async` would make the validator answer with a promise, which is always truthy.
  const { $schema, $async, ...body } = schema;
  const ajv = /draft-0[67]/.test(String($schema)) ? drafts.old : drafts.current;
  try {
    // Only a strict mode reports unknown keywords, and it would refuse unknown formats, which are mere notes.
    for (const [, format] of key.matchAll(/"format":"([^"]*)"/g))
      if (!(format! in ajv.formats)) ajv.addFormat(format!, true);
    const validate = ajv.compile(body);
    compiled.set(key, validate);
    return validate;
  } finally {
    // Two checks may use one `$id`, and neither may refer to the other.
    ajv.removeSchema();
  }
}

function create(Draft: new (options: Options) => Ajv): Ajv {
  const ignore = () => undefined;
  const ajv: Ajv = new Draft({
    strict: false,
    strictSchema: 'log',
    logger: { log: ignore, error: ignore, warn: (warning) => refuseTypo(String(warning), ajv) },
    code: { regExp: Object.assign((source: string) => compilePattern(source), { code: 'compilePattern' }) },
  });
  return addFormats(ajv)
    .removeKeyword('multipleOf')
    .addKeyword({
      keyword: 'multipleOf',
      type: 'number',
      schemaType: 'number',
      validate: (step: number, value: number) => isMultiple(value, step),
    });
}

/** The standard ignores a keyword that it does not know, so a misspelt one would pass every reply. */
function refuseTypo(warning: string, ajv: Ajv): void {
  const keyword = /unknown keyword: "(.*)"/s.exec(warning)?.[1];
  if (keyword === undefined || ANNOTATION.test(keyword)) return;
  const meant = Object.keys(ajv.RULES.keywords).find((known) => distance(known, keyword) <= 2);
  throw new Error(
    `"${keyword}" is not a keyword; ${meant ? `write "${meant}", or ` : ''}start a note of your own with "x-"`,
  );
}

/** In decimal, since 19.99 / 0.01 is no whole number in binary. */
function isMultiple(value: number, step: number): boolean {
  if (!Number.isFinite(value)) return false;
  const [x, y] = [decimalOf(value), decimalOf(step)];
  const unit = Math.min(x.exponent, y.exponent);
  const inUnits = ({ digits, exponent }: typeof x) => digits * 10n ** BigInt(exponent - unit);
  return inUnits(x) % inUnits(y) === 0n;
}

function decimalOf(value: number): { digits: bigint; exponent: number } {
  const [mantissa = '', exponent] = value.toExponential().split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}
