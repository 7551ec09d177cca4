// Which amounts the flame graph and the table of stacks show, and which of their stacks are selected.

/**
 * @typedef {object} Choice What a selection stands for.
 * @property {string} label Follows "3 stacks".
 * @property {(stack: number) => boolean} has
 * @property {string} [lack] Why the profile may have no such stack, if that is not plain.
 * @property {Table} [table] Whose rows are the amounts to show, since they are not those of the peak.
 *
 * @typedef {object} Shown
 * @property {Figures} own
 * @property {Figures} inherited
 * @property {number} whole What shares are of.
 * @property {string} meaning
 * @property {Set<number> | null} selected Never empty. Each has an amount of its own.
 * @property {string} label Of the selection.
 * @property {string} absence Why there is nothing to show, or nothing of what was asked for. Otherwise empty.
 */

/** @type {(view: View, own: number[]) => number[]} */
function withCallees({parents}, own) {
    const sums = own.slice();
    for (let stack = sums.length - 1; stack > 0; --stack) sums[parents[stack]] += sums[stack];
    return sums;
}

/** @type {(view: View, isIt: (frame: Frame) => boolean) => (stack: number) => boolean} */
function passesThrough({frames, parents, tops}, isIt) {
    const isFrame = frames.map(isIt);
    const passes = [isFrame[0]];
    for (let stack = 1; stack < tops.length; ++stack) {
        passes.push(isFrame[tops[stack]] || (parents[stack] !== 0 && passes[parents[stack]]));
    }
    return stack => passes[stack];
}

/** @type {(stacks: number[]) => (stack: number) => boolean} */
function isAmong(stacks) {
    const members = new Set(stacks);
    return stack => members.has(stack);
}

/** The keys of which a row or a band is some stacks, whatever the moment. Haskell's regions are measured apart. */
const keysOfStacks = job.isNative ? ["module", "region"] : ["module"];

/** @type {(view: View, key: string, name: string) => Choice} */
const choiceOfName = (view, key, name) => ({
    label: `in ${key} ${name}`,
    has: stack => name === (key === "module" ? topFrame(view, stack).module : view.regions[stack] || "heap"),
});

/** @type {(view: View, metric: Metric, table: Table, row: number) => Choice} */
function choiceOfRow(view, metric, table, row) {
    const {key} = table;
    const [name, place, frame] = [table.names[row], table.places[row], table.frames[row]];
    if (keysOfStacks.includes(key)) return choiceOfName(view, key, name);
    if (key === "retainer") return {label: `retained by ${name}`, has: isAmong(table.stacks[row])};
    if (table.stacks.length > 0) return {label: `of ${key} blocks`, has: isAmong(table.stacks[row]), table};
    if (key === "function" && frame !== null) {
        const {module} = view.frames[frame];
        /** @type {(each: Frame) => boolean} */
        const isIt = each => each.name === view.frames[frame].name && each.module === module &&
            (!place || isSameLine(each.place, place));
        return {label: `through ${name}`, has: frame === 0 ? () => true : passesThrough(view, isIt)};
    }
    const frames = key === "line" && view.metrics[metric].blamed || view.tops;
    const isIt = view.frames.map((each, id) => id === frame || (key === "line" && isSameLine(each.place, place)));
    return {label: `${key === "line" ? "of" : "ending in"} ${name}`, has: stack => isIt[frames[stack]]};
}

/** @type {(view: View, chart: Chart, band: Band) => Choice} */
function choiceOfBand(view, {key}, {name, isVague, stacks}) {
    if (keysOfStacks.includes(key) && !isVague) return choiceOfName(view, key, name);
    if (key === "stack" && stacks.length > 0) {
        return {label: `ending in ${stackTitle(view, stacks[0])}`, has: isAmong(stacks)};
    }
    return {
        label: key === "retainer" ? `that made what ${name} retains` : `of ${key} ${name}`,
        has: isAmong(stacks),
        lack: isVague && stacks.length === 0 ? "The timeline does not keep the parts of that band apart." :
            `A census does not keep which stacks made each ${key}.`,
    };
}

/**
 * A selection is `worst`, `call.NAME`, `row.METRIC.KEY.INDEX` or `band.METRIC.KEY.INDEX`.
 * @returns {Choice | null}
 */
function selectedStacks() {
    const {view, rank, selection} = state;
    const [kind, metric, key, index] = selection.split(".");
    if (kind === "worst" && rank) {
        const worstRanks = view.metrics[state.metric].own.rank || [];
        return {label: `where rank ${rank.number} is the worst`, has: stack => worstRanks[stack] === rank.number};
    }
    if (kind === "call") {
        const name = selection.slice("call.".length);
        return {label: `through ${name}`, has: passesThrough(view, frame => frame.name === name)};
    }
    if (!hasMetric(metric) || !/^\d+$/.test(index)) return null;
    const table = kind === "row" && view.metrics[metric].tables.find(each => each.key === key);
    if (table && Number(index) < table.names.length) return choiceOfRow(view, metric, table, Number(index));
    const chart = kind === "band" && view.timeline.charts.find(each => each.metric === metric && each.key === key);
    return chart && Number(index) < chart.bands.length ? choiceOfBand(view, chart, chart.bands[Number(index)]) : null;
}

/** @type {(choice: Choice | null) => Omit<Shown, "selected" | "label">} */
function shownAmounts(choice) {
    const {view, metric, moment} = state;
    const {title, isPeak} = descriptionOf(metric);
    const record = view.timeline.histories[metric];
    const table = metric === "live" && choice && choice.table;
    const sums = table || (moment !== null && record) ? view.parents.map(() => 0) : [];
    /** @type {(whole: number, meaning: string, absence: string) => Omit<Shown, "selected" | "label">} */
    const ofSums = (whole, meaning, absence) => {
        const inherited = withCallees(view, sums);
        const rest = inherited[0] > 0 && whole > inherited[0] ?
            `; ${sizeText(whole - inherited[0])} more is in stacks too small to keep apart` : "";
        return {own: {sum: sums}, inherited: {sum: inherited}, whole, meaning: `${meaning}, ${scopeText()}${rest}.`,
            absence: inherited[0] > 0 ? "" : absence};
    };
    if (table) {
        table.stacks.forEach(([stack], row) => stack !== undefined && (sums[stack] += table.figures.sum[row]));
        return ofSums(table.whole, `Bytes ${table.key} at the end`, "These blocks were too few to keep their stacks.");
    }
    if (moment !== null && record) {
        for (const {stack, moments, bytes} of record.stacks) sums[stack] += bytes[lastAtMost(moments, moment)] || 0;
        const time = durationText(view.timeline.times[moment]);
        return ofSums(record.totals[moment], `${title} at ${time}`, record.totals[moment] > 0 ?
            "The censuses of this profile do not say which stacks held that memory." :
            `Nothing was recorded at ${time}.`);
    }
    const {own, inherited} = view.metrics[metric];
    const who = view === jobView ? "The profile has" : `Rank ${(state.rank || job.ranks[0]).number} recorded`;
    return {own, inherited, whole: inherited.sum[0],
        meaning: `${title}${isPeak ? " at the peak" : ""}, ${scopeText()}.`,
        absence: inherited.sum[0] > 0 ? "" : `${who} nothing under “${title}”.`};
}

/** @type {(keyof State)[]} */
const readByShownStacks = ["view", "rank", "metric", "moment", "selection"];

/** @type {() => Shown} */
const shownStacks = remembered(() => readByShownStacks.map(key => state[key]), () => {
    const choice = selectedStacks();
    const amounts = shownAmounts(choice);
    if (!choice || amounts.absence) return {...amounts, selected: null, label: ""};
    const selected = new Set(positionsWhere(amounts.own.sum, (amount, stack) => amount > 0 && choice.has(stack)));
    if (selected.size > 0) return {...amounts, selected, label: choice.label};
    const lack = choice.lack || `Of these figures, the profile keeps no stack ${choice.label}.`;
    return {...amounts, selected: null, label: "", absence: `${lack} All stacks are shown.`};
});

/** What narrows the stacks, each with a way to undo it. */
function narrowingChips() {
    const {selected, label} = shownStacks();
    const {moment, view, metric} = state;
    /** @type {(text: string, title: string, changes: Partial<State>) => HTMLElement} */
    const chip = (text, title, changes) =>
        html("button", {class: "chip", title, click: () => update(changes)}, text, html("b", {}, "×"));
    return [
        moment !== null && !!view.timeline.histories[metric] &&
            chip(`at ${durationText(view.timeline.times[moment])}`, "Show the peak", {moment: null, selection: ""}),
        selected && chip(`${counted(selected.size, "stack")} ${label}`, "Show all stacks", {selection: ""}),
    ];
}
