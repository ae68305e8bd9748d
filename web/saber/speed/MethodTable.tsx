/** Every method's counts and check, and its time in this browser once that is asked for. */
import { useState, type JSX } from 'react';
import type { Setup } from '../../../src/saber/setup.ts';
import { METHOD_NAMES, METHODS, type Method } from '../../../src/saber/speed/methods.ts';
import { grouped } from '../../../src/saber/speed/pictures/parts.ts';
import type { Subject } from '../../../src/saber/speed/subject.ts';
import type { Effort } from '../../../src/saber/speed/timing.ts';
import { checkText, timingText } from '../../../src/saber/speed/words.ts';
import { useTask } from '../../tasks/tasks.ts';
import { TableHead } from '../../ui/TableHead.tsx';

/** Some browsers' clocks tick in whole milliseconds. */
const EFFORT: Effort = { passes: 6, leastMs: 20 };

function Bar({ share, text }: { share: number; text: string }): JSX.Element {
  return (
    <>
      {text}
      <span className="method-bar">
        <span style={{ width: `${100 * Math.min(1, share)}%` }} />
      </span>
    </>
  );
}

export function MethodTable({ subject, current }: { subject: Subject; current: Method }): JSX.Element {
  const { results, batch } = subject;
  const [asked, setAsked] = useState<[Setup, Effort]>();
  const task = useTask('timeSaberMethods', asked?.[0] === batch.setup ? asked : undefined);
  const timings = task.result;
  const isRunning = task.status === 'running';
  return (
    <>
      <table className="method-table" aria-label="The methods compared">
        <TableHead headings={['Method', 'Multiplications', 'Time']} />
        {METHODS.map((method) => {
          const result = results[method];
          const ratio = timings && timings[method] / timings.schoolbook;
          return (
            <tbody key={method} aria-current={method === current || undefined}>
              <tr>
                <th scope="rowgroup">{METHOD_NAMES[method]}</th>
                <td>
                  <Bar
                    share={result.multiplications / results.schoolbook.multiplications}
                    text={`${grouped(result.multiplications)}${method === 'batched' ? ' each' : ''}`}
                  />
                </td>
                <td>
                  <Bar share={ratio ?? 0} text={ratio ? `${ratio.toFixed(2)}×` : '–'} />
                </td>
              </tr>
              <tr>
                <td colSpan={3} className={result.wrong > 0 ? 'error' : 'quiet'}>
                  {result.wrong === 0 && '✓ '}
                  {checkText(result)}
                </td>
              </tr>
            </tbody>
          );
        })}
      </table>
      <div className="row">
        <button
          className="button primary"
          onClick={() => setAsked(isRunning ? undefined : [batch.setup, { ...EFFORT }])}
        >
          {isRunning ? 'Stop' : timings ? 'Time them again' : 'Time them in this browser'}
        </button>
        {isRunning && <progress aria-label="Timing" />}
      </div>
      <p role="status" className={task.error ? 'error' : 'quiet'}>
        {task.error && `The timing broke off: ${task.error.message}`}
        {timings && timingText(subject, timings)}
        {!task.error &&
          !timings &&
          `Each is timed ${EFFORT.passes} times, in turn, and its best is set against schoolbook’s.`}
      </p>
    </>
  );
}
