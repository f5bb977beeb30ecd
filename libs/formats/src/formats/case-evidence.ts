import { type CaseEvidence, caseEvidenceSchema } from '@tiebreak/contracts/case-evidence.schema';
import { type Decoder, jsonText, structure } from '../reading/cell-values';
import { refuseRow } from '../reading/row-fault';

export const caseEvidence: Decoder<CaseEvidence> = (cell, context) => {
  const { data, error } = caseEvidenceSchema.safeParse(JSON.parse(jsonText(structure(cell, context))));
  if (data) return data;
  const { path, message } = error.issues[0]!;
  return refuseRow(
    `is not as Tiebreak exported it, at "${path.join('.')}": ${message}. Export the votes again.`,
  );
};
