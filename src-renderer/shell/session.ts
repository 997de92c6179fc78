import { create, type StoreApi, type UseBoundStore } from 'zustand';

export type Store<State> = UseBoundStore<StoreApi<State>>;

const resets: (() => void)[] = [];

/** Screen state that lasts until another project is opened. */
export function createProjectStore<State>(initial: State): Store<State> {
  const store = create<State>(() => initial);
  resets.push(() => store.setState(initial, true));
  return store;
}

export function resetProjectStores(): void {
  for (const reset of resets) reset();
}

/** What the user has chosen. Every screen shares it, so moving between them keeps the place. */
interface Selection {
  sceneId: number | null;
  targetId: number | null;
}

export const useSelection: Store<Selection> = createProjectStore<Selection>({
  sceneId: null,
  targetId: null,
});

export function selectScene(sceneId: number, targetId: number | null = null): void {
  useSelection.setState({ sceneId, targetId });
}

export function selectTarget(targetId: number | null): void {
  useSelection.setState({ targetId });
}

/** The item `steps` after `current`, going round at the ends. */
export function stepThrough<Item>(items: Item[], current: Item | null | undefined, steps: number): Item {
  const index = items.indexOf(current as Item);
  return items[(index < 0 ? Math.min(steps, 0) + items.length : index + steps + items.length) % items.length];
}
