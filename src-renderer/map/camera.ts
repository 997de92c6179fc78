import type { Point } from '#main/shared/target';
import type { Size, Window } from '#main/shared/window';
import { createProjectStore, type Store } from '../shell/session';

/** Where a map looks. It holds for panes of any size, so they all show the same ground. */
export interface Camera {
  centre: Point;
  /** Doublings beyond the zoom at which the whole scene fits. */
  magnification: number;
}

/** By what is being looked at, so that a scene keeps its place from screen to screen. */
export const useCameras: Store<Record<string, Camera | undefined>> = createProjectStore({});

export function wholeView({ width, height }: Size): Camera {
  return { centre: [width / 2, height / 2], magnification: 0 };
}

export function moveCamera(subject: string, camera: Camera | undefined): void {
  useCameras.setState({ [subject]: camera });
}

/** Shows a part of the scene with some ground around it. */
export function lookAt(subject: string, scene: Size, { x, y, width, height }: Window): void {
  const side = Math.max(96, 4 * width, 4 * height);
  const magnification = Math.max(0, Math.log2(Math.min(scene.width, scene.height) / side));
  moveCamera(subject, { centre: [x + width / 2, y + height / 2], magnification });
}

/** The subject of every map of one scene. */
export function sceneSubject(sceneId: number): string {
  return `scene ${sceneId}`;
}
