import { Hono } from 'hono';
import type { Engine } from '../engine';

export default function historyRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json(engine.project.history.next()))
    .post('/undo', (c) => c.json({ edit: engine.project.history.step('undo') }))
    .post('/redo', (c) => c.json({ edit: engine.project.history.step('redo') }));
}
