// Generated from the companion's records by `npm run build`. Do not edit.

export type Message = Call | Answer | Report;
/**
 * An upright rectangle. In JSON, `[x, y, width, height]`.
 *
 * @minItems 4
 * @maxItems 4
 */
export type Box = [number, number, number, number];

export interface Call {
  protocol: number;
  id: number;
  request:
    | Hello
    | ListChoices
    | Check
    | FillTooltips
    | FixFindings
    | Rate
    | Compare
    | SuggestTip
    | SuggestLayerTip
    | Remember
    | AskWordingState
    | DraftTip
    | HandOff
    | CheckReport
    | SetReport
    | DrawPart
    | SaveCorrections
    | PlaceCorrections
    | RunMenu
    | ShowLibrary
    | ChooseLibrary
    | RemoveLibrary
    | FindIconsFolder
    | LendLibrary
    | OpenPanel
    | FetchHeld
    | Cancel
    | Stop;
  channel?: string | null;
}
/**
 * The handshake. Like `stop`, it is answered whatever the client's protocol.
 */
export interface Hello {
  type: "hello";
}
/**
 * What to offer in the audience selector and the function field.
 */
export interface ListChoices {
  type: "choices";
}
/**
 * Checks designs as one run, with the findings that span them. One that cannot be read does not stop the rest.
 */
export interface Check {
  type: "check";
  team?: string | TeamWithLibrary | null;
  /**
   * @minItems 1
   */
  designs: (SvgDesign | PictureDesign | FigmaDesign)[];
  audience?: "adults" | "business" | "elders" | "everyone" | "other" | "technology";
  pixels_only?: boolean;
  thumbnails?: boolean;
  preview?: boolean;
  overlay?: ("boxes" | "findings") | null;
  legend?: boolean;
  renames?: boolean;
  first_answer?: boolean;
}
/**
 * The text of a team file whose icons the client has lent to the companion.
 */
export interface TeamWithLibrary {
  text: string;
  place: string;
}
export interface SvgDesign {
  kind: "svg";
  name: string;
  markings?: Marking[];
  data: Uint8Array;
  selection?: string[];
  page?: number | null;
}
/**
 * Marks for a layer, a component or the icon in a box; with none of the three, for the whole design.
 */
export interface Marking {
  marks: Marks;
  layer?: string | null;
  component_key?: string | null;
  box?: Box | null;
}
export interface Marks {
  format?: number;
  name?: string | null;
  function?: string | null;
  is_icon?: boolean | null;
  ignored?: string[];
}
export interface PictureDesign {
  kind: "picture";
  name: string;
  markings?: Marking[];
  data: Uint8Array;
  sidecar?: Uint8Array | null;
}
export interface FigmaDesign {
  kind: "figma";
  name: string;
  markings?: Marking[];
  data: Uint8Array;
  tree: string;
}
export interface FillTooltips {
  type: "fill-tooltips";
  team?: string | TeamWithLibrary | null;
  design: SvgDesign | PictureDesign | FigmaDesign;
  options: TooltipOptions;
}
export interface TooltipOptions {
  chosen?: ChosenWording[] | null;
  describe?: boolean;
  draw_bubbles?: boolean;
  drawn?: DrawnBubble[];
}
/**
 * The text that the designer chose for one icon or control, by its index in the Review.
 */
export interface ChosenWording {
  icon?: number | null;
  control?: number | null;
  tooltip: string;
  infotip?: string | null;
  replace?: boolean;
  scope?: ("beside" | "control" | "design" | "everywhere" | "screen" | "section") | null;
}
/**
 * A bubble of an earlier run that readers do not see, as it lies on a layer of ours.
 */
export interface DrawnBubble {
  layer: string;
  box: Box | null;
}
/**
 * The edits for findings of an earlier check. It takes all the designs of that run, as a finding may span them.
 */
export interface FixFindings {
  type: "fix-findings";
  team?: string | TeamWithLibrary | null;
  /**
   * @minItems 1
   */
  designs: (SvgDesign | PictureDesign | FigmaDesign)[];
  chosen: ChosenFinding[][];
  audience?: "adults" | "business" | "elders" | "everyone" | "other" | "technology";
}
/**
 * A finding to fix, on all its layers or on some.
 */
export interface ChosenFinding {
  rule: string;
  layers: string[];
}
export interface Rate {
  type: "rate";
  team?: string | TeamWithLibrary | null;
  icon: IconFile | IconLayer;
  audience?: "adults" | "business" | "elders" | "everyone" | "other" | "technology";
  every_audience?: boolean;
  references?: boolean;
  previous?: Uint8Array | null;
  box?: Box | null;
}
export interface IconFile {
  kind: "file";
  name: string;
  function?: string | null;
  data: Uint8Array;
}
export interface IconLayer {
  kind: "layer";
  name: string;
  function?: string | null;
  data: Uint8Array;
  layer: string;
}
/**
 * Reviews one set: the given icons, and those that are found in the given designs.
 */
export interface Compare {
  type: "compare";
  team?: string | TeamWithLibrary | null;
  icons?: IconFile[];
  designs?: (SvgDesign | PictureDesign | FigmaDesign)[];
  audience?: "adults" | "business" | "elders" | "everyone" | "other" | "technology";
  size_px?: number;
  pictures?: boolean;
  unread?: Unread[];
}
export interface Unread {
  file: string;
  error: string;
}
/**
 * Asks for a tip, given a label, an icon's name or both.
 */
export interface SuggestTip {
  type: "tip";
  team?: string | TeamWithLibrary | null;
  label?: string;
  icon?: string;
  menu?: string;
  screen?: string;
  nearby?: string[];
}
/**
 * A tip for a text layer, in the context that the design gives it.
 */
export interface SuggestLayerTip {
  type: "layer-tip";
  team?: string | TeamWithLibrary | null;
  design: SvgDesign | PictureDesign | FigmaDesign;
  layer: string;
}
/**
 * Stores an accepted edit, given the label and context of its Tip. It is on disk when the reply comes.
 */
export interface Remember {
  type: "remember";
  label: string;
  menu?: string;
  screen?: string;
  beside?: string;
  design?: string;
  key?: string;
  scope?: "beside" | "control" | "design" | "everywhere" | "screen" | "section";
  tooltip?: string;
  infotip?: string | null;
}
/**
 * Asks whether the stored wording has changed. It is cheap enough to ask every few seconds.
 */
export interface AskWordingState {
  type: "wording-state";
}
/**
 * Sends this text, and the team's nearest wording, to the model that the user has set. It fails without one.
 */
export interface DraftTip {
  type: "draft-tip";
  team?: string | TeamWithLibrary | null;
  label: string;
  menu?: string;
  screen?: string;
  nearby?: string[];
}
/**
 * Every tooltip and accessible name of the designs.
 */
export interface HandOff {
  type: "hand-off";
  team?: string | TeamWithLibrary | null;
  /**
   * @minItems 1
   */
  designs: (SvgDesign | PictureDesign | FigmaDesign)[];
  format: "csv" | "json";
  chosen?: ChosenWording[][];
}
export interface CheckReport {
  type: "check-report";
  team?: string | TeamWithLibrary | null;
  /**
   * @minItems 1
   */
  designs: (SvgDesign | PictureDesign | FigmaDesign)[];
  title?: string;
  audience?: "adults" | "business" | "elders" | "everyone" | "other" | "technology";
}
export interface SetReport {
  type: "set-report";
  compare: Compare;
  title?: string;
  format?: "html" | "pdf";
}
/**
 * A part of a design, sharper than its preview.
 */
export interface DrawPart {
  type: "draw-part";
  design: SvgDesign | PictureDesign | FigmaDesign;
  box: Box;
  scale: number;
}
/**
 * The design's markings, as the file that `glyphwise check` reads beside it.
 */
export interface SaveCorrections {
  type: "save-corrections";
  design: SvgDesign | PictureDesign | FigmaDesign;
}
/**
 * Finds where saved corrections belong in a design, which may have been moved or rescaled since.
 */
export interface PlaceCorrections {
  type: "place-corrections";
  design: SvgDesign | PictureDesign | FigmaDesign;
  corrections: Uint8Array;
}
/**
 * Carries out one entry of Inkscape's menu.
 */
export interface RunMenu {
  type: "menu";
  team?: string | TeamWithLibrary | null;
  design: SvgDesign;
  options: CheckEntry | RateEntry | CompareEntry | FillEntry | NameEntry | FixEntry | ReferenceEntry;
}
export interface CheckEntry {
  entry: "check";
  boxes?: boolean;
  told?: string[];
}
/**
 * Rates the one selected element, or else the root, whose marks hold the function that the designer typed.
 */
export interface RateEntry {
  entry: "rate";
  audience?: "adults" | "business" | "elders" | "everyone" | "other" | "technology";
  previous?: Uint8Array | null;
}
export interface CompareEntry {
  entry: "compare";
  size_px?: number;
  audience?: "adults" | "business" | "elders" | "everyone" | "other" | "technology";
}
export interface FillEntry {
  entry: "fill-tooltips";
  describe?: boolean;
  draw_bubbles?: boolean;
  drawn?: DrawnBubble[];
  reworded?: Rewording[];
  list_only?: boolean;
  approved?: string[] | null;
}
/**
 * Text of ours that the designer has since changed.
 */
export interface Rewording {
  layer: string;
  text?: string;
  description?: string;
}
export interface NameEntry {
  entry: "name-layers";
}
/**
 * Fixes findings. It is sent with the selection or the page of the check that raised the findings.
 */
export interface FixEntry {
  entry: "fix";
  chosen: ChosenFinding[];
}
/**
 * Uses a reference. It is sent with the selection and the audience of the rating that listed the reference.
 */
export interface ReferenceEntry {
  entry: "use-reference";
  reference: string;
  action: "insert" | "swap" | "swap-copies";
  audience?: "adults" | "business" | "elders" | "everyone" | "other" | "technology";
  covered?: Box[];
}
/**
 * Which library a check would use.
 */
export interface ShowLibrary {
  type: "library";
  team?: string | TeamWithLibrary | null;
}
/**
 * Stores a library in the home, in the place of the last one.
 */
export interface ChooseLibrary {
  type: "choose-library";
  name: string;
  files: IconFile[];
}
/**
 * Removes the library that was chosen.
 */
export interface RemoveLibrary {
  type: "remove-library";
}
/**
 * Reads `icons_folder` from a team file's text, for a client that cannot parse TOML.
 */
export interface FindIconsFolder {
  type: "icons-folder";
  team: string;
}
/**
 * Gives the companion the icons of a team file's folder. Without `files`, asks whether it holds them already.
 */
export interface LendLibrary {
  type: "lend-library";
  place: string;
  version: string;
  name?: string;
  files?: IconFile[] | null;
}
/**
 * Gives a link that opens the panel in a browser, and holds the designs for it for a few minutes.
 */
export interface OpenPanel {
  type: "open-panel";
  team?: string | TeamWithLibrary | null;
  designs?: (SvgDesign | PictureDesign | FigmaDesign)[];
}
/**
 * A browser panel asks for the designs that came with its link, and checks them as if they had been dropped.
 */
export interface FetchHeld {
  type: "held";
}
/**
 * Makes this websocket's call with that id fail as `cancelled`, unless it has been answered.
 */
export interface Cancel {
  type: "cancel";
  id: number;
}
export interface Stop {
  type: "stop";
}
export interface Answer {
  id: number | null;
  reply:
    | Welcome
    | Choices
    | Checked
    | Edits
    | Fixes
    | Rated
    | Compared
    | Suggested
    | WordingState
    | Drafted
    | File
    | Drawn
    | Placed
    | MenuDone
    | LibraryInUse
    | IconsFolder
    | Lent
    | PanelLink
    | Held
    | Done
    | Progress
    | Failure;
}
export interface Welcome {
  type: "welcome";
  version: string;
  protocol: number;
  pid: number;
  pass: string | null;
}
export interface Choices {
  type: "choices";
  audiences: AudienceChoice[];
  functions: string[];
  rules: RuleSummary[];
}
/**
 * An entry of the audience selector.
 */
export interface AudienceChoice {
  id: "adults" | "business" | "elders" | "everyone" | "other" | "technology";
  label: string;
  explanation: string;
}
/**
 * A rule's declaration, without its check.
 */
export interface RuleSummary {
  id: string;
  title: string;
  severity: ("error" | "review" | "warning") | "off";
  explanation: string;
  chore: boolean;
}
export interface Checked {
  type: "checked";
  designs: CheckedDesign[];
}
/**
 * The result for one design. Either `error` or `review` is set.
 */
export interface CheckedDesign {
  review: Review | null;
  error: string | null;
  preview: PlacedPicture | null;
  overlay: Overlay | null;
  renames: (Rename | SetText | Refit | Describe | AddBubble | Swap | Recolour | Move)[];
  ignored: number;
}
export interface Review {
  file: string;
  width: number;
  height: number;
  icons: Icon[];
  controls: Control[];
  tooltips: ExistingTooltip[];
  findings: Finding[];
}
export interface Icon {
  box: Box;
  confidence: number;
  name: string | null;
  class: string | null;
  drawing: string | null;
  source: Source | null;
  role: "control" | "decoration" | "labelled";
  layer: string | null;
  layer_name: string | null;
  component_key: string | null;
  repeat_of: number | null;
  label: string | null;
  target: Box | null;
  screen: Box | null;
  touch: boolean;
  contrast: number | null;
  rating: Rating | null;
  tooltip: string | null;
  tip: Tip | null;
  thumbnail: Uint8Array | null;
}
/**
 * The icon of a public set, or of the team's library, that a drawing is a copy of.
 */
export interface Source {
  set: string;
  name: string;
  title: string;
}
export interface Rating {
  function: string | null;
  semantics: number | null;
  familiarity: number;
  reads_as: Reading[];
  taken_for: string | null;
  usual: string[];
  source: Source | null;
  semantics_level: ("Bad" | "Good" | "Neutral" | "Very Bad" | "Very Good") | null;
  familiarity_level: "Bad" | "Good" | "Neutral" | "Very Bad" | "Very Good";
  function_source: ("component" | "designer" | "file" | "label" | "layer" | "tooltip") | null;
  understood_as: string | null;
  note: string | null;
  audience: "adults" | "business" | "elders" | "everyone" | "other" | "technology";
  from_study: ("familiarity" | "semantics")[];
}
/**
 * Something that an icon may be taken for.
 */
export interface Reading {
  name: string;
  share: number;
}
export interface Tip {
  label: string;
  tooltip: string;
  infotip: string | null;
  confidence: number;
  source: "accepted" | "design" | "draft" | "imported" | "label" | "library" | "team-file" | "usage";
  alternatives: string[];
  other_tooltips: string[];
  preselected: boolean;
  familiar: boolean;
  note: string | null;
  title: string;
  teams_parts: ("infotip" | "tooltip")[];
  menu: string;
  screen: string;
  beside: string;
  design: string;
  key: string;
  scope: "beside" | "control" | "design" | "everywhere" | "screen" | "section";
}
/**
 * A text button or a menu item.
 */
export interface Control {
  box: Box;
  label: string;
  layer: string | null;
  kind: "button" | "menu-item";
  screen: Box | null;
  infotip: string | null;
  tip: Tip | null;
}
/**
 * A tooltip that is already drawn in the mockup.
 */
export interface ExistingTooltip {
  box: Box;
  text: string;
  text_layers: string[];
  body_layer: string | null;
  bubble_layer: string | null;
  icon: number | null;
  control: number | null;
  anchor_layer: string | null;
  placeholder: boolean;
  hidden: boolean;
}
export interface Finding {
  rule: string;
  severity: "error" | "review" | "warning";
  message: string;
  fix: Fix | null;
  icons: number[];
  controls: number[];
  tooltips: number[];
  chore: boolean;
  key: string;
  lines: number[];
  known: boolean;
}
/**
 * The mechanical way out of a finding. Its edits are worked out when they are asked for.
 */
export interface Fix {
  kind: "align" | "recolour" | "resize" | "swap";
  text: string;
  automatic: boolean;
  source: Source | null;
  svg: string | null;
  colour: string | null;
}
/**
 * A PNG of the part of a design that `box` covers, in scene units.
 */
export interface PlacedPicture {
  box: Box;
  png: Uint8Array;
}
/**
 * What a host draws on its one locked layer, back to front.
 */
export interface Overlay {
  shapes: (Rectangle | Line | Text | Artwork)[];
  findings: NumberedFinding[];
}
export interface Rectangle {
  shape: "rectangle";
  name: string;
  box: Box;
  radius: number;
  fill: string | null;
  stroke: string | null;
  stroke_width: number;
  dashed: boolean;
}
export interface Line {
  shape: "line";
  name: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  start: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  end: [number, number];
  stroke: string;
  stroke_width: number;
  dashed: boolean;
}
/**
 * One line, centred from top to bottom in its box.
 */
export interface Text {
  shape: "text";
  name: string;
  box: Box;
  text: string;
  size: number;
  fill: string;
  centred: boolean;
  bold: boolean;
}
/**
 * An SVG document of ours, such as a reference icon or revision marks, fitted to the box.
 */
export interface Artwork {
  shape: "artwork";
  name: string;
  box: Box;
  svg: string;
}
/**
 * What a number on the canvas stands for, so that the designer can ignore a finding by it.
 */
export interface NumberedFinding {
  number: number;
  rule: string;
  layers: string[];
}
export interface Rename {
  edit: "rename";
  layer: string;
  expected: string;
  name: string;
}
export interface SetText {
  edit: "set-text";
  layer: string;
  expected: string;
  text: string;
}
/**
 * Resizes a tooltip's bubble around its new text. It is skipped when that text's edit was.
 */
export interface Refit {
  edit: "refit";
  layer: string;
  expected: Box;
  box: Box;
  texts: string[];
  copies: string[];
}
/**
 * Attaches text to a control without drawing it: `<title>` and `<desc>` in SVG, an annotation in Figma.
 */
export interface Describe {
  edit: "describe";
  layer: string;
  expected: string;
  title: string;
  description: string | null;
}
/**
 * Draws a tooltip for the layer. A host may put the file's own tooltip component at `box` instead of `shapes`.
 */
export interface AddBubble {
  edit: "add-bubble";
  layer: string;
  text: string;
  box: Box;
  shapes: (Rectangle | Line | Text | Artwork)[];
}
/**
 * Replaces an icon's drawing. The layer keeps all that is set on it, and artwork in one colour takes its paint.
 */
export interface Swap {
  edit: "swap";
  layer: string;
  expected: Box;
  expected_name: string;
  box: Box;
  name: string;
  svg: string;
  own: boolean;
}
/**
 * Repaints, opaquely, those parts of an icon that show as `expected`. A second tone keeps its paint.
 */
export interface Recolour {
  edit: "recolour";
  layer: string;
  expected: string;
  backdrop: string;
  colour: string;
  like: string | null;
}
/**
 * Moves a layer and scales it evenly, strokes included.
 */
export interface Move {
  edit: "move";
  layer: string;
  expected: Box;
  box: Box;
  stroke_scale: number;
}
export interface Edits {
  type: "edits";
  edits: (Rename | SetText | Refit | Describe | AddBubble | Swap | Recolour | Move)[];
}
export interface Fixes {
  type: "fixes";
  edits: (Rename | SetText | Refit | Describe | AddBubble | Swap | Recolour | Move)[][];
  left: string[];
}
export interface Rated {
  type: "rated";
  rating: Rating;
  thumbnail: Uint8Array;
  snapshot: Uint8Array;
  by_audience: Rating[];
  references: Reference[];
  revision: Revision | null;
  card: (Rectangle | Line | Text | Artwork)[];
  marks: (Rectangle | Line | Text | Artwork)[];
}
/**
 * A good icon for a function.
 */
export interface Reference {
  name: string;
  set: string;
  licence: string;
  svg: string;
  rating: Rating;
  own: boolean;
}
/**
 * An icon against its last checked version.
 */
export interface Revision {
  before: Rating;
  after: Rating;
  fell: ("familiarity" | "semantics")[];
  rose: ("familiarity" | "semantics")[];
  message: string;
  changed: boolean;
  put_back: string;
  take_out: string;
  picture: Uint8Array | null;
}
export interface Compared {
  type: "compared";
  review: SetReview;
}
/**
 * What `compare` says about an icon set. This record is also its JSON.
 */
export interface SetReview {
  icons: SetIcon[];
  confusable: ConfusablePair[];
  odd: OddOne[];
  map: MapPoint[];
  size_px: number;
  threshold: number;
  audience: AudienceChoice;
  references: {
    [k: string]: Reference[];
  };
  unread: Unread[];
}
export interface SetIcon {
  file: string;
  name: string;
  rating: Rating;
  /**
   * @minItems 2
   * @maxItems 2
   */
  place: [number, number];
  layer: string | null;
  box: Box | null;
  thumbnail: Uint8Array | null;
}
/**
 * Two icons that look alike at the size of use. The map links them.
 */
export interface ConfusablePair {
  /**
   * @minItems 2
   * @maxItems 2
   */
  icons: [number, number];
  similarity: number;
  message: string;
}
/**
 * An icon whose style differs from the rest of its set.
 */
export interface OddOne {
  icon: number;
  trait: "colour" | "fill" | "optical-size" | "stroke-weight";
  message: string;
}
/**
 * A reference icon on the map. Both axes run from 0 to 1.
 */
export interface MapPoint {
  x: number;
  y: number;
  function: string;
  name: string;
  set: string;
  top: boolean;
  svg: string | null;
}
export interface Suggested {
  type: "suggested";
  tip: Tip;
}
export interface WordingState {
  type: "wording-state";
  revision: string;
  model: string | null;
}
export interface Drafted {
  type: "drafted";
  infotip: string;
}
/**
 * A file for the client to save.
 */
export interface File {
  type: "file";
  name: string;
  media_type: string;
  data: Uint8Array;
}
export interface Drawn {
  type: "drawn";
  picture: PlacedPicture;
}
export interface Placed {
  type: "placed";
  markings: Marking[] | null;
}
export interface MenuDone {
  type: "menu-result";
  result: MenuResult;
}
export interface MenuResult {
  overlay: Overlay;
  /**
   * @minItems 6
   * @maxItems 6
   */
  from_scene: [number, number, number, number, number, number];
  edits: (Rename | SetText | Refit | Describe | AddBubble | Swap | Recolour | Move)[];
  left: string[];
  references: string[];
  inserted: Artwork | null;
  snapshot: Uint8Array | null;
  learnt: Rewording[];
  proposals: Proposal[];
}
export interface Proposal {
  text: string;
  sure: boolean;
}
export interface LibraryInUse {
  type: "library-in-use";
  library: LibrarySummary | null;
}
export interface LibrarySummary {
  name: string;
  origin: "chosen" | "team-file";
  icons: number;
  mistakes: string[];
}
export interface IconsFolder {
  type: "icons-folder";
  path: string | null;
}
export interface Lent {
  type: "lent";
  held: boolean;
}
export interface PanelLink {
  type: "panel-link";
  url: string;
}
export interface Held {
  type: "held";
  designs: (SvgDesign | PictureDesign | FigmaDesign)[];
  team: string | TeamWithLibrary | null;
}
export interface Done {
  type: "done";
}
/**
 * How far a call has got. A websocket may send it any number of times before the reply.
 */
export interface Progress {
  type: "progress";
  done: number;
  total: number;
  first_answer: Checked | null;
}
/**
 * Why a call failed. It may take the place of any reply.
 */
export interface Failure {
  type: "failure";
  code: string;
  message: string;
}
/**
 * What a report says about either checked designs or an icon set.
 */
export interface Report {
  title: string;
  subtitle: string;
  figures: Figure[];
  notes: string[];
  left_out: string[];
  designs: CheckedDesign[];
  rules: RuleSummary[];
  icon_set: SetReview | null;
  references: FunctionReferences[];
  inventory: InventoryEntry[];
  inventory_csv: Uint8Array;
}
export interface Figure {
  value: number;
  label: string;
}
export interface FunctionReferences {
  function: string;
  references: Reference[];
}
/**
 * One distinct drawing.
 */
export interface InventoryEntry {
  name: string;
  source: Source | null;
  functions: string[];
  screens: string[];
  uses: number;
  thumbnail: Uint8Array | null;
}

export type Request = Call["request"];
export type Design = Check["designs"][number];
export type IconSource = Rate["icon"];
export type Edit = Edits["edits"][number];
export type Shape = Overlay["shapes"][number];

export interface Replies {
  "hello": Welcome;
  "choices": Choices;
  "check": Checked;
  "fill-tooltips": Edits;
  "fix-findings": Fixes;
  "rate": Rated;
  "compare": Compared;
  "tip": Suggested;
  "layer-tip": Suggested;
  "remember": Done;
  "wording-state": WordingState;
  "draft-tip": Drafted;
  "hand-off": File;
  "check-report": File;
  "set-report": File;
  "draw-part": Drawn;
  "save-corrections": File;
  "place-corrections": Placed;
  "menu": MenuDone;
  "library": LibraryInUse;
  "choose-library": Done;
  "remove-library": Done;
  "icons-folder": IconsFolder;
  "lend-library": Lent;
  "open-panel": PanelLink;
  "held": Held;
  "cancel": Done;
  "stop": Done;
}

export const PROTOCOL = 1;
export const MAX_MESSAGE_BYTES = 268435456;
export const CORRECTIONS_SUFFIX = ".glyphwise.json";
