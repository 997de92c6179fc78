export { openFiles as default } from '#main/raster/open-files';
