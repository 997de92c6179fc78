import { startBrowserHost } from './launch';

/** The built app in a process of its own, with its routes: `api(path)` is a GET, and `api(path, body)` a POST. */
export async function startHost(home, args = [], env = {}) {
  const host = await startBrowserHost(home, args, env);
  const cookie = (await fetch(host.url, { redirect: 'manual' })).headers.get('set-cookie').split(';')[0];
  async function api(path, body?) {
    const response = await fetch(new URL(`/api/${path}`, host.url), {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
      headers: { cookie, 'content-type': 'application/json' },
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    const answer = await (isJson ? response.json() : response.arrayBuffer());
    if (!response.ok) throw new Error(answer.message);
    return answer;
  }
  /** The jobs, once none is running. */
  async function settled() {
    const jobs = await api('jobs');
    if (jobs.every(({ state }) => state !== 'running')) return jobs;
    await new Promise((wake) => setTimeout(wake, 20));
    return settled();
  }
  return { ...host, api, settled };
}
