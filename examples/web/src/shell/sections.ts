import {
  Blocks,
  Braces,
  Cable,
  ChartSpline,
  ClipboardCheck,
  Cpu,
  FileInput,
  Gauge,
  GitCompareArrows,
  History,
  KeyRound,
  Layers,
  LayoutDashboard,
  ListChecks,
  ListTree,
  type LucideIcon,
  MessageSquareText,
  ScanBarcode,
  Sparkles,
  SquareCheckBig,
  Table2,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { AssistantPage } from '../pages/assistant/assistant.js';
import { BenchesPage } from '../pages/benches/benches.js';
import { BlocksPage } from '../pages/blocks/blocks.js';
import { PartsPage, PointsPage, RecordTypesPage } from '../pages/library/library.js';
import { MeasurementsPage } from '../pages/measurements/measurements.js';
import { OperatorPage } from '../pages/operator/operator.js';
import { OverviewPage } from '../pages/overview.js';
import { PlansPage } from '../pages/plans/plans.js';
import { SuitesPage } from '../pages/plans/suites.js';
import { ProceduresPage } from '../pages/procedures/procedures.js';
import { HistoryPage } from '../pages/review/history.js';
import { ReviewPage } from '../pages/review/review.js';
import { RunsPage } from '../pages/runs/runs.js';
import { StepsPage } from '../pages/steps/steps.js';
import { TokensPage } from '../pages/tokens.js';
import { OnboardingPage } from '../pages/trace/onboarding.js';
import { RegressionPage } from '../pages/trace/regression.js';
import { RequirementsPage } from '../pages/trace/requirements.js';

export interface Place {
  path: string;
  label: string;
  icon: LucideIcon;
  page: ComponentType;
}

export const SECTIONS: readonly { title?: string; places: readonly Place[] }[] = [
  {
    places: [
      { path: '/', label: 'Overview', icon: LayoutDashboard, page: OverviewPage },
      { path: '/review', label: 'Review', icon: SquareCheckBig, page: ReviewPage },
      { path: '/assistant', label: 'Assistant', icon: Sparkles, page: AssistantPage },
    ],
  },
  {
    title: 'Write',
    places: [
      { path: '/procedures', label: 'Procedures', icon: ListTree, page: ProceduresPage },
      { path: '/steps', label: 'Steps', icon: MessageSquareText, page: StepsPage },
      { path: '/blocks', label: 'Blocks', icon: Blocks, page: BlocksPage },
      { path: '/points', label: 'Data points', icon: Gauge, page: PointsPage },
      { path: '/types', label: 'Record types', icon: Braces, page: RecordTypesPage },
      { path: '/parts', label: 'Parts', icon: Cpu, page: PartsPage },
    ],
  },
  {
    title: 'Run',
    places: [
      { path: '/operator', label: 'Operator', icon: ScanBarcode, page: OperatorPage },
      { path: '/runs', label: 'Runs', icon: ListChecks, page: RunsPage },
      { path: '/measurements', label: 'Measurements', icon: ChartSpline, page: MeasurementsPage },
      { path: '/suites', label: 'Suites', icon: Layers, page: SuitesPage },
      { path: '/plans', label: 'Plans', icon: ClipboardCheck, page: PlansPage },
      { path: '/benches', label: 'Benches', icon: Cable, page: BenchesPage },
    ],
  },
  {
    title: 'Trace',
    places: [
      { path: '/requirements', label: 'Requirements', icon: Table2, page: RequirementsPage },
      { path: '/onboarding', label: 'Onboarding', icon: FileInput, page: OnboardingPage },
      { path: '/regression', label: 'Regression', icon: GitCompareArrows, page: RegressionPage },
    ],
  },
  {
    title: 'Workspace',
    places: [
      { path: '/history', label: 'History', icon: History, page: HistoryPage },
      { path: '/tokens', label: 'Tokens', icon: KeyRound, page: TokensPage },
    ],
  },
];

export const PLACES: readonly Place[] = SECTIONS.flatMap(({ places }) => places);
