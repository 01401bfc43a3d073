// The page holds the packed readers as inert text, and hands them to its worker when a file needs them.

export const WANTS_READERS = "wants readers";

export interface PackedReaders {
  packed: string;
}
