import { notifications } from '@mantine/notifications';
import { QueryClient, type QueryFilters } from '@tanstack/react-query';
import { type ClientResponse, hc } from 'hono/client';
import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { Api } from '#main/api/routes';
import { OTHER_PROJECT, PROJECT_HEADER, PROJECT_PARAMETER } from '#main/shared/project-naming';

export const queryClient: QueryClient = new QueryClient({
  // The engine is on this machine, so being offline changes nothing, and a failure will not heal itself.
  defaultOptions: { queries: { networkMode: 'always', retry: false, staleTime: Infinity } },
});

/** The project that this window shows, and whether another window has since opened a different one. */
export const useShownProject: UseBoundStore<StoreApi<{ id: string | null; isLeftBehind: boolean }>> = create(
  () => ({ id: null as string | null, isLeftBehind: false }),
);

/** For an address that the browser fetches by itself, and so without our header. */
export function inProject(path: string, query: Record<string, string> = {}): string {
  return `/api/${path}?${new URLSearchParams({ ...query, [PROJECT_PARAMETER]: useShownProject.getState().id ?? '' })}`;
}

/** Whether the last request found no engine, as when the process behind the browser host has been killed. */
export const useIsStopped: UseBoundStore<StoreApi<boolean>> = create(() => false);

async function fetchOrThrow(url: RequestInfo | URL, request?: RequestInit): Promise<Response> {
  const { id } = useShownProject.getState();
  const headers = new Headers(request?.headers);
  if (id) headers.set(PROJECT_HEADER, id);
  const response = await fetch(url, { ...request, headers }).catch((error: Error) => {
    if (error.name === 'AbortError') throw error;
    useIsStopped.setState(true, true);
    throw new Error('Bandsight has stopped. Start it again to go on.');
  });
  useIsStopped.setState(false, true);
  if (response.ok) return response;
  if (response.status === OTHER_PROJECT && id === useShownProject.getState().id)
    useShownProject.setState({ isLeftBehind: true });
  const isJson = response.headers.get('content-type')?.includes('json');
  throw new Error(isJson ? (await response.json()).message : await response.text());
}

/** The engine's routes, typed. A failed request throws, with the engine's message. */
export const engine = hc<Api>('/api', { fetch: fetchOrThrow });

export async function json<Body>(request: Promise<ClientResponse<Body, number, 'json'>>): Promise<Body> {
  return (await request).json() as Promise<Body>;
}

/** The first key of queries about a layer's pixels, which never change and so are never fetched again. */
export const PIXELS = 'pixels';

const OF_PROJECT: QueryFilters = { predicate: ({ queryKey }) => queryKey[0] !== PIXELS };

/** Has whatever is next shown of the project fetched again, and leaves what is on screen. */
export function markStale(): void {
  void queryClient.invalidateQueries({ ...OF_PROJECT, refetchType: 'none' });
}

/** The first keys of the lists from which screens choose what else to fetch. */
const LISTS: unknown[] = ['scenes', 'models', 'libraries', 'clips', 'pairs', 'changes'];

/** After a change to the project, fetches again whatever is on screen. Lists go first, so that nothing removed is asked for. */
export function refresh(): Promise<void> {
  return refreshAllBut([]);
}

async function fetchAgain(isOutdated: (firstKey: unknown) => boolean): Promise<void> {
  const filters: QueryFilters = { predicate: ({ queryKey }) => isOutdated(queryKey[0]) };
  // A query's first fetch is never started over, though it may bring what was there before the change.
  const loading = queryClient
    .getQueryCache()
    .findAll({ ...filters, fetchStatus: 'fetching' })
    .filter(({ state }) => state.data === undefined);
  await queryClient.invalidateQueries(filters);
  await queryClient.invalidateQueries({ predicate: (query) => loading.includes(query) });
}

/** The same, without the queries that have one of some first keys. They are fetched when they are next shown. */
export async function refreshAllBut(spared: unknown[]): Promise<void> {
  markStale();
  await fetchAgain((key) => LISTS.includes(key) && !spared.includes(key));
  // Screens are told of new data on the next turn of the event loop.
  await new Promise((resolve) => setTimeout(resolve));
  await fetchAgain((key) => ![PIXELS, ...LISTS, ...spared].includes(key));
}

export function showError(error: unknown): void {
  notifications.show({ color: 'red', message: (error as Error).message, autoClose: 12_000 });
}

/** Makes a change and refreshes the screen. A failure is shown, and gives undefined. */
export async function act<Result>(change: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await change();
  } catch (error) {
    showError(error);
    return undefined;
  } finally {
    void refresh();
  }
}
