/** Where an edit shows, so that undoing it can lead there. */
export interface EditPlace {
  /** The feature whose screen shows it. Without one, every screen does. */
  screen?:
    | 'flights'
    | 'visibility'
    | 'detection'
    | 'change'
    | 'grading'
    | 'reports'
    | 'classification'
    | 'prediction'
    | 'sensor'
    | 'video';
  sceneId?: number;
  /** The view, model, library or clip that it changed. */
  itemId?: number;
}

export interface Edit extends EditPlace {
  /** Completes "Undo …". */
  label: string;
}

/** The edits that undo and redo would take next. */
export interface NextEdits {
  undo: Edit | null;
  redo: Edit | null;
}
