import type { ReactElement } from 'react';
import { engine, json } from '../shell/api';
import { FindingsMenu } from './findings-menu';
import { MergeButton } from './merge-dialog';

interface FlightFindingsProps {
  flight: { id: number; name: string };
  onShow(objectId: number): void;
}

/** A toolbar's buttons for a flight's findings: those that come in, and those that go out. */
export function FlightFindings({ flight: { id, name }, onShow }: FlightFindingsProps): ReactElement {
  return (
    <>
      <MergeButton key={id} flightId={id} onShow={onShow} />
      <FindingsMenu
        name={`${name} findings`}
        start={(settings) =>
          json(engine.findings.flights[':id'].export.$post({ param: { id: `${id}` }, json: settings }))
        }
      />
    </>
  );
}
