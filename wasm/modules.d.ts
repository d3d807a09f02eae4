// The modules that assemble.js supplies while it bundles.

declare module 'nimlab:engine' {
  export default function init(options: { module_or_path: ArrayBuffer }): Promise<unknown>;
  export function respond(request: string, milliseconds: number, memoryBytes: number): string;
}

declare module 'nimlab:payload' {
  export const packedModule: { text: string; packedLength: number; length: number };
  export const workerSource: string;
}
