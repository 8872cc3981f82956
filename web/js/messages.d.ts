// Generated from game/blockdrop/app/page/messages.py. Edit that, and run `python -m tools.message_types`.
// biome-ignore-all format: generated

export type Place = "shore" | "forest" | "canyon" | "peaks" | "city" | "orbit" | "cavern" | "garden";

export type Figure = "score" | "level" | "lines" | "pieces" | "time" | "pps" | "apm" | "kpp" | "finesse" | "back_to_back" | "combo";

export type Tree = import("./ui/patch.js").Tree;

export type Cells = Array<[number, number]>;

export type Layout = "page" | "game" | "tool" | "form";

export type Direction = "left" | "right" | "up" | "down";

export type Mood = "calm" | "danger" | "won" | "lost";

export type Mark = [string, Cells];

export type Size = "large" | "medium" | "small";

export type Part = "plate" | "stats" | "goal" | "control" | "well-note" | "caption" | "charge";

export type Slot = "thumbs" | "own-thumbs" | "stage-buttons" | "guide";

export type Presence = "moving" | "still" | "faint";

export type Tune = "tide" | "canopy" | "caravan" | "summit" | "neon" | "still";

export type Sound = "attack" | "back_to_back" | "best" | "charge" | "clear" | "combo" | "countdown" | "danger" | "fault" | "flood" | "garbage" | "go" | "hard_drop" | "hold" | "knock_out" | "level_up" | "lock" | "long_combo" | "lose" | "medal" | "move" | "out" | "perfect_clear" | "quad" | "rotate" | "soft_drop" | "solved" | "spin" | "spin_turn" | "surge" | "win";

export interface Description {
  serial: number;
  layout: Layout;
  focus: string;
  returns: boolean;
  nodes: Array<Tree>;
}

export interface Volumes {
  effects: number;
  music: number;
  muted: boolean;
}

export interface Blocks {
  floor_up: Array<string>;
  pieces: Array<string>;
  cell: number;
  style: string | null;
}

export interface Poster {
  place: Place;
  board: Blocks;
  game: string | string;
  title: string | string;
  headline: string | string;
  standing: string | string;
  medal: string;
  medal_name: string | string;
  facts: Array<[string, string]>;
  footer: string | string;
}

export interface Messages {
  screen: (description: Description) => void;
  slot: (slot: Slot, nodes: Array<Tree>) => void;
  look: (settings: Record<string, string | boolean>) => void;
  language: (chosen: string) => void;
  toast: (text: string) => void;
  announce: (text: string) => void;
  used: () => void;
  releases_wait: (may_wait: boolean) => void;
  navigate: (command: Direction | "confirm") => void;
  pressed: (holds: Array<[number, string]>) => void;
  catch_back: (is_wanted: boolean) => void;
  views: (views: Array<[Size, boolean]>) => void;
  part: (view: number, part: Part, nodes: Array<Tree>) => void;
  figures: (view: number, values: Array<string>) => void;
  clock_ahead: (view: number, in_ms: number, every_ms: number, texts: Array<string>) => void;
  stack: (view: number, floor_up: Array<string>, pieces: Array<string>) => void;
  live: (view: number, piece: [string, Cells, Cells, number] | null, marks: Array<Mark>) => void;
  rim: (view: number, mood: Mood, rows_waiting: number, rows_ready: number) => void;
  previews: (view: number, which: "hold" | "next", pieces: Array<[string, Cells]>, slots: number, dimmed: boolean, bag_end: number | null) => void;
  callout: (view: number, nodes: Array<Tree>, cheer_size: number) => void;
  impact: (view: number, letter: string, cells: Cells, rows_dropped: number, flashes: boolean) => void;
  crumble: (view: number, rows: Array<[number, string]>, start_size: number) => void;
  sweep: (view: number, rows: Array<number>) => void;
  cheer: (view: number, size: number, row: number, flashes: boolean) => void;
  surge: (view: number, row: number, rows_sent: number) => void;
  attack: (sender: number, target: number) => void;
  scenery: (place: Place, presence: Presence, ahead: Array<Place>, tension: number) => void;
  frames: (are_wanted: boolean) => void;
  working: (is_wanted: boolean) => void;
  rest: (until: number, needs_frame: boolean) => void;
  start_worker: (name: string, patience_ms: number, most_megabytes: number) => void;
  to_worker: (name: string, text: string) => void;
  stop_worker: (name: string) => void;
  load_editor: () => void;
  open_bot: (bot_id: string) => void;
  room_open: (code: string, relays: Array<string>, ice_servers: Array<Record<string, string>>, secret: string) => void;
  room_publish: (text: string, via?: Array<string>) => void;
  room_send: (peers: Array<string>, text: string) => void;
  room_dial: (peer: string, call: number) => void;
  room_answer: (peer: string, call: number, offer: string) => void;
  room_accept: (peer: string, call: number, answer: string) => void;
  room_hang_up: (peer: string) => void;
  room_pace: (gather_ms: number) => void;
  room_keep: (text: string) => void;
  room_close: () => void;
  sound: (name: Sound, amount?: number) => void;
  music: (tune: Tune | null, pace: number, tension: number) => void;
  volumes: (volumes: Volumes) => void;
  vibrate: (ms: number) => void;
  awake: (is_wanted: boolean) => void;
  database: (number: number, operation: string, argument: unknown) => void;
  persist: (asks: boolean) => void;
  copy: (text: string) => void;
  share: (text: string) => void;
  save_file: (name: string, text: string) => void;
  save_picture: (name: string) => void;
  share_picture: (name: string) => void;
  copy_picture: () => void;
  file_part: (index: number, text: string) => void;
  save_parts: (name: string) => void;
  pick_file: () => void;
  read_large_file: () => void;
  download_game: () => void;
  fetch_notices: () => void;
  show_link: (fragment: string) => void;
  forget_link: () => void;
}
