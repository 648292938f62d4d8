// Stands for wasm-bindgen's output while this folder is type-checked. The package gets the real file.

export class Network {
  constructor(weights: Uint8Array);
}
export default function init(options: { module_or_path: BufferSource | URL }): Promise<unknown>;
