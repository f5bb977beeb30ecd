/**
 * SQL for the options of a row of `sweeps`, with the budget of its whole run. A gate's later sweeps get only what the
 * earlier ones have left.
 */
export const OPTIONS_WITH_WHOLE_BUDGET = `((spec -> 'options') || coalesce((
  SELECT jsonb_object_agg(key, value) FROM runs, jsonb_each(manifest #> '{scope,options}')
   WHERE runs.id = run_id AND key IN ('maxCalls', 'maxCost')), '{}'))`;
