export type ErrorKind = "type" | "invalid" | "alignment" | "choice" | "limit" | "cancelled";

/** The option that would settle an error, and its values. */
export interface Question {
  /** Its name, such as `unmatched` or `gtColumn`. */
  option: string;
  ask: string;
  choices: { value: string; meaning: string }[];
}

export interface ErrorDetails {
  kind: ErrorKind;
  /** What is wrong, without the place or the question. */
  message: string;
  /** The file or run at fault. */
  input?: string | null;
  line?: number | null;
  side?: "partition" | "gt" | "weights" | null;
  /** How many items are affected. */
  count?: number | null;
}

/** @internal */
export interface Refusal {
  details: ErrorDetails & { question?: Question | null };
  statement: string;
  text: string;
}

/** Input that cannot be scored, or not until a choice is made. */
export class PartscoreError extends Error {
  override readonly name = "PartscoreError";
  readonly kind: ErrorKind;
  readonly question: Question | null;
  readonly details: ErrorDetails;
  /** The place and what is wrong, without the question. */
  readonly statement: string;

  /** @internal */
  constructor({ details: { question, ...details }, statement, text }: Refusal) {
    super(text);
    this.kind = details.kind;
    const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    this.question = question ? { ...question, option: camelCase(question.option) } : null;
    this.details = details;
    this.statement = statement;
  }
}

/** @internal */
export function refusal(kind: ErrorKind, message: string): PartscoreError {
  return new PartscoreError({ details: { kind, message }, statement: message, text: message });
}
