import { BoardView } from '../../ui/board/board-view';
import { strings as board } from '../../ui/board/strings';
import { ContextView } from '../../ui/context/context-view';
import { strings as context } from '../../ui/context/strings';
import { DoctorView } from '../../ui/doctor/doctor-view';
import { strings as doctor } from '../../ui/doctor/strings';
import { EvalsView } from '../../ui/evals/evals-view';
import { strings as evals } from '../../ui/evals/strings';
import { FlowsView } from '../../ui/flows/flows-view';
import { strings as flows } from '../../ui/flows/strings';
import { GateView } from '../../ui/gate/gate-view';
import { strings as gate } from '../../ui/gate/strings';
import { GraphView } from '../../ui/graph/graph-view';
import { strings as graph } from '../../ui/graph/strings';
import { PlanView } from '../../ui/plan/plan-view';
import { strings as plan } from '../../ui/plan/strings';
import { ReviewView } from '../../ui/review/review-view';
import { strings as review } from '../../ui/review/strings';
import { RunView } from '../../ui/run/run-view';
import { strings as run } from '../../ui/run/strings';
import { ScanView } from '../../ui/scan/scan-view';
import { strings as scan } from '../../ui/scan/strings';
import { strings as usage } from '../../ui/usage/strings';
import { UsageView } from '../../ui/usage/usage-view';
import type { ViewSpec } from './spec';

export const VIEWS: ViewSpec[] = [
  { name: 'board', icon: 'square-kanban', strings: board, component: BoardView },
  { name: 'review', icon: 'file-diff', strings: review, component: ReviewView },
  { name: 'run', icon: 'activity', strings: run, component: RunView },
  { name: 'graph', icon: 'network', strings: graph, component: GraphView },
  { name: 'usage', icon: 'chart-column', strings: usage, component: UsageView },
  { name: 'context', icon: 'scan-text', strings: context, component: ContextView },
  { name: 'doctor', icon: 'stethoscope', strings: doctor, component: DoctorView },
  { name: 'gate', icon: 'shield-check', strings: gate, component: GateView },
  { name: 'plan', icon: 'map', strings: plan, component: PlanView },
  { name: 'scan', icon: 'radar', strings: scan, component: ScanView },
  { name: 'flows', icon: 'workflow', strings: flows, component: FlowsView },
  { name: 'evals', icon: 'flask-conical', strings: evals, component: EvalsView },
];
