import { STORE_FAILED } from './store-failure';

/** Refused or broken connections, and PostgreSQL's classes 08 (connection) and 57P (shutting down, starting up). */
const CODES = /^(ECONNREFUSED|ECONNRESET|EPIPE|08|57P)/;
/** The driver and TypeORM give these no code. */
const MESSAGES =
  /^(Connection terminated|Client has encountered a connection error|timeout exceeded when trying to connect|Query runner already released|Cannot use a pool after calling end)/;

const codeOf = (error: Error) => String((error as NodeJS.ErrnoException).code);

/** Whether an error says only that the database is away, so that trying again may help. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return codeOf(error) === STORE_FAILED || CODES.test(codeOf(error)) || MESSAGES.test(error.message);
}

/** The cause and the cure, if the error comes from how the database is run, and not from the statement. */
export function storeTrouble(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const refusal = `The database refused: ${error.message}.`;
  switch (codeOf(error)) {
    case STORE_FAILED:
      return error.message;
    // A missing privilege; no schema that the role may use.
    case '42501':
    case '3F000':
      return (
        `${refusal} Make Tiebreak's role the owner of the database and its tables, or have the owner run: ` +
        'GRANT CREATE ON DATABASE <database> TO <role>; GRANT USAGE, CREATE ON SCHEMA public TO <role>;'
      );
    case '25006':
      return `${refusal} TIEBREAK_DATABASE_URL must lead to the primary server, and that must take writes.`;
    case '53100':
      return `${refusal} Make room on its disk.`;
    case '53300':
      return `${refusal} Raise its limit on connections, or connect through a pooler.`;
    default:
      return undefined;
  }
}
