/** Where the page's files are: relative addresses on the site, `data:` addresses in the single file. */
declare const FILES: {
  wasm: string;
  rest: string | null;
  reader: { script: string; wasm: string; weights: string } | null;
  demos: Map<string, string>;
  worker: string | null;
};

declare function wasm_bindgen(options: { module_or_path: string }): Promise<WebAssembly.Exports>;

interface Window {
  loadDemo(name: string): Promise<string>;
  loadReader(): Promise<void>;
  askReader(queries: string): Promise<string>;
}
