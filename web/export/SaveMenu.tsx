import type { JSX } from 'react';
import { holdsKey } from '../../src/links/link.ts';
import { chooseFormat, FORMAT_NAMES, useSaving, type Format, type Savable } from './choices.ts';
import './save-menu.css';
import { figureAddress } from './save.ts';

interface Props {
  figures: readonly Savable[];
  onSave: (figure: Savable, format: Format) => void;
}

export default function SaveMenu({ figures, onSave }: Props): JSX.Element {
  const hasLink = useSaving((state) => state.hasLink);
  const formatsOf = ({ hasHeatMap }: Savable): Format[] =>
    hasHeatMap ? ['png', 'svg'] : ['png', 'svg', 'tikz'];
  return (
    <>
      {figures.map((figure) => (
        <div key={figure.label} className="save-choice">
          <strong>{figure.label}</strong>
          {formatsOf(figure).map((format) => (
            <button
              key={format}
              className="button small"
              aria-label={`${figure.label} as ${FORMAT_NAMES[format]}`}
              onClick={({ currentTarget }) => {
                currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
                chooseFormat(format);
                onSave(figure, format);
              }}
            >
              {FORMAT_NAMES[format]}
            </button>
          ))}
        </div>
      ))}
      <label className="save-link">
        <input
          type="checkbox"
          checked={hasLink}
          onChange={({ target }) => useSaving.setState({ hasLink: target.checked })}
        />
        <span>
          With its link{holdsKey(figureAddress() ?? '') && <strong>, which contains the key</strong>}
        </span>
      </label>
    </>
  );
}
