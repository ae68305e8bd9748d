import type { JSX } from 'react';
import { matrixCsv, REPORT_FORMATS } from '../../src/avalanche/formats.ts';
import { reportOf } from '../../src/avalanche/report.ts';
import { counted } from '../../src/words.ts';
import { download } from '../ui/download.ts';
import { Popover } from '../ui/Popover.tsx';
import type { Measured, Measurement } from './measuring.ts';

function Choices({ measured: { findings, tally } }: { measured: Measured }): JSX.Element {
  const { survey } = findings;
  const report = reportOf(findings, location.href);
  const name = `${survey.experiment.primitive.id}${report.altered ? '-altered' : ''}-avalanche`;
  return (
    <>
      <div className="row">
        {Object.values(REPORT_FORMATS).map(({ label, extension, write }) => (
          <button
            key={label}
            className="button"
            onClick={() => download(`${name}.${extension}`, [write(report)])}
          >
            {label}
          </button>
        ))}
        <button
          className="button"
          onClick={() => download(`${name}-counts.csv`, matrixCsv(report, survey, tally))}
        >
          Every count, as CSV
        </button>
      </div>
      <p className="quiet">
        {report.title}: {counted(report.samples, 'sample')}, seed {report.seed}. Each file has the definitions
        and the link that recomputes it.
      </p>
    </>
  );
}

export function Exports({ measurement: { status, measured } }: { measurement: Measurement }): JSX.Element {
  return (
    <Popover title="Export" trigger="Export" className="button">
      {status === 'done' && measured ? (
        <Choices measured={measured} />
      ) : (
        <p>
          Only a finished measurement can be exported. Wait for it, or press Stop to keep the samples so far.
        </p>
      )}
    </Popover>
  );
}
