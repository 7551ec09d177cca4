// The rows of the table, by stack, by rank or by any other key, and where a click on each leads.

const mostCallersShown = 12;

/**
 * @typedef {object} Rows
 * @property {number[]} items
 * @property {Figures} figures By item.
 * @property {number} whole
 * @property {string} meaning Says what `whole` is.
 * @property {boolean} [isInOrder] Whether the items come largest first, but for fixed costs.
 * @property {number[]} [live] By item, beside resident bytes.
 * @property {(item: number) => string} name
 * @property {(item: number) => Child[]} label
 * @property {(word: string) => (item: number) => boolean} matcher The word is in lower case.
 */

/**
 * The top frame, then its callers.
 * @type {(stack: number) => HTMLElement}
 */
function stackLabel(stack) {
    const [top, ...callers] = lineage(state.view, stack).map(each => stackTitle(state.view, each));
    const shown = callers.slice(0, Math.min(callers.length - 1, mostCallersShown));
    return html("span", {}, top, html("span", {class: "callers"}, shown.map(name => ` ← ${name}`).join("")));
}

/** @type {(name: string, place: Place | null) => string} */
const searchText = (name, place) =>
    (place ? `${name}:${place.line} ${placeText(place)}` : name).toLowerCase();

/** @returns {Rows} */
function rowsByStack() {
    const {view, metric} = state;
    const {own, whole, meaning, selected} = shownStacks();
    const isOfPeak = own === view.metrics[metric].own;
    return {
        items: selected ? [...selected] : positionsWhere(own.sum, amount => amount > 0),
        figures: own,
        whole,
        meaning: `${meaning} Shares are of ${amountText(metric, whole)}, the total of all stacks.`,
        live: isOfPeak && metric === "resident" && hasMetric("live") ? view.metrics.live.own.sum : [],
        name: stack => topFrame(view, stack).name,
        label: stack => [
            html("button", {class: "name", click: () => update({zoom: stack}, "stacks")}, stackLabel(stack)),
            placeLink(topFrame(view, stack).place),
        ],
        matcher: word => passesThrough(view, ({name, place}) => searchText(name, place).includes(word)),
    };
}

/**
 * The highest moment of those that a phase of this name has.
 * @type {(name: string) => number | null}
 */
function peakOfPhase(name) {
    const {times, histories} = state.view.timeline;
    const record = histories[state.metric];
    const starts = phaseStarts();
    const ends = [...starts.slice(1).map(({time}) => time), Infinity];
    const moments = positionsWhere(times, time =>
        starts.some((start, index) => start.label === name && start.time <= time && time < ends[index]));
    return record && moments.length > 0 ? heaviest(moments, moment => record.totals[moment]) : null;
}

/**
 * Null for a row of which the profile has no more to show.
 * @type {(table: Table, row: number) => (() => void) | null}
 */
function rowAction({key, names, frames, stacks}, row) {
    const {view, metric} = state;
    const name = names[row];
    if (frames[row] !== null || (stacks[row] || []).length > 0 || (keysOfStacks.includes(key) && name !== "OTHER")) {
        return () => showStacks({selection: `row.${metric}.${key}.${row}`});
    }
    const holder = key === "root" ?
        view.holders.findIndex((each, id) => id > 0 && each.parent === 0 && each.name === name) : -1;
    if (holder > 0) return () => update({holder}, "retainers");
    const moment = key === "phase" ? peakOfPhase(name) : null;
    return moment === null ? null : () => showStacks({moment});
}

/** @type {(table: Table) => Rows} */
const rowsOfTable = table => ({
    items: [...table.names.keys()],
    isInOrder: true,
    figures: table.figures,
    whole: table.whole,
    meaning: `${descriptionOf(state.metric).title} by ${table.key}, ${scopeText()}; ${table.shares}.` +
        (table.key === "line" && state.metric === "resident" ? " Code, MPI's start and mpicensus come last." : ""),
    live: table.live,
    name: row => table.names[row],
    label(row) {
        const action = rowAction(table, row);
        const name = table.names[row];
        const [birth] = table.key !== "retainer" && table.stacks[row] || [];
        return [
            action ? html("button", {class: "name", title: name, click: action}, birth ? stackLabel(birth) : name) :
                html("span", {class: "name", title: name}, name),
            placeLink(table.places[row]),
            !!table.vias[row] && html("span", {class: "place"}, table.vias[row]),
        ];
    },
    matcher: word => row =>
        `${searchText(table.names[row], table.places[row])} ${(table.vias[row] || "").toLowerCase()}`.includes(word),
});

/** @returns {Rows} */
function rowsByRank() {
    const {ranks} = job;
    const sums = ranks.map(rank => rank.totals[state.metric] || 0);
    return {
        items: [...ranks.keys()],
        figures: {sum: sums},
        whole: sum(sums),
        meaning: `${descriptionOf(state.metric).title} by rank; ` +
            `shares are of ${amountText(state.metric, sum(sums))}, the sum over all ranks.`,
        name: row => String(ranks[row].number).padStart(10),
        label: row => [
            link(`rank ${ranks[row].number}`, () => showRank(ranks[row], "stacks")),
            html("span", {class: "place"}, ranks[row].host),
        ],
        matcher: word => row => `rank ${ranks[row].number} ${ranks[row].host}`.toLowerCase().includes(word),
    };
}
