interface Network {
  score(queries: string): string;
}

declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer }): Promise<unknown>;
  Network: new (weights: Uint8Array) => Network;
};
