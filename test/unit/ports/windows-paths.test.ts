import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { pathOrigin } from '#main/formats/captures/scene-origin';
import { isWithin, placeName, refuseReservedName } from '#main/formats/paths';
import { writeWholeFile } from '#main/formats/write-whole';
import { portableName } from '#main/shared/file-names';
import { fullPath, storedPath } from '#main/store/stored-path';

vi.mock('node:path', async (original) => (await original()).win32);
// The addon is still on this system's disk.
vi.mock('#main/package-path', () => ({ packagePath: (path) => `${process.cwd()}/${path}` }));

function onWindows() {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
}

describe('Node’s rules for Windows paths, with no Windows disk behind them', () => {
  test.each([
    ['E:\\', 'E:\\DCIM\\a.jpg', true],
    ['C:\\Work\\Site', 'c:/work/SITE/results/a.tif', true],
    ['C:\\Work\\Site', 'C:\\Work\\Site\\..old\\a.tif', true],
    ['C:\\Work\\Site', 'C:\\Work\\Site 2\\a.tif', false],
    ['C:\\Work\\Site', 'D:\\Work\\Site\\a.tif', false],
    ['\\\\server\\share\\', '\\\\server\\share\\a.tif', true],
  ])('%s holds %s: %s', (folder, path, holds) => {
    expect(isWithin(folder, path)).toBe(holds);
  });

  test('a project stores its own files with slashes, and others whole', () => {
    const project = { folder: 'E:\\' };
    expect(storedPath(project, 'e:\\imagery\\a.tif')).toBe('imagery/a.tif');
    expect(fullPath(project, 'imagery/a.tif')).toBe('E:\\imagery\\a.tif');
    for (const path of ['D:\\a.tif', '\\\\server\\share\\a.tif'])
      expect(fullPath(project, storedPath(project, path))).toBe(path);
  });

  test('a card that is imported from its drive’s root gives its flight a name', () => {
    const place = { name: 'DCIM/100MEDIA/DJI_0001', folder: 'E:\\DCIM\\100MEDIA', isFolder: false };
    expect(pathOrigin('E:\\', place).flight).toBe('Drive E/DCIM');
    expect(['e:/', 'E:\\Site', '\\\\server\\share\\'].map(placeName)).toEqual(['Drive E', 'Site', 'share']);
  });

  test.each([
    ['CON', 'CON_'],
    ['aux.tar.gz', 'aux_.tar.gz'],
    ['Com1 .csv', 'Com1_ .csv'],
    ['North field. ', 'North field'],
    ['12:30 <red/nir>?.tif', '12-30 -red-nir-.tif'],
    ['..', 'unnamed'],
    ['console 숲 é.tif', 'console 숲 é.tif'],
  ])('the text “%s” names a file “%s”', (text, name) => {
    expect([portableName(text), portableName(name)]).toEqual([name, name]);
  });

  test.each([
    ['E:\\out\\NUL.csv', 'NUL.csv'],
    ['E:\\site.\\a.csv', 'site.'],
    ['E:\\12:30.csv', '12:30.csv'],
  ])('%s is refused before anything is written', async (path, name) => {
    onWindows();
    await expect(writeWholeFile(path, '')).rejects.toThrow(`Windows does not allow the name “${name}”.`);
  });

  test.each(['E:\\', 'E:\\a\\..\\b.csv', '\\\\server\\c$\\a.csv', '\\\\?\\C:\\a.csv'])(
    '%s is allowed',
    (path) => {
      onWindows();
      expect(() => refuseReservedName(path)).not.toThrow();
    },
  );
});
