// The shapes of what Python sends. pylib/fogwalk/scene and browser/frames.py define them.

type Numbers = number | ArrayLike<number>;
type Grid = Float64Array & { columns: number };

interface Axis {
  label: string;
  low: number;
  high: number;
  log: boolean;
  named: boolean;
  ticks: [number, string][];
}

interface Marks {
  Points: { x: Numbers; y: Numbers; color: string; shape: string; size: Numbers; hollow: boolean; alpha: Numbers };
  Line: { x: Numbers; y: Numbers; color: string; width: number; dashed: boolean; alpha: number };
  Segments: Span & { color: string; width: Numbers; dashed: boolean; arrow: boolean; alpha: Numbers };
  Polygons: { x: Grid; y: Grid; color: string; alpha: Numbers; outline: boolean; shade: Grid | null; ramp: string };
  Images: Span & { values: Uint8Array; shape: number[]; ramp: string; smooth: boolean; outline: boolean };
  Labels: {
    x: Numbers;
    y: Numbers;
    text: string | string[];
    color: string;
    size: number;
    align: CanvasTextAlign;
    dx: number;
    dy: number;
    bold: boolean;
  };
  Handles: {
    kind: string;
    x: Numbers;
    y: Numbers;
    name: string;
    color: string;
    ring: boolean;
    removable: boolean;
    step: [number, number] | null;
  };
}
type Span = { x0: Numbers; y0: Numbers; x1: Numbers; y1: Numbers };
type Tagged<Kinds> = { [Type in keyof Kinds]: Kinds[Type] & { type: Type; label?: string } }[keyof Kinds];
type Mark = Tagged<Marks>;

interface Panel {
  id: string;
  title: string;
  x: Axis;
  y: Axis;
  marks: Mark[];
  description: string;
  shape: number | null;
  weight: number;
  aspect: number;
  touch: string;
  step: [number, number] | null;
}

interface Blocks {
  Panel: Panel;
  Table: { title: string; header: string[]; rows: string[][]; highlight: number | null };
  Steps: { title: string; steps: [string, string][]; active: number | null };
  Note: { title: string; text: string; verbatim: boolean };
  Form: { title: string; text: string; controls: Control[] };
}
type Block = Tagged<Blocks>;

interface Control {
  kind: string;
  key: string;
  label: string;
  help: string;
  place: string;
  group: string;
  [detail: string]: any;
}

interface Attempt {
  id: string;
  question: string;
  options: string[];
  task: string;
  prediction: number | null;
  strayed: string[];
  answer: number | null;
  explanation: string | null;
}

interface Readout {
  label: string;
  value: string;
  color: string;
}

interface Upload {
  text: string;
  share?: number;
  options?: [string, string][];
}

interface Problem {
  model: string;
  line: number;
  text: string;
  blocking: boolean;
}

interface Stop {
  model: string;
  line: number;
  variables: [name: string, shape: string, value: string, changed: boolean][];
  caption: string;
}

interface Exercise {
  id: string;
  model: string;
  title: string;
  task: string;
  hints: string[];
}

interface CodeNews {
  sources?: Record<string, string>;
  exercises?: Exercise[];
  blank?: [string, number];
  problems?: Problem[];
  running?: boolean;
  mark?: { passed: boolean; text: string };
  printed?: string;
  opened?: Record<string, string>;
}

interface Editor {
  show(name: string, text: string): void;
  mark(kind: string, lines: number[]): void;
  focusAt(line: number): void;
}
type MakeEditor = (parent: Element, listener: { changed(name: string, text: string): void; run(): void }) => Editor;

interface Frame {
  stop: Stop | null;
  upload: Upload | null;
  stage: Block[];
  below: Block[];
  curve: Block;
  details: Block[];
  readouts: Readout[];
  verdict: { message: string; wayBack: string | null } | null;
  checkpoints: number[];
  pinned: boolean;
  attempt: Attempt | null;
}

interface Summary {
  lab: string;
  epoch: number;
  loss: number | null;
  lossText: string;
  status: string;
  spark: number[];
}

type Message = { do: string; lab?: string; [argument: string]: unknown };

/** Messages with the same `key` in a row belong to one gesture, and the newest replaces any still waiting. */
type Send = (message: Message, key?: string) => void;

interface LabRules {
  settings?: Record<string, unknown>;
  locked?: string[];
  hidden?: string[];
}

interface TeachersActivity {
  format: string;
  version: number;
  id: string;
  title: string;
  instructions?: string;
  code?: boolean;
  labs: Record<string, LabRules>;
  challenges?: string[];
}

interface Review {
  blocked: Record<string, string>;
  problem?: string;
  fragment?: string;
  link?: string;
  snippet?: string;
  unlinked?: string;
}

interface Reply {
  problem?: string;
  review?: Review;
  draft?: TeachersActivity;
  files?: string[];
  package?: { name: string; bytes: Uint8Array<ArrayBuffer> };
  preview?: { settings: Record<string, unknown>; controls: Control[]; learners: Control[]; frame: Frame; say: string };
  lab?: string;
  summary?: Summary;
  frame?: Frame;
  controls?: Control[];
  link?: string;
  changed?: Record<string, unknown>;
  speed?: string;
  say?: string;
  notice?: string;
  passed?: string | null;
  needs?: string;
  numbers?: Block[][];
  code?: CodeNews;
  settings?: unknown;
  page?: unknown;
  patience?: number;
  download?: { name: string; text: string };
  opened?: boolean;
  working?: boolean;
  snapshot?: {
    parts: Record<string, Uint8Array<ArrayBuffer>>;
    wanted: string[];
    packs: string[];
    keep: Record<string, string | null>;
  };
  tick?: number;
  stop?: boolean;
}

interface Course {
  labs: Record<string, { chapter: string; controls: Control[]; readouts: Readout[]; challenges: string[] }>;
  runtime: Record<string, { file: string; size: number }>;
  limits: { run: number; table: number };
  ramps: Record<string, [number, string, number][]>;
  shapes: Record<string, [number, number][]>;
}
