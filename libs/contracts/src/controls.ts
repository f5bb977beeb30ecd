/** How one revision of a model judge did on the control battles that were made from one baseline's responses. */
export interface ControlTally {
  judge: string;
  revision: string;
  baseline: string;
  /** Those on which it gave a verdict in both orders. */
  battles: number;
  /** Those of them in which its verdict leans to the case's own response. */
  right: number;
  /** Those on which a vote failed. They are not among `battles`. */
  failed: number;
}
