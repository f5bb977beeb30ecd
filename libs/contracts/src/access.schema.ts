import { z } from 'zod';
import { nameSchema } from './name.schema';
import { INVITE_KINDS, type InviteKind, type Role, ROLES } from './roles';
import type { KeyAddress } from './setup.schema';
import { storableText } from './storable-text';

const personSchema = z
  .string()
  .trim()
  .min(1, { error: 'expected a name' })
  .max(60)
  .regex(/^\P{Cc}*$/u, { error: 'expected a name on one line' })
  .transform(storableText);

export const inviteRequestSchema = z.strictObject({
  kind: z.enum(INVITE_KINDS).default('person'),
  role: z.enum(ROLES).default('rater'),
  /** Whom or what it is for. */
  name: personSchema.optional(),
  /** Left out: the only arena there is. */
  arenas: z.array(nameSchema).min(1, { error: 'name at least one arena' }).max(1000).optional(),
  /** Every arena, also those made later. It is the default only for an admin's invite that names none. */
  allArenas: z.boolean().optional(),
  /** By default 14 for a link and 365 for an API token. */
  days: z.number().positive().max(3650).optional(),
});

export const linkTokenSchema = z.strictObject({ token: z.string().max(200) });

/** Without a name, whoever is signed in takes the invite. */
export const signInSchema = linkTokenSchema.extend({ name: personSchema.optional() });

export type InviteRequest = z.infer<typeof inviteRequestSchema>;
export type SignIn = z.infer<typeof signInSchema>;

export interface Account {
  name: string;
  role: Role;
  /** Their name in votes and reports, which no other voter has. */
  voter: string;
}

/** What a link would do, told to whoever holds it. */
export interface LinkPreview {
  role: Role;
  arenas: string[] | null;
  /** False if the link is already one person's, and simply signs them in. */
  asksName: boolean;
  name: string | null;
}

export interface Invite {
  id: number;
  /** `serve` is the link that the server prints at its start. */
  kind: InviteKind | 'serve';
  role: Role;
  name: string | null;
  arenas: string[] | null;
  status: 'active' | 'used' | 'expired' | 'revoked';
  joined: number;
  createdAt: string;
  expiresAt: string;
}

/** The secret is shown this once. */
export interface NewInvite extends Invite {
  kind: InviteKind;
  token: string;
  /** Null for an API token. */
  link: string | null;
}

export interface KeyAddresses {
  pairs: KeyAddress[];
  /** Whether the caller may make and remove pairs. */
  canPair: boolean;
}

export interface Member extends Account {
  id: number;
  arenas: string[] | null;
  joinedAt: string;
}
