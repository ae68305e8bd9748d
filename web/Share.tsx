import { useState, type JSX } from 'react';
import { addressOf, currentView } from './navigation.ts';
import { CopyResult, copyText, type Copy } from './ui/copy.tsx';
import { Icon } from './ui/Icon.tsx';
import { Popover } from './ui/Popover.tsx';

export function Share(): JSX.Element {
  const [shared, setShared] = useState<{ copy: Copy; hasKey: boolean }>();
  const share = async (): Promise<void> => {
    const view = currentView();
    if (view) setShared({ copy: await copyText(addressOf(view)), hasKey: view.experiment.key.some(Boolean) });
  };
  return (
    <Popover
      title="Share"
      trigger={
        <>
          <Icon name="share" />
          <span>Share</span>
        </>
      }
      className="button share"
      isIcon
      onOpen={() => void share()}
    >
      {shared && (
        <>
          <CopyResult copy={shared.copy} what="Link" />
          {shared.hasKey && (
            <p>
              <strong>This link contains the key.</strong> Anyone who gets the link can read it.
            </p>
          )}
          {['127.0.0.1', 'localhost'].includes(location.hostname) && (
            <p className="quiet">
              This address is on your own computer. The part from # on works on any other copy of Roundscope.
            </p>
          )}
        </>
      )}
    </Popover>
  );
}
