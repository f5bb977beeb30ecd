import type { EntityManager } from 'typeorm';

/** Inserts many rows in one statement. `suffix` is an ON CONFLICT or RETURNING clause. */
export async function insertRows<Entity extends object, Returned = never>(
  manager: EntityManager,
  entity: new () => Entity,
  rows: readonly Partial<Entity>[],
  suffix = '',
): Promise<Returned[]> {
  if (rows.length === 0) return [];
  const { sql, values } = insertStatement(manager, entity, rows);
  return manager.query<Returned[]>(`${sql} ${suffix}`, values);
}

/**
 * An INSERT of one or more rows, as one array for each column. The first row decides the columns.
 * (`COPY` would kill the embedded engine, and `VALUES` is limited to 65,535 parameters.)
 */
export function insertStatement<Entity extends object>(
  manager: EntityManager,
  entity: new () => Entity,
  rows: readonly Partial<Entity>[],
): { sql: string; values: unknown[] } {
  const metadata = manager.dataSource.getMetadata(entity);
  const columns = metadata.columns.filter(({ propertyName }) => propertyName in rows[0]!);
  const arrays = columns.map(({ propertyName, type }) =>
    rows.map((row) => {
      const value = row[propertyName as keyof Entity] ?? null;
      return type === 'jsonb' && value !== null ? JSON.stringify(value) : value;
    }),
  );
  // A column with one value throughout goes as that value, which saves a third of the work on imported votes.
  // The first stays a list, to give the number of rows.
  const constant = arrays.map((values, index) => index > 0 && values.every((value) => value === values[0]));
  const cast = (index: number) => `$${index + 1}::${columns[index]!.type as string}`;
  const varying = columns.flatMap((_, index) => (constant[index] ? [] : index));
  return {
    sql: `INSERT INTO ${metadata.tableName} (${columns.map(({ databaseName }) => `"${databaseName}"`).join(', ')})
     SELECT ${columns.map((_, index) => (constant[index] ? cast(index) : `c${index}`)).join(', ')}
       FROM unnest(${varying.map((index) => `${cast(index)}[]`).join(', ')})
         AS given (${varying.map((index) => `c${index}`).join(', ')})`,
    values: arrays.map((values, index) => (constant[index] ? values[0] : values)),
  };
}
