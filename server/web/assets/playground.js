// The playground's entry point. It handles what belongs to the whole window: the tabs, the address, keyboard
// shortcuts, and text or files that are pasted or dropped. Each puzzle's page is a Workspace.
import { areaOf, isLarge } from "./board/cells.js";
import { isValid } from "./model/draft.js";
import { linkTo, pageLink, readLink } from "./model/link.js";
import { restore, save } from "./model/saving.js";
import { openExample, openFile } from "./panels/open-panel.js";
import { Workspace } from "./panels/workspace.js";
import { PUZZLES } from "./puzzles/list.js";
import { h, isFromField, isShortcut, part } from "./ui/dom.js";
import { notice, takeAsKey } from "./ui/notice.js";
import { themeButton } from "./ui/theme.js";

/** @import { Puzzle } from "./puzzles/descriptor.js" */

/** Browsers refuse to change the address many times a second. */
const SAVE_DELAY_MS = 300;
const LONGEST_ADDRESS = 100_000;

const tabs = PUZZLES.map((puzzle) =>
  h("a", { href: `#${puzzle.name}`, onclick: (event) => onTabClick(event, puzzle) }, puzzle.label),
);
/** @type {Map<Puzzle, Workspace>} each keeps its state while another is shown */
const workspaces = new Map();
/** @type {Map<Puzzle, string>} the address that each page had last */
const addresses = new Map();
/** @type {Workspace} */
let current;
/** @type {number | undefined} */
let saveTimer;

/**
 * The address holds the board, so that it can be shared. Text that is not a valid board stays out of it: it could be
 * anything that was on the clipboard, such as a password.
 */
function updateAddress() {
  const { puzzle, draft } = current.model;
  const link = isValid(draft) && areaOf(draft.cells) < LONGEST_ADDRESS ? linkTo(puzzle, draft) : pageLink(puzzle);
  history.replaceState(null, "", link.length < LONGEST_ADDRESS ? link : pageLink(puzzle));
  addresses.set(puzzle, location.href);
}

/** Returns false if a board was too large to be saved. */
function saveAll() {
  const saved = [...workspaces].map(([puzzle, { model, solver }]) => save(model, solver, addresses.get(puzzle) ?? ""));
  return saved.every(Boolean);
}

function saveSoon() {
  saveTimer ??= setTimeout(() => {
    saveTimer = undefined;
    if (current.model.isPainting) return;
    updateAddress();
    // Saving a large board or a pack takes long enough to be felt, so that waits until the page is left.
    const { draft } = current.model;
    if (!draft.pack && !isLarge(draft.cells)) save(current.model, current.solver, location.href);
  }, SAVE_DELAY_MS);
}

/** @param {Puzzle} puzzle */
function workspaceOf(puzzle) {
  let workspace = workspaces.get(puzzle);
  if (!workspace) {
    workspace = new Workspace(puzzle);
    workspaces.set(puzzle, workspace);
    workspace.model.watch(saveSoon);
    addresses.set(puzzle, restore(workspace.model, workspace.solver) ?? "");
    if (workspace.model.draft.played.length) workspace.stage.startPlaying();
  }
  return workspace;
}

/**
 * Shows the page that the address names, and opens the board in it unless the page itself wrote that address.
 * @param {boolean} [isReload] the saved state then wins, because the address can be older than the last edit
 */
function followAddress(isReload = false) {
  const { name, example } = readLink(location.href);
  const puzzle = PUZZLES.find((each) => each.name === name) ?? PUZZLES[0];
  current?.stage.playback.pause();
  current = workspaceOf(puzzle);
  part("main").replaceChildren(current.element);
  if (!current.model.history.length) openExample(current.model, example ?? puzzle.examples[0]);
  else if (example && !isReload && location.href !== addresses.get(puzzle)) openExample(current.model, example, true);
  addresses.set(puzzle, location.href);
  tabs.forEach((tab, i) => (tab.ariaCurrent = PUZZLES[i] === puzzle ? "page" : null));
  document.title = `${puzzle.label} · puzzled`;
  saveSoon();
}

/**
 * A tab adds no entry to the browser's history. Back would otherwise open the board that an old address held.
 * @param {MouseEvent} event
 * @param {Puzzle} puzzle
 */
function onTabClick(event, puzzle) {
  if (isShortcut(event) || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", pageLink(puzzle));
  followAddress();
}

/** @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  const { files } = event.dataTransfer;
  if (event.type === "drop" && files.length) openFile(current.model, files);
}

/**
 * A spreadsheet puts both text and a picture on the clipboard, so text comes first.
 * @param {ClipboardEvent} event
 */
function onPaste(event) {
  const text = event.clipboardData?.getData("text") ?? "";
  const files = event.clipboardData?.files;
  if (takeAsKey(text)) event.preventDefault();
  else if (!text.trim() && files?.length) openFile(current.model, files);
  else if (text.trim() && !isFromField(event)) openExample(current.model, { title: "Pasted", text });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  const key = event.key.toLowerCase();
  if (key === "enter") current.solver.solve();
  else if (isFromField(event)) return;
  else if (key === "y" || (key === "z" && event.shiftKey)) current.model.redo();
  else if (key === "z") current.game.undo();
  else return;
  event.preventDefault();
}

/**
 * The browser asks before it leaves a page whose edits could not be saved.
 * @param {BeforeUnloadEvent} event
 */
function onLeave(event) {
  const isSaved = saveAll();
  if (!isSaved && !current.model.draft.source && isLarge(current.model.draft.cells)) event.preventDefault();
}

part(".tabs").append(...tabs);
part(".masthead").append(themeButton());
document.body.append(notice);
addEventListener("hashchange", () => followAddress());
addEventListener("beforeunload", onLeave);
// Phones close a hidden page without `beforeunload`.
document.addEventListener("visibilitychange", () => document.hidden && saveAll());
addEventListener("dragover", onDrag);
addEventListener("dragleave", onDrag);
addEventListener("drop", onDrag);
addEventListener("paste", onPaste);
addEventListener("keydown", onKey);
const [pageLoad] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
followAddress(pageLoad?.type === "reload");
