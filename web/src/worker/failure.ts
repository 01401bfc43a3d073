import { PartscoreError } from "../lib/index.ts";
import type { Failure } from "../protocol.ts";

export function failureOf(error: unknown): Failure {
  if (!(error instanceof PartscoreError)) return { statement: `This is a fault in partscore: ${error}` };
  return { statement: error.statement, details: error.details, question: error.question };
}
