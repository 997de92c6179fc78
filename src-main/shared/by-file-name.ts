/** The modules that `import.meta.glob` found, by their file's name without its folder and ending. */
export function byFileName<Module>(found: Record<string, Module>): Map<string, Module> {
  return new Map(Object.entries(found).map(([path, module]) => [path.replace(/^.*\/|\.ts$/g, ''), module]));
}
