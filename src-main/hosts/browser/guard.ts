import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { timingSafeEqual } from 'hono/utils/buffer';

/**
 * Lets in only the browser that was given this launch's address. The token in that address becomes a cookie.
 * Host stops DNS rebinding; Origin and Sec-Fetch-Site stop other pages, those on other local ports included.
 */
export function guard(token: string, host: () => string): MiddlewareHandler {
  return async (c, next) => {
    const origin = c.req.header('origin') ?? `http://${host()}`;
    if (c.req.header('host') !== host() || origin !== `http://${host()}`)
      return c.text('Foreign Host or Origin.', 403);

    // Browsers share cookies between ports, so each launch names its own.
    const cookie = `bandsight-${new URL(origin).port}`;
    if (c.req.path === '/' && (await timingSafeEqual(c.req.query('token') ?? '', token))) {
      setCookie(c, cookie, token, { httpOnly: true, sameSite: 'Strict' });
      return c.redirect('/');
    }
    if (!(await timingSafeEqual(getCookie(c, cookie) ?? '', token))) {
      return c.text('Open the address that Bandsight printed when it started.', 401);
    }
    const site = c.req.header('sec-fetch-site') ?? 'none';
    return site === 'none' || site === 'same-origin' ? next() : c.text('Foreign Host or Origin.', 403);
  };
}
