import type { ReactElement } from 'react';
import { WithScene } from '../imagery/with-scene';
import { ViewSwitch } from '../shell/view-switch';
import { EvaluationView } from './evaluation-view';
import { SearchView } from './search-view';
import { useDetect } from './state';

export default function Detect(): ReactElement {
  const view = useDetect((state) => state.view);
  const controls = (
    <ViewSwitch
      views={['Search', 'Evaluate']}
      view={view}
      onChange={(name) => useDetect.setState({ view: name })}
    />
  );
  if (view === 'Search') return <SearchView controls={controls} />;
  return <WithScene>{(scene) => <EvaluationView scene={scene} controls={controls} />}</WithScene>;
}
