import type { VNode } from 'preact';
import { useStrings } from '../hooks';
import { Button } from '../parts/button';
import { common } from '../strings';
import { Checklist, useDoctor } from './checklist';
import { strings } from './strings';

export function DoctorView(): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const doctor = useDoctor();
  return (
    <div class="reins-page">
      <h2>{text.heading}</h2>
      <p class="reins-muted">{text.intro}</p>
      <div class="reins-row">
        <Button
          kind="primary"
          label={doctor.checkups.length > 0 ? words.checkAgain : text.start}
          onClick={doctor.check}
        />
      </div>
      <Checklist {...doctor} />
    </div>
  );
}
