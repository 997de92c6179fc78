export interface PathRequest {
  title: string;
  /** `new` is a file or folder to be created. */
  kind: 'folder' | 'file' | 'new';
  /** Without dots. Other files are hidden, and on the desktop a new one that has no extension gets the first. */
  extensions?: string[];
  /** The name offered for a new one. */
  name?: string;
}

/** A project's folder to open, or imagery to import. */
export interface Opening {
  kind: 'project' | 'imagery';
  path: string;
}

/** All that the desktop window adds to the page, as `window.desktop`. */
export interface DesktopBridge {
  /** Null if the user cancels. */
  choosePath(request: PathRequest): Promise<string | null>;
  /** Asks where, and writes the file. The host shows a failure. */
  saveFile(name: string, bytes: Uint8Array): Promise<void>;
  /** The host finds what the file is, and answers through `onOpen`. */
  openDropped(file: File): void;
  onMenu(listener: (command: MenuCommand) => void): void;
  /** For a drop, a double click or a second launch. */
  onOpen(listener: (opening: Opening) => void): void;
}

export type MenuCommand = 'import' | 'open-project' | 'new-project' | 'undo' | 'redo' | 'shortcuts';
