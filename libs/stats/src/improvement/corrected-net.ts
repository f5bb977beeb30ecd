// Prediction-powered inference for a mean: Angelopoulos, Duchi and Zrnic, "PPI++", 2023.
import { mean, sampleVariance, sum } from '../numeric/descriptive';
import { type CaseRecord, gainOf, type Shares } from './case-gains';
import { around, boundsOf, meanEstimate, type MeanEstimate, paddedEstimate } from './fixed-interval';
import { type Bounds, ONE_SIDE } from './interval-method';

/** What the humans would have said of all the judged cases. */
export interface CorrectedNet extends Bounds {
  net: number;
  /** How far the judges are leant on, from 0 (the humans alone) to 1. */
  lambda: number;
  /** Cases with a judge's verdict or a forfeit, and those of them with a human's verdict too. */
  cases: number;
  sampled: number;
}

const observed = ({ group }: CaseRecord, value: number) => ({ value, weight: 1, group });

/** The case's gain if its sound battles had this result. Its forfeits are known, and need no sample. */
const gainWith = ({ sound, forfeit }: CaseRecord, opinion: Shares) =>
  sound * gainOf(opinion) + (forfeit ? (1 - sound) * gainOf(forfeit) : 0);

/** Null if no case has both kinds of verdict. */
export function correctedNet(
  judges: CaseRecord[],
  humans: CaseRecord[],
  tail = ONE_SIDE,
): { figure: CorrectedNet; estimate: MeanEstimate } | null {
  const byHumans = new Map(humans.map((record) => [record.case, record]));
  const judged = judges.filter(({ opinion }) => opinion);
  const sample = judged.filter((record) => byHumans.get(record.case)?.opinion);
  const sampled = sample.length;
  if (sampled === 0) return null;
  const ofJudge = (record: CaseRecord) => {
    // On the sample the judges' mean is taken away, so there a missing vote does most harm as a win.
    const turned = byHumans.get(record.case)?.opinion ? 2 * record.sound * record.opinion!.missing : 0;
    return gainWith(record, record.opinion!) + turned;
  };
  const f = sample.map(ofJudge);
  const h = sample.map((record) => gainWith(record, byHumans.get(record.case)!.opinion!));

  const [meanH, meanF, meanOfAll] = [mean(h), mean(f), mean(judged.map(ofJudge))];
  const covariance = sum(h.map((value, i) => (value - meanH) * (f[i]! - meanF))) / (sampled - 1);
  const spread = sampleVariance(f);
  const lambda = spread > 1e-12 ? Math.min(1, Math.max(0, covariance / spread)) : 0;

  const rectified = h.map((value, i) => value - lambda * (f[i]! - meanOfAll));
  const ofSample = sample.map((record, i) => {
    const { opinion, votes } = byHumans.get(record.case)!;
    const ownValue = (value: number) => rectified[i]! + record.sound * (value - gainOf(opinion!));
    return {
      ...observed(record, rectified[i]!),
      votes: votes?.map((vote) => ({ ...vote, value: ownValue(vote.value) })),
    };
  });
  const { centre, variance, degrees, ofRaters } = paddedEstimate(ofSample);
  // The judges' mean is itself a sample, and one that holds the humans' cases.
  const meanRectified = mean(rectified);
  const residuals = new Map(
    sample.map((record, i) => [record, ((rectified[i]! - meanRectified) * judged.length) / sampled]),
  );
  const varianceAt = (weight: number) =>
    meanEstimate(
      judged.map((record) => observed(record, (residuals.get(record) ?? 0) + weight * ofJudge(record))),
    ).variance;
  const ofJudges = lambda > 0 ? Math.max(0, varianceAt(lambda) - varianceAt(0)) : 0;

  // Cases that were forfeited whole are a stratum of their own, whose share is itself a sample.
  const forfeited = judges.filter(({ sound }) => sound === 0).length;
  const filled = (value: number) =>
    meanEstimate(
      judges.map((record) => observed(record, record.sound > 0 ? value : gainOf(record.forfeit!))),
    );
  const strata = filled(centre);
  const estimate = {
    centre: strata.centre,
    variance:
      (1 - forfeited / judges.length) ** 2 * (variance + ofJudges) + (forfeited > 0 ? strata.variance : 0),
    ofRaters,
    degrees: Math.max(1, degrees - Number(lambda > 0)),
  };
  const net = filled(Math.min(1, Math.max(-1, meanRectified))).centre;
  const cases = judged.length + forfeited;
  return { figure: { net, ...around(net, boundsOf(estimate, tail)), lambda, cases, sampled }, estimate };
}
