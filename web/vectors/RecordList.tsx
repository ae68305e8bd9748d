import { bisectLeft } from 'd3-array';
import type { JSX } from 'react';
import { toHex } from '../../src/bits.ts';
import { isTest } from '../../src/vectors/record.ts';
import { rowAt, STATES, type Table } from '../../src/vectors/table.ts';
import { Icon } from '../ui/Icon.tsx';
import { changeView } from './actions.ts';
import { STATE_WORDS } from './states.ts';

const PREVIEW_BYTES = 48;

interface Props {
  table: Table;
  /** In rising order. */
  shown: readonly number[];
  chosen?: number;
  pageRows: number;
  onChoose: (index: number) => void;
  /** The page on show is the chosen record's, so turning it chooses another. */
  onTurn: (index: number) => void;
}

const lengthText = (length: number): string => (length < 0 ? '' : length.toLocaleString('en'));

export function RecordList({ table, shown, chosen = 0, pageRows, onChoose, onTurn }: Props): JSX.Element {
  if (shown.length === 0) {
    return (
      <p role="status">
        No record fits this filter.{' '}
        <button className="text-button" onClick={() => changeView({ filter: {} })}>
          Show all
        </button>
      </p>
    );
  }
  const place = Math.min(bisectLeft(shown, chosen), shown.length - 1);
  const first = place - (place % pageRows);
  const page = shown.slice(first, first + pageRows);
  const hasAd = page.some((index) => table.adBytes[index] >= 0);
  const turner = (label: string, icon: 'back' | 'forward', to: number): JSX.Element => {
    const isPossible = to >= 0 && to < shown.length;
    return (
      <button
        className="button icon"
        aria-label={label}
        aria-disabled={!isPossible}
        onClick={() => isPossible && onTurn(shown[to])}
      >
        <Icon name={icon} />
      </button>
    );
  };
  return (
    <>
      <table className="record-list">
        <thead>
          <tr>
            <th scope="col">Record</th>
            <th scope="col">Message</th>
            {hasAd && <th scope="col">AD</th>}
            <th scope="col">Result</th>
          </tr>
        </thead>
        <tbody>
          {page.map((index) => {
            const { record, failure } = rowAt(table, index);
            const state = STATES[table.states[index]];
            return (
              <tr
                key={index}
                data-state={state}
                data-chosen={index === chosen || undefined}
                onClick={() => onChoose(index)}
              >
                <th scope="row">
                  <button
                    aria-label={`Record ${record.count} ${STATE_WORDS[state].verb}`}
                    aria-pressed={index === chosen}
                  >
                    <span className="sign">{STATE_WORDS[state].sign}</span>
                    {record.count}
                  </button>
                </th>
                <td>{lengthText(table.messageBytes[index])}</td>
                {hasAd && <td>{lengthText(table.adBytes[index])}</td>}
                <td>
                  {failure?.reason ??
                    (isTest(record) &&
                      (record.isInvalid ? (
                        'Rejected, as it must be.'
                      ) : (
                        <code>{toHex(record.output.subarray(0, PREVIEW_BYTES))}</code>
                      )))}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <div className="row record-pager">
        <span className="quiet" role="status">
          {lengthText(first + 1)} to {lengthText(first + page.length)} of {lengthText(shown.length)}
          {shown.length < table.length && `, filtered from ${lengthText(table.length)}`}
        </span>
        {turner('Previous page', 'back', first - pageRows)}
        {turner('Next page', 'forward', first + pageRows)}
      </div>
    </>
  );
}
