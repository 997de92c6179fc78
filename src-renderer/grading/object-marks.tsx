import { Checkbox, NativeSelect } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Asset } from '#main/shared/grading/asset';
import { OBJECT_KINDS, type ObjectKind } from '#main/shared/target';
import { edit } from '../shell/undo';
import { gradesApi } from './state';

export function markObjects(
  assets: Asset[],
  marks: { kind?: ObjectKind; isOwn?: boolean },
): Promise<unknown> {
  const targetIds = assets.flatMap(({ views }) => views.map(({ targetId }) => targetId));
  return edit(() => gradesApi.marks.$post({ json: { targetIds, ...marks } }));
}

export function OwnCheckbox({ asset, label }: { asset: Asset; label?: string }): ReactElement {
  return (
    <Checkbox
      label={label}
      aria-label={label ? undefined : `${asset.name} is ours`}
      checked={asset.isOwn}
      onChange={({ target }) => markObjects([asset], { isOwn: target.checked })}
    />
  );
}

export function KindSelect({ asset }: { asset: Asset }): ReactElement {
  return (
    <NativeSelect
      w={112}
      aria-label={`Kind of ${asset.name}`}
      data={[...OBJECT_KINDS]}
      value={asset.kind}
      onChange={({ target }) => markObjects([asset], { kind: OBJECT_KINDS[target.selectedIndex] })}
    />
  );
}
