import { SegmentedControl } from '@mantine/core';
import type { ReactElement } from 'react';
import { WithScene } from '../gallery/with-scene';
import { ClassView } from './class-view';
import { ComparisonView } from './comparison-view';
import { useClassify } from './state';

export default function Classify(): ReactElement {
  const view = useClassify((state) => state.view);
  const controls = (
    <SegmentedControl
      aria-label="View"
      flex="none"
      data={['Map', 'Compare']}
      value={view}
      onChange={(name) => useClassify.setState({ view: name as typeof view })}
    />
  );
  const View = view === 'Map' ? ClassView : ComparisonView;
  return <WithScene>{(scene) => <View key={scene.id} scene={scene} controls={controls} />}</WithScene>;
}
