// The playground's entry: the tabs, the address, and what is dropped or pasted on the page.
import { h, isFromField, part } from "./ui/dom.js";
import { linkTo, readLink } from "./model/link.js";
import { PUZZLES } from "./puzzles/list.js";
import { recall, remember } from "./ui/storage.js";
import { themeButton } from "./ui/theme.js";
import { Workspace } from "./panels/workspace.js";

/** @import { Puzzle } from "./puzzles/descriptor.js" */

/** Browsers refuse to change the address many times a second. */
const ADDRESS_DELAY_MS = 300;
const LONGEST_ADDRESS = 500_000;

const tabs = PUZZLES.map(({ name, label }) => h("a", { href: `#${name}` }, label));
/** @type {Map<Puzzle, Workspace>} each keeps its edits while another is on show */
const workspaces = new Map();
/** @type {Workspace} */
let current;
let addressTimer = 0;

/** The address holds the puzzle on show, so that a reload loses nothing. */
function updateAddress() {
  const link = linkTo(current.puzzle, current.editor.draft);
  history.replaceState(null, "", link.length < LONGEST_ADDRESS ? link : `#${current.puzzle.name}`);
}

function updateAddressSoon() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(updateAddress, ADDRESS_DELAY_MS);
}

/** The browser's tab keeps all four, for when the user comes back from another page. */
function keepDrafts() {
  for (const [puzzle, { editor }] of workspaces) remember("sessionStorage", puzzle.name, linkTo(puzzle, editor.draft));
}

/** @param {Puzzle} puzzle */
function firstDraftOf(puzzle) {
  return readLink(recall("sessionStorage", puzzle.name)).example ?? puzzle.examples[0];
}

/** @param {Puzzle} puzzle */
function createWorkspace(puzzle) {
  const workspace = new Workspace(puzzle);
  workspace.editor.addEventListener("change", updateAddressSoon);
  workspace.editor.addEventListener("reading", updateAddressSoon);
  workspaces.set(puzzle, workspace);
  return workspace;
}

function followAddress() {
  const { name, example } = readLink(location.href);
  const puzzle = PUZZLES.find((each) => each.name === name) ?? PUZZLES[0];
  const known = workspaces.get(puzzle);
  current?.playback.seek(current.playback.step);
  current = known ?? createWorkspace(puzzle);
  part("main").replaceChildren(current.element);
  if (!known || (example && location.href !== linkTo(puzzle, known.editor.draft))) {
    current.editor.open(example ?? firstDraftOf(puzzle));
  }
  tabs.forEach((tab, i) => (tab.ariaCurrent = PUZZLES[i] === puzzle ? "page" : null));
  document.title = `${puzzle.label} · puzzled`;
  updateAddressSoon();
}

/** @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  const [file] = event.dataTransfer.files;
  if (event.type === "drop" && file) current.editor.openFile(file);
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  if (isFromField(event) || !event.clipboardData) return;
  const [file] = event.clipboardData.files;
  const text = event.clipboardData.getData("text");
  if (text.trim()) current.editor.open({ title: "Pasted", text });
  else if (file) current.editor.openFile(file);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  if (event.key === "Enter") current.solver.solve();
  else if (event.key === "z" && !isFromField(event)) current.editor.undo();
  else return;
  event.preventDefault();
}

part(".tabs").append(...tabs);
part(".masthead").append(themeButton());
addEventListener("hashchange", followAddress);
addEventListener("pagehide", keepDrafts);
addEventListener("dragover", onDrag);
addEventListener("dragleave", onDrag);
addEventListener("drop", onDrag);
addEventListener("paste", onPaste);
addEventListener("keydown", onKey);
followAddress();
