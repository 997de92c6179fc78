import { portableName } from '#main/shared/file-names';
import { showError } from './api';
import { desktop } from './choose-path';

/** Hands a file to the browser's downloads, or on the desktop to a save dialog. */
export async function saveFile(name: string, content: Promise<Response | Blob>): Promise<void> {
  try {
    const body = await content;
    if (desktop) return await desktop.saveFile(name, new Uint8Array(await body.arrayBuffer()));
    const link = document.createElement('a');
    link.href = URL.createObjectURL(body instanceof Blob ? body : await body.blob());
    link.download = portableName(name);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    showError(error);
  }
}
