// Written by ./dev generate from the Rust types. Do not edit.

import type { Label } from "./results.ts";

export type Mean = "arithmetic" | "geometric" | "min" | "max";

export interface Choices {
  /** What becomes of ids that only one side has. */
  unmatched?: "drop" | "singleton" | "unassigned";
  /** Added to the partition's ids, or to the number that ends each, before they are joined. */
  idOffset?: number;
  /** What becomes of items whose label is empty, NA, NaN, None or null. */
  missing?: "drop" | "singleton" | "cluster" | "unassigned";
  /** What becomes of items with a noise label (default: cluster). */
  noise?: "drop" | "singleton" | "cluster" | "unassigned";
  /** The label that marks noise, or several (default: -1). */
  noiseLabel?: Label | ReadonlySet<Label> | readonly Label[];
  /** Where a noise label marks noise; on the other side it is an ordinary label. */
  noiseSide?: "partition" | "gt" | "both";
  /** The ground truth is a sample of whole classes, drawn with equal chance or by drawing items. */
  sample?: "uniform" | "by_size";
  /** Score covers, in which an item may lie in several clusters or in none. */
  overlap?: "keep";
}

export interface FileOptions {
  /** Score covers, in which an item may lie in several clusters or in none. */
  overlap?: "keep";
  /** The label column, by name, glob or number from 1 (-1 is the last); several are several runs. */
  column?: string | readonly string[];
  /** The column that identifies the items, several that do so together, the two ends of pairs, or none to go by row order. */
  idColumn?: string | readonly string[];
  /** The layout, where the content does not decide it. */
  layout?: "table" | "labels" | "clusters" | "named" | "memberships" | "gmt" | "orthogroups" | "pairs" | "links" | "printed" | "json" | "tree" | "cdhit" | "gml" | "graphml" | "gexf" | "workbook" | "parquet" | "h5ad" | "npy";
  /** Whether the first row names the columns. */
  header?: "yes" | "no";
  /** What separates the columns. */
  separator?: "tab" | "semicolon" | "comma" | "space" | "pipe" | "single_space";
  /** The depth in an Infomap tree: 1 is the top (default), -1 the finest, and all makes each a run. */
  level?: number | "all";
  /** The column of a file of pairs in which a higher value is a likelier match, or none. */
  scoreColumn?: string;
  /** The least score at which a pair is a match. */
  threshold?: number;
  /** A workbook's sheet, by name or number from 1. */
  sheet?: string;
  /** Such as windows-1252 (default: UTF-8, or as a byte-order mark says). */
  encoding?: string;
  /** Whether blank lines in a file with no ids are missing labels: all, those between labels, or none. */
  blankLines?: "missing" | "inner" | "skip";
  /** Whether to take as written labels that look like lists, measurements or stray text. */
  literal?: "yes" | "no";
  /** How often a row counts that is repeated exactly, id and all. */
  repeatedRows?: "once";
  /** Whether labels that differ only in case, width, spaces, a final stop or a number's spelling stay apart. */
  case?: "keep" | "fold";
}

export interface FilesOptions {
  /** The label column, by name, glob or number from 1 (-1 is the last); several are several runs. */
  column?: string | readonly string[];
  /** As column, for the ground truth. */
  gtColumn?: string;
  /** The column that identifies the items, several that do so together, the two ends of pairs, or none to go by row order. */
  idColumn?: string | readonly string[];
  /** As idColumn, for the ground truth. */
  gtIdColumn?: string | readonly string[];
  /** The layout, where the content does not decide it. */
  layout?: "table" | "labels" | "clusters" | "named" | "memberships" | "gmt" | "orthogroups" | "pairs" | "links" | "printed" | "json" | "tree" | "cdhit" | "gml" | "graphml" | "gexf" | "workbook" | "parquet" | "h5ad" | "npy";
  /** As layout, for the ground truth. */
  gtLayout?: "table" | "labels" | "clusters" | "named" | "memberships" | "gmt" | "orthogroups" | "pairs" | "links" | "printed" | "json" | "tree" | "cdhit" | "gml" | "graphml" | "gexf" | "workbook" | "parquet" | "h5ad" | "npy";
  /** Whether the first row names the columns. */
  header?: "yes" | "no";
  /** As header, for the ground truth. */
  gtHeader?: "yes" | "no";
  /** What separates the columns. */
  separator?: "tab" | "semicolon" | "comma" | "space" | "pipe" | "single_space";
  /** As separator, for the ground truth. */
  gtSeparator?: "tab" | "semicolon" | "comma" | "space" | "pipe" | "single_space";
  /** The depth in an Infomap tree: 1 is the top (default), -1 the finest, and all makes each a run. */
  level?: number | "all";
  /** As level, for the ground truth. */
  gtLevel?: number | "all";
  /** The column of a file of pairs in which a higher value is a likelier match, or none. */
  scoreColumn?: string;
  /** As scoreColumn, for the ground truth. */
  gtScoreColumn?: string;
  /** The least score at which a pair is a match. */
  threshold?: number;
  /** As threshold, for the ground truth. */
  gtThreshold?: number;
  /** A workbook's sheet, by name or number from 1. */
  sheet?: string;
  /** As sheet, for the ground truth. */
  gtSheet?: string;
  /** Such as windows-1252 (default: UTF-8, or as a byte-order mark says). */
  encoding?: string;
  /** As encoding, for the ground truth. */
  gtEncoding?: string;
  /** Whether blank lines in a file with no ids are missing labels: all, those between labels, or none. */
  blankLines?: "missing" | "inner" | "skip";
  /** As blankLines, for the ground truth. */
  gtBlankLines?: "missing" | "inner" | "skip";
  /** Whether to take as written labels that look like lists, measurements or stray text. */
  literal?: "yes" | "no";
  /** As literal, for the ground truth. */
  gtLiteral?: "yes" | "no";
  /** An option for one partition file alone, written FILE:OPTION=VALUE, as in b.csv:column=gmm. */
  fileOption?: string | readonly string[];
  /** How often a row counts that is repeated exactly, id and all. */
  repeatedRows?: "once";
  /** Whether labels that differ only in case, width, spaces, a final stop or a number's spelling stay apart. */
  case?: "keep" | "fold";
  /** A column, such as a batch, whose groups of items are each scored alone; of the ground truth, or else of FILE. */
  by?: string;
  /** The ground truth's column of whole numbers that say how often each item counts. */
  weightColumn?: string;
}
