import { onTestFinished } from 'vitest';
import { createApp } from '#main/api/app';
import { Engine } from '#main/project/engine';
import { Home } from '#main/project/home';
import { inlineRunner } from '#main/runtime/task';
import { scratchFolder } from './scratch';

/** An engine on an empty project, with its routes: `api(path)` is a GET, and `api(path, body)` a POST. */
export async function startEngine(runner = inlineRunner) {
  const home = new Home(scratchFolder());
  const engine = new Engine(home, runner);
  onTestFinished(() => engine.close());
  await engine.openProject(home.ownProject);
  const app = createApp(engine);

  async function api(path, body?, method = body ? 'POST' : 'GET') {
    const response = await app.request(`/api/${path}`, {
      method,
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json' },
    });
    const answer = await (response.headers.get('content-type')?.includes('json')
      ? response.json()
      : response.text());
    if (!response.ok) throw new Error(answer.message ?? answer);
    return answer;
  }

  /** Starts a job through a route, and gives its status once it has ended. */
  async function job(path, body) {
    const { id } = await api(path, body);
    await engine.jobs.settled();
    return engine.jobs.list().find((status) => status.id === id);
  }

  /** A job that must succeed. */
  async function done(path, body = {}) {
    const status = await job(path, body);
    if (status.state !== 'done') throw new Error(status.message);
    return status;
  }

  /** The bytes of a flight's findings. */
  async function findings(format, scope = 'confirmed', flightId = 1) {
    const { id } = await done(`findings/flights/${flightId}/export`, { format, scope });
    return Buffer.from(await (await app.request(`/api/findings/exports/${id}`)).arrayBuffer());
  }
  return { engine, app, api, job, done, findings };
}
