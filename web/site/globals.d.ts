/** Where the page's files are: relative addresses on the site, `data:` addresses in the single file. */
declare const FILES: { wasm: string; demos: Map<string, string>; worker: string | null };

declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;

interface Window {
  loadDemo(name: string): Promise<string>;
}
