import { autoUpdate, flip, offset, shift, useFloating } from '@floating-ui/react-dom';
import { useId, useState, type JSX, type ReactNode } from 'react';

interface Props {
  /** Names the panel, and the trigger too if that is an icon. */
  title: string;
  trigger: ReactNode;
  className: string;
  isIcon?: boolean;
  onOpen?: () => void;
  children: ReactNode;
}

const MIDDLEWARE = [offset(8), flip({ padding: 8 }), shift({ padding: 8, crossAxis: true })];

/** A button and its panel, on the browser's own popover, which handles Escape, outside clicks and tab order. */
export function Popover({ title, trigger, className, isIcon, onOpen, children }: Props): JSX.Element {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const [button, setButton] = useState<HTMLElement | null>(null);
  const [panel, setPanel] = useState<HTMLElement | null>(null);
  const { floatingStyles } = useFloating({
    elements: { reference: button, floating: isOpen ? panel : null },
    strategy: 'fixed',
    placement: 'bottom-start',
    middleware: MIDDLEWARE,
    whileElementsMounted: autoUpdate,
  });
  return (
    <>
      <button
        ref={setButton}
        className={className}
        popoverTarget={id}
        aria-label={isIcon ? title : undefined}
        title={title}
        onClick={() => isOpen || onOpen?.()}
      >
        {trigger}
      </button>
      <div
        ref={setPanel}
        id={id}
        popover="auto"
        role="dialog"
        aria-label={title}
        className="popover"
        style={floatingStyles}
        onBeforeToggle={(event) => event.target === event.currentTarget && setOpen(event.newState === 'open')}
      >
        {isOpen && children}
      </div>
    </>
  );
}
