// The only file that knows @vscode/webview-ui-toolkit, which is archived upstream and may need replacing.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodePanels,
  vsCodePanelTab,
  vsCodePanelView,
  type Panels,
} from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren, type VNode } from 'preact';

// The toolkit's badge and progress ring are not used, because the content security policy refuses their inline styles.
provideVSCodeDesignSystem().register(vsCodeButton(), vsCodePanels(), vsCodePanelTab(), vsCodePanelView());

const element = (tag: string, props: Record<string, unknown>, ...children: ComponentChildren[]) =>
  h(tag, props, ...children) as VNode;

export function Button(props: {
  primary?: boolean;
  disabled?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}): VNode {
  const { disabled = false } = props;
  const appearance = props.primary ? 'primary' : 'secondary';
  return element(
    'vscode-button',
    { appearance, disabled, onClick: disabled ? undefined : props.onClick },
    props.children,
  );
}

export interface Tab {
  readonly id: string;
  readonly name: string;
  readonly content: () => ComponentChildren;
}

/** Only the active tab's content is drawn. */
export function Tabs(props: { label: string; tabs: Tab[]; active: string; onChange: (id: string) => void }): VNode {
  const { label, tabs, active } = props;
  const onchange = (event: Event) => {
    // Controls inside a tab send change events of their own.
    if (event.target === event.currentTarget) props.onChange((event.target as Panels).activeid);
  };
  return element(
    'vscode-panels',
    { role: 'group', 'aria-label': label, activeid: active, activeindicator: false, onchange },
    tabs.map(({ id, name }) => element('vscode-panel-tab', { id }, name)),
    tabs.map(({ id, name, content }) =>
      element('vscode-panel-view', { id: `${id}-view` }, <h2 class="unseen">{name}</h2>, id === active && content()),
    ),
  );
}
