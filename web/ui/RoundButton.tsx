import type { ComponentProps, JSX } from 'react';
import { Icon } from './Icon.tsx';

interface Props extends ComponentProps<'button'> {
  icon: ComponentProps<typeof Icon>['name'];
  label: string;
  isPrimary?: boolean;
}

export function RoundButton({ icon, label, isPrimary, children, ...props }: Props): JSX.Element {
  return (
    <button className={isPrimary ? 'round-button primary' : 'round-button'} aria-label={label} {...props}>
      {children}
      <Icon name={icon} />
    </button>
  );
}
