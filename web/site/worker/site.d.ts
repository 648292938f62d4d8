/** This version of the site, and its files other than the index. */
declare const SITE: { version: string; files: string[] };
