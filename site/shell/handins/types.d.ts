// The shapes that pylib/fogwalk/runs/handins/report.py gives, and what the page adds to them.

interface Finding {
  id: string;
  lab: string;
  title: string;
  result: "confirmed" | "not confirmed" | "altered" | "not tried";
  why: string;
  prediction: string | null;
  right: boolean | null;
}

interface HandInCode {
  exercise?: string;
  lab: string;
  title: string;
  source: string;
  line?: number;
  mark?: { passed: boolean; text: string };
}

interface HandInReport {
  name: string;
  title: string;
  score: number;
  right: number;
  challenges: Finding[];
  code: HandInCode[];
  file?: string;
  notes?: string[];
  marked?: number;
}

type Checked = HandInReport | { problem: string };

interface Reply {
  predicted?: [challenge: string, option: number];
  evidence?: unknown;
  report?: Checked;
  notes?: string[][];
  csv?: string;
}

interface Course {
  handIn: { format: string; version: number; mostBytes: number; mostFiles: number; longestName: number };
}
