import type { ErrorDetails, ErrorKind, Question, Refusal } from "./types.ts";

/** Input that cannot be scored, or not until a choice is made. */
export class PartscoreError extends Error {
  override readonly name = "PartscoreError";
  readonly kind: ErrorKind;
  readonly question: Question | null;
  readonly details: ErrorDetails;
  /** The place and what is wrong, without the question. */
  readonly statement: string;

  /** @internal */
  constructor({ details, question, statement, text }: Refusal) {
    super(text);
    this.kind = details.kind;
    this.question = question;
    this.details = details;
    this.statement = statement;
  }
}

/** @internal */
export function refusal(kind: ErrorKind, message: string): PartscoreError {
  const details = { kind, message, input: null, line: null, side: null, count: null };
  return new PartscoreError({ details, question: null, statement: message, text: message });
}
