import { Tabs } from '@mantine/core';
import { type ReactElement, Suspense } from 'react';
import type { OpenScene } from '../imagery/scenes';
import { WithScene } from '../imagery/with-scene';
import { Waiting, Workspace } from '../shell/layout';
import { useNextScenePrefetch } from './prefetch';
import { ReviewMap } from './review-map';
import { useReview } from './state';
import { REVIEW_TABS } from './tabs';
import { Toolbar } from './toolbar';

function Panels({ scene }: { scene: OpenScene }): ReactElement {
  const tab = useReview((state) => state.tab);
  return (
    <Tabs value={tab} onChange={(next) => next && useReview.setState({ tab: next })} keepMounted={false}>
      <Tabs.List
        h={44}
        px={4}
        pos="sticky"
        top={0}
        bg="var(--mantine-color-body)"
        style={{ zIndex: 1, flexWrap: 'nowrap' }}
      >
        {REVIEW_TABS.map(({ label }) => (
          <Tabs.Tab key={label} value={label} fz={13} px={10}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {REVIEW_TABS.map(({ label, Panel }) => (
        <Tabs.Panel key={label} value={label}>
          <Suspense fallback={<Waiting />}>
            <Panel scene={scene} />
          </Suspense>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

function SceneReview({ scene }: { scene: OpenScene }): ReactElement {
  useNextScenePrefetch(scene.id);
  return (
    <Workspace toolbar={<Toolbar scene={scene} />} right={<Panels scene={scene} />}>
      <ReviewMap scene={scene} />
    </Workspace>
  );
}

export function Review(): ReactElement {
  return <WithScene>{(scene) => <SceneReview scene={scene} />}</WithScene>;
}
