import { get } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { serveInBrowser } from '#main/hosts/browser/serve';
import { startEngine } from '../../support/engine';

it('serves only the browser that has the token, and only as itself', async () => {
  const host = await serveInBrowser((await startEngine()).engine, 0);
  onTestFinished(host.close);
  const { origin, port, search } = new URL(host.url);
  const request = (path, headers = {}) =>
    new Promise((done) => get(origin + path, { headers }, (response) => done(response.resume())));
  const status = async (path, headers?) => (await request(path, headers)).statusCode;

  const [cookie, ...attributes] = (await request(`/${search}`)).headers['set-cookie'][0].split('; ');
  expect(attributes).toEqual(expect.arrayContaining(['HttpOnly', 'SameSite=Strict']));
  expect(await status('/api/scenes', { cookie })).toBe(200);
  expect(await status('/api/scenes')).toBe(401);
  expect(await status('/?token=guess')).toBe(401);
  expect(await status('/api/scenes', { cookie, host: `other.example:${port}` })).toBe(403);
  expect(await status('/api/scenes', { cookie, origin: 'http://other.example' })).toBe(403);
  expect(await status('/api/scenes', { cookie, 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await status('/assets/..%2F..%2F..%2Fpackage.json', { cookie })).toBe(404);
});
