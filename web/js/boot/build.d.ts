/** Filled in by tools/page/assemble.py. */
declare const BUILD: {
  siteUrl: string;
  /** How many elements hold each payload. */
  chunkCounts: Record<string, number>;
  /** Each language's name for itself, by its tag. English is first. */
  languages: Record<string, string>;
  /** The header of Pyodide's lock file, which its loader insists on. */
  lockInfo: Record<string, string>;
};
