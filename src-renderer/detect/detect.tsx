import { SegmentedControl } from '@mantine/core';
import type { ReactElement } from 'react';
import { WithScene } from '../gallery/with-scene';
import { EvaluationView } from './evaluation-view';
import { SearchView } from './search-view';
import { useDetect } from './state';

export default function Detect(): ReactElement {
  const view = useDetect((state) => state.view);
  const controls = (
    <SegmentedControl
      aria-label="View"
      flex="none"
      data={['Search', 'Compare']}
      value={view}
      onChange={(name) => useDetect.setState({ view: name as typeof view })}
    />
  );
  const View = view === 'Search' ? SearchView : EvaluationView;
  return <WithScene>{(scene) => <View scene={scene} controls={controls} />}</WithScene>;
}
