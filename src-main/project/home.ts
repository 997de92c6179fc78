import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { realPlace } from '#main/formats/paths';
import { writeWholeFile } from '#main/formats/write-whole';
import { homeFolder } from '#main/home-folder';
import { isProject } from '#main/store/project';

const RECENT_KEPT = 8;

/** The user's Bandsight folder: the sample, a first project of their own, and the list of recent ones. */
export class Home {
  readonly sampleProject: string;
  readonly ownProject: string;
  /** It is never made. */
  readonly standInProject: string;
  private readonly recentFile: string;

  constructor(readonly folder: string = homeFolder()) {
    this.sampleProject = realPlace(join(folder, 'Sample project'));
    this.ownProject = realPlace(join(folder, 'My project'));
    this.standInProject = realPlace(join(folder, 'No project'));
    this.recentFile = join(folder, 'recent.json');
  }

  /** Latest first. */
  recentProjects(): string[] {
    try {
      return z
        .array(z.string())
        .parse(JSON.parse(readFileSync(this.recentFile, 'utf8')))
        .filter(isProject)
        .map(realPlace);
    } catch {
      return [];
    }
  }

  /** The list is a convenience, so a disk that refuses it is no fault. */
  noteOpened(folder: string): Promise<void> {
    const recent = [...new Set([realPlace(folder), ...this.recentProjects()])].slice(0, RECENT_KEPT);
    return writeWholeFile(this.recentFile, JSON.stringify(recent)).catch(() => {});
  }
}
