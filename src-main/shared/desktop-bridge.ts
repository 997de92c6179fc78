export interface PathRequest {
  title: string;
  /** `new` is a file or folder to be created. */
  kind: 'folder' | 'file' | 'new';
  /** Without dots. Other files are hidden. */
  extensions?: string[];
  /** The name offered for a new one. */
  name?: string;
}

/** All that the desktop window adds to the page, as `window.desktop`. */
export interface DesktopBridge {
  /** Null if the user cancels. */
  choosePath(request: PathRequest): Promise<string | null>;
  pathOfDropped(file: File): string;
  onMenu(listener: (command: MenuCommand) => void): void;
}

export type MenuCommand = 'import' | 'open-project' | 'new-project' | 'shortcuts';
