import { z } from 'zod';
import { storableText } from './storable-text';

/** A report as a page gets it: at once, and so perhaps older than the votes. */
export interface LatestReport<Report> {
  report: Report;
  /** A newer one is being made. Ask again. */
  refitting: boolean;
  /** How long ago the votes were as it shows them. 0 unless it is `refitting`. */
  ageMs: number;
  /** A sweep is running. */
  provisional: boolean;
}

export const snapshotRequestSchema = z
  .strictObject({ name: z.string().trim().min(1).max(200).transform(storableText).optional() })
  .default({});

export type SnapshotRequest = z.infer<typeof snapshotRequestSchema>;

export interface SnapshotSummary {
  id: string;
  name: string | null;
  /** The sentence that it opens with. */
  summary: string;
  createdAt: string;
}
