import type { ReactElement } from 'react';
import { WithScene } from '../imagery/with-scene';
import { ViewSwitch } from '../shell/view-switch';
import { ClassView } from './class-view';
import { ComparisonView } from './comparison-view';
import { useClassify } from './state';

export default function Classify(): ReactElement {
  const view = useClassify((state) => state.view);
  const controls = (
    <ViewSwitch
      views={['Map', 'Evaluate']}
      view={view}
      onChange={(name) => useClassify.setState({ view: name })}
    />
  );
  const View = view === 'Map' ? ClassView : ComparisonView;
  return <WithScene>{(scene) => <View key={scene.id} scene={scene} controls={controls} />}</WithScene>;
}
