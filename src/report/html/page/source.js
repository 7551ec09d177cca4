// The program's text, as far as the profile keeps it, with each line's own costs beside it.

const linesOfContext = 3;
const longestUnfolded = 80;
const leastNotableShare = 0.005;

/** @typedef {Map<number, Record<Metric, number>>} LineCosts */

// A native profile has more metrics than there is room for.
const listedMetrics = () => job.metrics.filter(({name}) => state.view.metrics[name].inherited.sum[0] > 0 &&
    [job.isNative ? "resident" : "alloc", "live", "time", "mpi", state.metric].includes(name));

/**
 * By file. A large job of an earlier release has no table by line.
 * @type {() => Map<string, LineCosts>}
 */
const costsByLine = remembered(() => [state.view, state.metric], () => {
    const {view} = state;
    const files = new Map();
    for (const {name} of listedMetrics()) {
        const table = view.metrics[name].tables.find(({key}) => key === "line");
        const places = table ? table.places : blamedFrames(view, name).map(frame => view.frames[frame].place);
        const amounts = table ? table.figures.sum : view.metrics[name].own.sum;
        places.forEach((place, item) => {
            if (!place) return;
            const lines = files.get(place.file) || new Map();
            const costs = lines.get(place.line) || {};
            costs[name] = (costs[name] || 0) + amounts[item];
            files.set(place.file, lines.set(place.line, costs));
        });
    }
    return files;
});

/** @type {(metric: Metric, amount?: number) => number} */
const shareOfView = (metric, amount = 0) => amount / Math.max(1, state.view.metrics[metric].inherited.sum[0]);

/** @type {{place: Place, text: string, kind: string}[]} */
const remarks = [
    ...(job.incident ? job.incident.marks : []).map(({place, text}) => ({place, text, kind: "remark failure"})),
    ...job.findings.flatMap(({place, headline}) => place ? [{place, text: headline, kind: "remark"}] : []),
];

/** @type {(file: string, number: number, text: string, costs?: Record<Metric, number>) => HTMLElement[]} */
function sourceRows(file, number, text, costs = {}) {
    const {place} = state;
    const metrics = listedMetrics();
    const isChosen = !!place && place.file === file && place.line <= number && number <= place.lastLine;
    /** @type {(metric: Metric, amount: number) => HTMLElement} */
    const costCell = (metric, amount) => html(
        "td",
        {
            class: `cost${shareOfView(metric, amount) < leastNotableShare ? " slight" : ""}`,
            style: `background-size: ${100 * shareOfView(metric, amount)}% 80%`,
        },
        amount > 0 && amountText(metric, amount));
    return [
        html("tr", {class: isChosen ? "chosen destination" : ""},
            ...metrics.map(({name}) => costCell(name, costs[name])),
            html("td", {class: "line-number"}, String(number)),
            html("td", {class: "code"}, ...highlighted(file, text))),
        ...remarks.filter(each => each.place.file === file && each.place.line === number).map(remark => html("tr", {},
            html("td", {colspan: metrics.length + 1}),
            html("td", {}, html("div", {class: remark.kind}, remark.text)))),
    ];
}

/**
 * Of a long file, the lines far from any that matter are folded.
 * @type {(source: SourceFile, costs: LineCosts) => HTMLElement}
 */
function sourceListing({file, lines}, costs) {
    const metrics = listedMetrics();
    const notable = new Set([
        ...[...costs].filter(([, each]) => metrics.some(({name}) => shareOfView(name, each[name]) >= leastNotableShare))
            .map(([line]) => line),
        ...[state, ...remarks].flatMap(({place}) => place && place.file === file ? [place.line] : []),
    ].flatMap(line => Array.from({length: 2 * linesOfContext + 1}, (_, step) => line + 1 - linesOfContext + step)));
    const isShort = lines.filter(line => line !== null).length <= longestUnfolded;
    /** @type {(number: number) => boolean} */
    const isOpen = number => isShort || notable.has(number);
    /** @type {(...children: Child[]) => HTMLElement} */
    const gap = (...children) => html("tr", {class: "fold"}, html("td", {colspan: metrics.length + 2}, ...children));
    /** @type {(first: number, last: number) => DocumentFragment} */
    const rowsOf = (first, last) => {
        const rows = document.createDocumentFragment();
        for (let number = first; number <= last; ++number) {
            const text = lines[number - 1];
            if (text !== null) rows.append(...sourceRows(file, number, text, costs.get(number)));
            else if (lines[number - 2] !== null) rows.append(gap("⋯"));
        }
        return rows;
    };
    const body = html("tbody");
    for (let first = 1, last = 1; first <= lines.length; first = ++last) {
        while (last < lines.length && isOpen(last + 1) === isOpen(first)) ++last;
        const [from, to] = [first, last];
        /** @type {HTMLElement} */
        const fold = gap(link(`Show lines ${from} to ${to}`,
            () => keepingFocus(() => fold.replaceWith(rowsOf(from, to)))));
        const keptLines = lines.slice(from - 1, to).filter(line => line !== null).length;
        body.append(isOpen(from) || keptLines <= linesOfContext ? rowsOf(from, to) : fold);
    }
    const titles = html("tr", {}, ...metrics.map(({title}) => html("th", {}, title)), html("th", {colspan: 2}));
    return html("table", {class: "listing"}, html("thead", {}, titles), body);
}

/** @type {Section} */
const sourceSection = {
    id: "source",
    title: "Source",
    reads: ["view", "rank", "metric", "place"],
    isPresent: () => job.sources.length > 0,
    draw() {
        const costs = costsByLine();
        /** @type {(file: string) => number} */
        const weight = file => sum([...(costs.get(file) || [])].map(([, each]) => each[state.metric] || 0));
        const source = [state, ...remarks].map(({place}) => place && sourceFiles.get(place.file)).find(Boolean) ||
            heaviest(job.sources, ({file}) => weight(file));
        const chooser = html("select",
            {"aria-label": "File", "autocomplete": "off",
                "change": event => update({place: {file: event.target.value, line: 0, lastLine: 0}})},
            ...job.sources.map(({file}) => html("option", {value: file}, file)));
        chooser.selectedIndex = job.sources.indexOf(source);
        return {
            controls: [chooser],
            body: [
                note(`What each line made and spent itself, ${scopeText()}.`, source.lines.includes(null) &&
                    " The profile keeps only the lines that it points to; run with --source all for whole files."),
                html("div", {class: "rows"}, sourceListing(source, costs.get(source.file) || new Map())),
            ],
        };
    },
};
