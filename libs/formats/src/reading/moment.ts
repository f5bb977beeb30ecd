import { type CellContext, type Decoder, text } from './cell-values';
import { quoted, refuseRow } from './row-fault';

const DAY_AND_TIME =
  /^(.+?)(?:(?:T|,? +)(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?)\s?([AP]M)?\s?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;
/** From 2001 on, so that neither 20260901 nor a spreadsheet's day count passes for one. */
const UNIX_SECONDS = /^\d{10}([.,]\d+)?$/;
const UNIX_MILLISECONDS = /^\d{13}$/;
/** A spreadsheet's count of days, from 1982 to 2091. */
const DAY_NUMBER = /^[3-6]\d{4}([.,]\d+)?$/;
const DAY_NUMBER_OF_1970 = 25_569;
const LONGEST = 60;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const CURE = 'Write it year first, as 2026-09-01 or 2026-09-01T14:30:00Z.';

const twoDigits = (value: string | number) => String(value).padStart(2, '0');

/** 0 for anything but an English month, or three or more of its first letters. */
const monthNamed = (word: string) =>
  word.length < 3 ? 0 : 1 + MONTHS.findIndex((month) => month.startsWith(word.toLowerCase()));

/** Year, month and day. With dots the day comes first everywhere; with slashes, that differs by country. */
function partsOf(day: string, context: CellContext): (string | number)[] {
  const parts = day.split(/[-/., ]+/);
  const [first = '', second = '', year = ''] = parts;
  if (parts.length !== 3 || /^\d{4}$/.test(first)) return parts;
  if (monthNamed(first)) return [year, monthNamed(first), second];
  if (monthNamed(second)) return [year, monthNamed(second), first];
  if (day.includes('.') || +first > 12 || +first === +second) return [year, second, first];
  const leading = +second > 12 ? 'month' : context.conventions?.firstInDate.way();
  if (!leading) refuseRow(`is ${quoted(day)}, in which either number could be the month. ${CURE}`);
  return leading === 'day' ? [year, second, first] : [year, first, second];
}

function millisecondsOf(written: string, context: CellContext): number {
  if (UNIX_SECONDS.test(written)) return Number(written.replace(',', '.')) * 1000;
  if (UNIX_MILLISECONDS.test(written)) return Number(written);
  if (DAY_NUMBER.test(written))
    return Math.round((Number(written.replace(',', '.')) - DAY_NUMBER_OF_1970) * 86_400) * 1000;
  if (written.length > LONGEST) return NaN;
  const [, date = '', hours = '0', rest = ':00', half, zone = 'Z'] = DAY_AND_TIME.exec(written) ?? [];
  const day = partsOf(date, context).map(twoDigits).join('-');
  // Date would roll 30 February over into March.
  if (!/^[1-9]\d{3}-\d\d-\d\d$/.test(day) || !new Date(day).toJSON()?.startsWith(day)) return NaN;
  if (half && +hours > 12) return NaN;
  const hour = half ? (+hours % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : hours;
  const offset = /\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}` : 'Z';
  return Date.parse(`${day}T${twoDigits(hour)}${rest}${offset}`);
}

/** A time as ISO 8601. One without a zone is UTC, so that a file reads alike everywhere. */
export const moment: Decoder<string> = (cell, context) =>
  new Date(millisecondsOf(text(cell, context).trim(), context)).toJSON() ??
  refuseRow(`is ${quoted(cell)}. ${CURE}`);
