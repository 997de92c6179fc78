import type { FileSet } from '#main/formats/file-set';

export { openFiles as default } from '#main/raster/open-files';

declare module '#main/shared/raster' {
  interface SourceKinds {
    files: FileSet;
  }
}
