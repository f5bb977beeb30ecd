import { InputError } from '@tiebreak/contracts/errors';

/** By the error's code and message. */
const CURES: [RegExp, string][] = [
  [
    /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/,
    "The server's certificate is not from an authority that Node knows. Download that authority's certificate from " +
      'your provider, and add sslrootcert=/path/to/it.pem to the address. sslmode=no-verify encrypts without checking.',
  ],
  [
    /ERR_TLS_CERT_ALTNAME_INVALID/,
    'Use the host name in the certificate. To check only its authority, give the address ' +
      'uselibpqcompat=true&sslmode=verify-ca beside sslrootcert.',
  ],
  [/does not support SSL/, 'Turn TLS on in the server, or give the address sslmode=disable.'],
  [
    /no encryption|SSL off|SSL required|sslmode=require/,
    'If the server asks for TLS, add ?sslmode=require to the address.',
  ],
  [/^(ENOENT|EACCES|EISDIR).* (open|read)\b/, 'Check the files that sslrootcert, sslcert and sslkey name.'],
  [/^3D000 /, 'Make it first, such as with "createdb", or correct its name.'],
];
const GENERAL_CURE =
  'Check that PostgreSQL is running, and the form postgres://user:password@host:5432/database.';

export function cannotConnect({ code = '', message }: NodeJS.ErrnoException): InputError {
  const [, cure = GENERAL_CURE] = CURES.find(([sign]) => sign.test(`${code} ${message}`)) ?? [];
  return new InputError(
    'database-unreachable',
    `Cannot open the database in TIEBREAK_DATABASE_URL: ${message || code}. ${cure}`,
  );
}
