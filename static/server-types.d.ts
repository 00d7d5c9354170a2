// Written by `make types` from the Python types. Do not edit.

export interface Messages {
  scene: Scene;
  editor: EditorView;
  unveiled: UnveiledBoard;
  map: MapPreview;
  roster: RosterPreview;
  art: Art;
  command:
    | Go
    | Undo
    | Redo
    | NextBattle
    | Run
    | AnswerQuestion
    | Automate
    | StartWhatIf
    | PickLine
    | AddNote
    | EraseNote
    | Guess
    | AskAgain
    | Paint
    | SetWalls
    | Resize
    | MovePhoto
    | StyleTokens
    | PutMarkers
    | ErasePieces
    | Shift
    | Stamp
    | AddEntry
    | ChangeEntry
    | DeleteEntry
    | MoveRow
    | CopyGame
    | NewGame;
  pointing: Pointing;
}
export interface Scene {
  title: string;
  ruleset: Ruleset;
  is_what_if: boolean;
  round: number;
  board: Board;
  photo: Underlay | null;
  marks: Mark[];
  panels: Panel[];
  automatic: {
    [k: string]: boolean;
  };
  tokens: Token[];
  pictures: {
    [k: string]: string;
  };
  markers: Marker[];
  order: EntryGroup[];
  step: ShownStep;
  timeline: Timeline;
  primary: Primary;
  result: Result | null;
  focus: Details | null;
  line: number;
  what_ifs: number[];
  notes: Note[];
  lesson: Lesson | null;
}
export interface Ruleset {
  title: string;
  manual_page: string | null;
  rules: {
    [k: string]: string;
  };
  works_out_attacks: boolean;
  asks_for_attacks: boolean;
}
export interface Board {
  layout: string;
  rows: string[];
  legend: {
    [k: string]: Terrain;
  };
  walls: string[][];
}
export interface Terrain {
  name: string;
  colour: string;
  glyph: string;
  cost: number;
  cover: number;
  enter: ("all" | "fliers" | "none") | "placed";
  blocks_sight: boolean;
  stats: [string, unknown][];
  cost_words: string;
  stat_words: string;
}
/**
 * Where a table's photo lies under the grid: its middle, its size, and the degrees that it is turned.
 */
export interface Underlay {
  id: string;
  x: number;
  y: number;
  width: number;
  height: number;
  turn: number;
}
export interface Mark {
  kind:
    | "area"
    | "border"
    | "outline"
    | "path"
    | "line"
    | "ray"
    | "badge"
    | "ghost"
    | "cross"
    | "wall"
    | "numbers";
  tone: string;
  hexes: string[];
  text?: string;
  costs?: number[];
  unit?: string;
}
export interface Panel {
  title: string;
  note: string;
  widgets: (
    | Actions
    | CardFace
    | Chart
    | DiceFaces
    | Drawer
    | DrawnCard
    | EntryList
    | Equation
    | Gauges
    | Heading
    | Mat
    | Meter
    | Naming
    | NumberInput
    | PatternGrid
    | Piles
    | RuleList
    | SecretNumber
    | Stats
    | Text
    | Track
  )[];
  on_tv: boolean;
  is_folded: boolean;
}
export interface Actions {
  actions: Action[];
  layout: "list" | "row" | "grid";
  kind: "actions";
}
export interface Action {
  label: string;
  procedure: string;
  arguments: string[];
  note: string;
  at: string | null;
  pressed: boolean | null;
  disabled: boolean;
}
/**
 * Figures run down the left. On the right are `head`, `effects`, `grid` and `foot`, in that order.
 */
export interface CardFace {
  title: string;
  colour: string;
  picture: string;
  figures: CardNumber[];
  emblem: CardNumber | null;
  head: CardNumber | null;
  effects: CardEffect[];
  grid: PatternGrid | null;
  foot: CardNumber | null;
  kind: "card";
}
export interface CardNumber {
  label: string;
  value: string;
  glyph: string | null;
}
export interface CardEffect {
  faces: Face[];
  text: string;
  is_lit: boolean;
}
export interface Face {
  label: string;
  glyph: string | null;
  colour: string;
  spent_on: string;
}
export interface PatternGrid {
  label: string;
  cells: [number, number][];
  glyph: string | null;
  taps: Tap[];
  procedure: string;
  arguments: string[];
  kind: "pattern";
}
export interface Tap {
  /**
   * @minItems 2
   * @maxItems 2
   */
  cell: [number, number];
  value: string;
}
export interface Chart {
  headings: string[];
  rows: string[][];
  lit: number | null;
  spent: number[];
  explains_step: boolean;
  kind: "chart";
}
export interface DiceFaces {
  label: string;
  faces: Face[];
  kind: "faces";
}
/**
 * Controls that stay out of the way until they are asked for.
 */
export interface Drawer {
  widgets: (
    | Actions
    | CardFace
    | Chart
    | DiceFaces
    | Drawer
    | DrawnCard
    | EntryList
    | Equation
    | Gauges
    | Heading
    | Mat
    | Meter
    | Naming
    | NumberInput
    | PatternGrid
    | Piles
    | RuleList
    | SecretNumber
    | Stats
    | Text
    | Track
  )[];
  beside: Action[];
  kind: "drawer";
}
export interface DrawnCard {
  entry: Entry;
  initiative: number;
  columns: string[];
  lines: string[][];
  kind: "drawnCard";
}
/**
 * A line that selects `subject`.
 */
export interface Entry {
  subject: string;
  label: string;
  status: string;
  tone: "plain" | "acting" | "quiet";
}
export interface EntryList {
  entries: Entry[];
  kind: "entryList";
}
export interface Equation {
  terms: [number, string][];
  signs: string[];
  kind: "equation";
}
export interface Gauges {
  gauges: Gauge[];
  kind: "gauges";
}
export interface Gauge {
  glyph: string;
  colour: string;
  fill: "empty" | "half" | "full";
  action: Action;
}
/**
 * Begins a second part of a panel.
 */
export interface Heading {
  title: string;
  note: string;
  kind: "heading";
}
/**
 * Someone's board, with an area for cards. Each card, and the owner, can be selected.
 */
export interface Mat {
  owner: Entry;
  area: string;
  cards: LaidCard[];
  action: Action;
  kind: "mat";
}
export interface LaidCard {
  entry: Entry;
  colour: string;
  picture: string;
  action: Action;
}
export interface Meter {
  label: string;
  value: number;
  total: number;
  kind: "meter";
}
/**
 * A name to type and one of some choices, which become the procedure's last two arguments.
 */
export interface Naming {
  label: string;
  procedure: string;
  arguments: string[];
  choices: [string, string][];
  kind: "naming";
}
/**
 * A number to type or step. A change calls the procedure with the new number as its last argument.
 */
export interface NumberInput {
  label: string;
  value: number;
  least: number;
  most: number;
  procedure: string;
  arguments: string[];
  kind: "numberInput";
}
export interface Piles {
  piles: Pile[];
  kind: "piles";
}
export interface Pile {
  label: string;
  count: number;
  look: "deck" | "cards" | "bag" | "chips";
  note: string;
}
export interface RuleList {
  rows: RuleRow[];
  kind: "rules";
}
export interface RuleRow {
  label: string;
  state: "passed" | "fired" | "unread";
  note: string;
}
/**
 * It calls the procedure with what is typed as its last argument, and is never told a number back.
 */
export interface SecretNumber {
  label: string;
  is_given: boolean;
  most: number;
  procedure: string;
  arguments: string[];
  kind: "secretNumber";
}
export interface Stats {
  values: [string, string][];
  kind: "stats";
}
export interface Text {
  text: string;
  stress: string;
  kind: "text";
}
export interface Track {
  label: string;
  stops: string[];
  at: number | null;
  lanes: Lane[];
  kind: "track";
}
export interface Lane {
  label: string;
  shade: "white" | "gray" | "black";
  cells: string[];
}
/**
 * Not frozen, as each step makes one for every unit.
 */
export interface Token {
  id: string;
  kind: string;
  label: string;
  initials: string;
  number: string;
  picture: string;
  side: "player" | "enemy";
  at: string;
  hp: number;
  max_hp: number;
  flying: boolean;
  conditions: string[];
  colour: string;
  rank: "normal" | "elite" | "boss";
  asleep: boolean;
  small: boolean;
  pip: string;
  pip_shade: "white" | "gray" | "black";
  shape: string | null;
  heading: number;
  photo: string | null;
  icons: ConditionIcon[];
  /**
   * @minItems 3
   * @maxItems 3
   */
  stance: [number, number, number];
}
/**
 * A small disc on a token's edge, with a glyph or else a letter.
 */
export interface ConditionIcon {
  x: number;
  y: number;
  colour: string;
  glyph: string;
  text: string;
}
/**
 * Something on a hex that is not a unit. Selecting it shows its details too.
 */
export interface Marker {
  id: string;
  label: string;
  at: string;
  glyph: string;
  side: ("player" | "enemy") | "neutral";
  badge: string;
  text: string;
  is_piece: boolean;
  /**
   * @minItems 3
   * @maxItems 3
   */
  stance: [number, number, number];
}
export interface EntryGroup {
  title: string;
  note: string;
  entries: Entry[];
}
export interface ShownStep {
  node: number;
  kind: string;
  text: string;
  reasons: string[];
  sequel: string;
  source: ("printed" | "house" | "ruling") | null;
  credit: string | null;
  rules: Rule[];
  marks: Mark[];
  board_changes: string[];
  instruction: Instruction | null;
  undone: string;
  aside: Aside | null;
  question: Question | null;
}
export interface Rule {
  id: string;
  title: string;
  printed: boolean;
}
/**
 * What to do to the miniatures, and the marks of the steps that led here.
 */
export interface Instruction {
  text: string;
  marks: Mark[];
}
export interface Aside {
  label: string;
  text: string;
  marks: Mark[];
}
export interface Question {
  kind: "choice" | "chance" | "report";
  topic: "chance" | "choice" | "route" | "report" | "damage" | "table" | "secret";
  options: Option[];
  suggestion: string | number | null;
}
export interface Option {
  value: string | number;
  label: string;
  at: string | null;
  face?: Face;
}
export interface Timeline {
  round: number;
  number: number;
  reached: number;
  count: number;
  is_stepped: boolean;
  is_under_way: boolean;
  is_open_ended: boolean;
  before_turn: number | null;
  has_previous: boolean;
  has_next: boolean;
  ends_a_press: boolean;
  is_looking_back: boolean;
  can_undo: boolean;
  can_redo: boolean;
  can_start_turn: boolean;
}
export interface Primary {
  does: "return" | "answer" | "play" | "run" | "enemy-turn" | "next-battle";
  label: string;
  action?: Action;
  plays_on?: boolean;
}
/**
 * How a battle has ended. It is announced, and stops nobody from playing on.
 */
export interface Result {
  winner: "player" | "enemy";
  text: string;
}
/**
 * The panels and marks of a unit, a marker or a hex.
 */
export interface Details {
  subject: string;
  unit: Panel;
  trait?: Panel;
  squad?: Panel;
  marks: Mark[];
}
export interface Note {
  id: string;
  node: number;
  who: string;
  kind: "ping" | "arrow" | "note";
  hexes: string[];
  text: string;
}
export interface Lesson {
  question: string;
  is_asking: boolean;
  asks_for_a_piece: boolean;
  choices: string[];
  nothing: string;
  verdict: Grade | null;
  next: string | null;
}
export interface Grade {
  is_right: boolean | null;
  text: string;
  why_not: Explanation | null;
  shown_at: number;
  moral: string;
}
/**
 * The answer of why-not, the ruler, an overlay or a forecast.
 */
export interface Explanation {
  text: string;
  lines?: string[];
  standing?: string;
  marks: Mark[];
  rule: Rule | null;
}
export interface EditorView {
  legend: {
    [k: string]: Terrain;
  };
  kinds: KindBrush[];
  sections: SectionSummary[];
  opened: OpenedList | OpenedForm | null;
  game: GameView | null;
}
export interface KindBrush {
  id: string;
  like: string;
  label: string;
  style: TokenStyle;
  initials: string;
  drawing: string | null;
  colour: string;
  side: string;
  path: string[] | null;
  source: string[] | null;
}
export interface TokenStyle {
  picture: string | null;
  colour: string | null;
  photo: string | null;
}
export interface SectionSummary {
  title: string;
  path: string[];
  noun: string;
  glyph: string;
  keys: string[] | null;
  fresh: string[];
  spread: string | null;
  holds: string | null;
  hint: string;
  has_roster: boolean;
}
export interface OpenedList {
  path: string[];
  note: string;
  entries: ListedEntry[];
}
export interface ListedEntry {
  key: string;
  label: string;
  note: string;
}
export interface OpenedForm {
  path: string[];
  title: string;
  note: string;
  fields: FormField[];
  value: {
    [k: string]: unknown;
  };
  links?: EntryLink[];
}
export interface FormField {
  kind: string;
  blank?: unknown;
  least?: number | null;
  most?: number | null;
  choices?: [string | number | boolean, string][];
  item?: FieldShape;
  fields?: FormField[];
  shown?: string[];
  fresh?: [string, unknown][];
  noun?: string;
  key: string;
  label: string;
  hint?: string;
  unless?: [string, string[]] | null;
  needs?: string[];
  is_optional?: boolean;
  default?: unknown;
}
/**
 * What a field holds, or each item of one.
 */
export interface FieldShape {
  kind: string;
  blank?: unknown;
  least?: number | null;
  most?: number | null;
  choices?: [string | number | boolean, string][];
  item?: FieldShape;
  fields?: FormField[];
  shown?: string[];
  fresh?: [string, unknown][];
  noun?: string;
}
export interface EntryLink {
  path: string[];
  label: string;
}
/**
 * A built-in game has no `sections`.
 */
export interface GameView {
  title: string;
  can_copy: boolean;
  is_file: boolean;
  sections: GamePart[];
  opened: OpenedForm | null;
  rows: TraitRows | null;
  traits_of: {
    [k: string]: string;
  };
}
export interface GamePart {
  title: string;
  path: string[];
  noun: string;
  note: string;
  keys: string[] | null;
  entries: ListedEntry[];
  fresh: string[];
}
export interface TraitRows {
  path: string[];
  fields: FormField[];
  verbs: {
    [k: string]: VerbWords;
  };
  has_dice: boolean;
  entries: RowEntry[];
  takers: EntryLink[];
}
export interface VerbWords {
  words: string;
  meaning: string;
  on: string;
  targets: string[];
  is_offered: boolean;
}
export interface RowEntry {
  key: string;
  value: {
    [k: string]: unknown;
  };
}
/**
 * What the host's editor adds to the scene: the board with nothing hidden, and the pieces that wait.
 */
export interface UnveiledBoard {
  board: Board;
  tokens: Token[];
  pictures: {
    [k: string]: string;
  };
  markers: Marker[];
  marks: Mark[];
}
export interface MapPreview {
  layout: "odd-q" | "even-q" | "odd-r" | "even-r";
  drawn_layout: "odd-q" | "even-q" | "odd-r" | "even-r";
  layouts: ("odd-q" | "even-q" | "odd-r" | "even-r")[];
  kinds: PreviewKind[];
  stacks: number[][];
  rows: number[][];
  units: PreviewUnit[];
  layers: PreviewLayer[];
  missing_files: string[];
  sheet: string;
  sheets: string[];
  notes: string[];
}
export interface PreviewKind {
  key: string;
  label: string;
  count: number;
  symbol: string | null;
  likely: string | null;
}
export interface PreviewUnit {
  name: string;
  side: string;
  at: string;
}
export interface PreviewLayer {
  name: string;
  is_hidden: boolean;
  is_left_out: boolean;
}
export interface RosterPreview {
  path: string;
  lists: {
    [k: string]: string;
  };
  is_sideways: boolean;
  header_row: number;
  options: {
    [k: string]: string;
  };
  copies_game: boolean;
  columns: RosterColumn[];
  rows: DoubtfulRow[];
  needs: RosterNeed[];
  faults: string[];
  more_faults: number;
  outcome: string;
}
export interface RosterColumn {
  index: number;
  name: string;
  examples: string[];
  use: string;
  as_stat: string;
  doubt: string;
}
export interface DoubtfulRow {
  number: number;
  text: string;
  is_skipped: boolean;
}
/**
 * Something that rows need, and the sheet has no column for.
 */
export interface RosterNeed {
  key: string;
  label: string;
  options: {
    [k: string]: string;
  };
}
export interface Art {
  radius: number;
  glyphs: {
    [k: string]: Glyph;
  };
  tokens: {
    [k: string]: string;
  };
  parts: {
    [k: string]: string;
  };
}
export interface Glyph {
  path: string;
  filled: boolean;
}
export interface Go {
  id: string;
  seen: number;
  do: "go";
  to:
    | ("start" | "first" | "previous" | "next" | "next-change" | "next-action" | "press" | "last" | "now")
    | number;
}
export interface Undo {
  id: string;
  seen: number;
  do: "undo";
}
export interface Redo {
  id: string;
  seen: number;
  do: "redo";
}
export interface NextBattle {
  id: string;
  seen: number;
  do: "next-battle";
}
export interface Run {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "run";
  procedure: string;
  arguments?: string[];
}
export interface AnswerQuestion {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "answer";
  value: string | number | null;
}
export interface Automate {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "automate";
  topics: ("chance" | "choice" | "route" | "report" | "damage" | "table" | "secret")[];
}
export interface StartWhatIf {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "what-if";
  node?: number | null;
}
export interface PickLine {
  id: string;
  seen: number;
  do: "switch" | "discard";
  line: number;
}
export interface AddNote {
  id: string;
  seen: number;
  do: "note";
  node: number;
  kind: "ping" | "arrow" | "note";
  hexes?: string[];
  text?: string;
}
export interface EraseNote {
  id: string;
  seen: number;
  do: "erase";
  note: string;
}
export interface Guess {
  id: string;
  seen: number;
  do: "guess";
  value: string | null;
}
export interface AskAgain {
  id: string;
  seen: number;
  do: "ask-again";
}
export interface Paint {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "paint";
  symbol: string;
  /**
   * @minItems 1
   */
  hexes: string[];
}
export interface SetWalls {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "walls";
  /**
   * @minItems 1
   */
  sides: string[][];
  is_up: boolean;
}
export interface Resize {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "resize";
  layout: "odd-q" | "even-q" | "odd-r" | "even-r";
  columns: number;
  rows: number;
}
export interface MovePhoto {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "move-photo";
  place: {
    [k: string]: number;
  } | null;
}
/**
 * A photo is given by an upload. Here it can only be taken off.
 */
export interface StyleTokens {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "style-tokens";
  kind: string;
  picture?: string | null;
  colour?: string | null;
  photo?: null;
}
export interface PutMarkers {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "put-markers";
  /**
   * @maxItems 5
   */
  path: string[];
  /**
   * @minItems 1
   */
  hexes: string[];
}
export interface ErasePieces {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "erase-pieces";
  /**
   * @minItems 1
   */
  hexes: string[];
}
export interface Shift {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "shift";
  unit: string;
  at: string;
}
export interface Stamp {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "stamp";
  kind: string;
  at: string;
}
export interface AddEntry {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "add-entry";
  /**
   * @maxItems 5
   */
  path: string[];
  label: string;
}
export interface ChangeEntry {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "change-entry";
  /**
   * @maxItems 5
   */
  path: string[];
  changes: {
    [k: string]: unknown;
  };
}
export interface DeleteEntry {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "delete-entry";
  /**
   * @maxItems 5
   */
  path: string[];
}
export interface MoveRow {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "move-row";
  /**
   * @maxItems 5
   */
  path: string[];
  by: -1 | 1;
}
export interface CopyGame {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "copy-game";
}
export interface NewGame {
  id: string;
  seen: number;
  correcting?: boolean;
  skip?: string[];
  do: "new-game";
}
export interface Pointing {
  selected?: string | null;
  query?: ToolQuery | null;
}
export interface ToolQuery {
  node?: number | null;
  tool: "why" | "reach" | "sight" | "threat" | "wake" | "ruler";
  /**
   * @maxItems 2
   */
  subjects?: string[];
}
