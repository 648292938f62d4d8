// Stands for wasm-bindgen's output while this folder is type-checked. The package gets the real file.

export class Investigation {}
export function initSync(options: { module: BufferSource }): unknown;
export default function init(options: { module_or_path: URL }): Promise<unknown>;
