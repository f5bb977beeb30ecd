/** The fields of a part of a reply. The SDKs check no body, so any part may be missing or of any type. */
export const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};

export const textOrNothing = (value: unknown) =>
  typeof value === 'string' && value !== '' ? value : undefined;
