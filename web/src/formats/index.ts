// `import "partscore/formats"` lets the package read workbooks, Parquet, h5ad, npy, GraphML and GEXF.

import { packed } from "../../generated/packed_formats.ts";
import { installReaders } from "./install.ts";

await installReaders(packed);
