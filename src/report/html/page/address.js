// The state in the page's address, as in `#stacks&rank=2&metric=time`: the section in view, then what has been chosen.

/** @type {(state: State) => Record<string, string | number | null>} */
const addressFields = ({rank, metric, tableKey, chartMetric, chartKey, moment, zoom, selection, search, sortedBy,
    isRising, holder, place}) => ({
    rank: rank && rank.number,
    metric,
    key: tableKey,
    chart: chartMetric,
    bands: chartKey,
    moment,
    zoom,
    select: selection,
    search,
    sort: sortedBy,
    order: isRising ? "rising" : "falling",
    holder,
    file: place && place.file,
    lines: place && `${place.line}-${place.lastLine}`,
});

/**
 * An address may have been edited, or be that of another profile's page. What does not fit is left at its default.
 * @type {(fragment: string) => State}
 */
function stateAt(fragment) {
    const fields = new URLSearchParams(fragment.replace(/^#/, ""));
    /** @type {(name: string) => string} */
    const text = name => fields.get(name) || "";
    /** @type {(name: string, limit: number) => number | null} */
    const index = (name, limit) => /^\d+$/.test(text(name)) && Number(text(name)) < limit ? Number(text(name)) : null;
    const rank = rankNumbered(index("rank", Infinity));
    const view = viewOf(rank);
    const [line, lastLine] = text("lines").split("-").map(Number);
    return {
        section: (/^#?([a-z]+)(&|$)/.exec(fragment) || ["", ""])[1],
        rank,
        view,
        metric: descriptionOf(text("metric")).name,
        tableKey: text("key"),
        chartMetric: text("chart"),
        chartKey: text("bands"),
        moment: index("moment", view.timeline.times.length),
        zoom: index("zoom", view.parents.length) || 0,
        selection: text("select"),
        search: text("search"),
        sortedBy: text("sort"),
        isRising: text("order") === "rising",
        holder: index("holder", view.holders.length),
        place: text("file") ? {file: text("file"), line: line || 0, lastLine: lastLine || 0} : null,
    };
}

/** @type {(state: State) => string} */
function addressOf(chosen) {
    const defaults = addressFields(stateAt(""));
    const fields = Object.entries(addressFields(chosen)).filter(([name, value]) => value !== defaults[name]);
    const query = new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
    return `#${[chosen.section, String(query)].filter(Boolean).join("&")}`;
}
