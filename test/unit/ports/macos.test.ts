import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { decodeWithFfmpeg } from '#main/formats/video/ffmpeg';

vi.mock('node:child_process', { spy: true });

test('with the Finder’s PATH, ffmpeg is also sought in Homebrew’s folders, though no Mac is asked', async () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  vi.stubEnv('PATH', '/nowhere');
  onTestFinished(() => {
    platform.mockRestore();
    vi.unstubAllEnvs();
  });
  await decodeWithFfmpeg('no clip.mp4', 0)
    .next()
    .catch(() => {});
  expect(vi.mocked(spawn).mock.calls[0][2].env.PATH).toBe(
    '/nowhere:/opt/homebrew/bin:/usr/local/bin:/opt/local/bin',
  );
});
