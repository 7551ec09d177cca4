// What the reader has chosen. Each section is drawn from this alone, and again when a part that it reads has changed.

/**
 * @typedef {object} State All but `view` is in the address. An empty string stands for the default.
 * @property {string} section The one that the reader last used, or was led to.
 * @property {Rank | null} rank Null for all.
 * @property {View} view The rank's own if the profile kept that, and otherwise the job's.
 * @property {Metric} metric
 * @property {string} tableKey
 * @property {Metric} chartMetric
 * @property {string} chartKey
 * @property {number | null} moment Of the timeline, whose stacks are shown in place of the peak's.
 * @property {number} zoom The stack that fills the flame graph.
 * @property {string} selection See `selectedStacks`.
 * @property {string} search
 * @property {string} sortedBy
 * @property {boolean} isRising
 * @property {number | null} holder
 * @property {Place | null} place
 *
 * @typedef {object} Section
 * @property {string} id
 * @property {string} title
 * @property {(keyof State)[]} reads
 * @property {() => boolean} isPresent
 * @property {(width: number) => {controls?: Child[], body: Child[]}} draw
 */

const state = stateAt(location.hash);

/** @type {(changes: Partial<State>) => void} */
function applyChanges(changes) {
    const changed = /** @type {(keyof State)[]} */ (Object.keys(changes)).filter(key => changes[key] !== state[key]);
    Object.assign(state, changes);
    hideTooltip();
    keepingFocus(() => drawPage(section => section.reads.some(key => changed.includes(key))));
}

/** The keyboard follows the reader to the section. */
function goToSection() {
    const section = panels.map(({element}) => element).find(({id}) => id === state.section);
    if (!section) return;
    (section.querySelector(".destination") || section).scrollIntoView();
    section.focus({preventScroll: true});
}

/**
 * An entry of the history that has any state is one whose scroll position the browser restores.
 * @param {"view" | "typing"} kind Letters that are typed one after another are one step back.
 */
function recordState(kind) {
    const address = addressOf(state);
    const isSameStep = address === (location.hash || "#") || (kind === "typing" && history.state === kind);
    history[isSameStep ? "replaceState" : "pushState"](kind, "", address);
}

/**
 * Then goes to the section `destination`, if one is given.
 * @param {Partial<State>} changes
 */
function update(changes, destination = "") {
    const inUse = document.activeElement && document.activeElement.closest("section");
    applyChanges({...changes, section: destination || (inUse ? inUse.id : state.section)});
    recordState("view");
    if (destination) goToSection();
}

/** After a load, Back, Forward or a pasted link. */
function followAddress() {
    applyChanges(stateAt(location.hash));
    if (history.state !== null) return;
    history.replaceState("view", "");
    goToSection();
}

/** What narrows the stacks and the table. A link to them starts afresh, so that nothing left over hides its answer. */
const unnarrowed = {moment: null, zoom: 0, selection: "", search: ""};

/** @type {(changes: Partial<State>) => void} */
const showStacks = changes => update({...unnarrowed, ...changes}, "stacks");

/**
 * Of a rank that was not kept whole, the profile still knows the stacks on which it is the worst.
 * @param {Rank | null} rank
 * @param {Partial<State>} changes
 */
function showRank(rank, destination = "", changes = {}) {
    const view = viewOf(rank);
    const selection = rank && view.rankCount > 1 ? "worst" : "";
    const search = destination ? "" : state.search;
    update({...unnarrowed, rank, view, selection, search, holder: null, ...changes}, destination);
}

/** @type {(number: number) => HTMLElement} */
const rankLink = number => link(String(number), () => showRank(rankNumbered(number), "stacks"));

/** @type {(place: Place) => boolean} */
function hasSource(place) {
    const source = sourceFiles.get(place.file);
    return !!source && typeof source.lines[place.line - 1] === "string";
}

/** @type {(place: Place | null) => Child} */
const placeLink = place => place && html(
    "span", {class: "place", title: place.file},
    hasSource(place) ? link(placeText(place), () => update({place}, "source")) : placeText(place));

const metricSwitcher = () => switcher("Metric", job.metrics.map(({name, title}) => [name, title]), state.metric,
    metric => update({metric, moment: state.view.timeline.histories[metric] ? state.moment : null}));

function scopeText() {
    const {view, rank} = state;
    if (view.rankCount === 1) return `on rank ${(rank || job.ranks[0]).number}`;
    const lack = rank ? ` (the profile keeps only the totals of rank ${rank.number})` : "";
    return `summed over ${counted(view.rankCount, "rank")}${lack}`;
}
