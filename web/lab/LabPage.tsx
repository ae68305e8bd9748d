import './lab.css';
import { lazy, Suspense, type ComponentType, type JSX } from 'react';
import { FieldError } from '../../src/errors.ts';
import { readChoice } from '../../src/experiment/fields.ts';
import type { Route } from '../../src/links/route.ts';
import { toolRoute } from '../../src/links/tool-route.ts';
import { useNavigation } from '../navigation.ts';
import { DamagedLink } from '../Notices.tsx';
import { useRoute, type OwnPageProps } from '../own-page.ts';
import { linkTo } from '../ui/link-to.ts';

interface Tool {
  readonly title: string;
  readonly Page: ComponentType<OwnPageProps>;
  /** Whether its link has a `design`, which then comes along from the last tool. */
  readonly takesDesign?: boolean;
}

/** By the name in a link, `#/v1/lab/NAME`. */
const TOOLS: Record<string, Tool> = {
  design: { title: 'Your design', Page: lazy(() => import('./design/DesignTool.tsx')) },
  sbox: { title: 'S-boxes', Page: lazy(() => import('./sbox/SboxTool.tsx')), takesDesign: true },
  linear: { title: 'Linear layers', Page: lazy(() => import('./linear/LinearTool.tsx')), takesDesign: true },
  trails: { title: 'Trails', Page: lazy(() => import('./trails/TrailsTool.tsx')), takesDesign: true },
  'super-sbox': { title: 'Super-Sbox', Page: lazy(() => import('./super-sbox/SuperSboxTool.tsx')) },
  toys: { title: 'Two branches', Page: lazy(() => import('./toys/ToysTool.tsx')) },
  structures: { title: 'Structures', Page: lazy(() => import('./structures/StructuresTool.tsx')) },
};

const lastRoutes = new Map<string, Route>();

useNavigation.subscribe((_, { page }) => {
  if (page?.route?.view === 'lab') lastRoutes.set(page.route.primitive || 'design', page.route);
});

const readTool = (_: unknown, { primitive }: Route): string =>
  readChoice(primitive || 'design', Object.keys(TOOLS), 'a part of the lab');

function routeTo(name: string, from: Route): Route {
  const designOf = (route?: Route): string | undefined =>
    route?.entries.find(([key]) => key === 'design')?.[1];
  const [design, last] = [TOOLS[name].takesDesign ? designOf(from) : undefined, lastRoutes.get(name)];
  if (last && (design === undefined || design === designOf(last))) return last;
  return toolRoute(name, design);
}

export default function LabPage(props: OwnPageProps): JSX.Element {
  const name = useRoute(props, readTool);
  if (name instanceof FieldError) return <DamagedLink engine={props.engine} damage={name} />;
  const { Page } = TOOLS[name];
  return (
    <div className="lab">
      <nav aria-label="Lab">
        {Object.entries(TOOLS).map(([each, { title }]) => (
          <a
            key={each}
            {...linkTo(each === name ? props.route : routeTo(each, props.route))}
            aria-current={each === name ? 'page' : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      <Suspense>
        <Page {...props} />
      </Suspense>
    </div>
  );
}
