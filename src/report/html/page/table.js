// A breakdown as a table that can be sorted and searched. Only the rows in sight are made, however many there are.

const rowsPerPage = 15;

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(item: number) => number | string} value What it is sorted by.
 * @property {(item: number) => Child[]} cell
 */

/** @type {(key: string, rows: Rows) => Column[]} */
function columnsOf(key, {figures, whole, live = [], name, label}) {
    const {view, metric} = state;
    const {sum: sums, min, max, rank} = figures;
    /** @type {(title: string, value: (item: number) => number) => Column} */
    const amounts = (title, value) => ({title, value, cell: item => [amountText(metric, value(item))]});
    /** @type {Column[]} */
    const columns = [
        {title: key[0].toUpperCase() + key.slice(1), value: name, cell: item => [html("div", {}, ...label(item))]},
        {
            title: "Share",
            value: item => sums[item],
            cell: item => [meter(sums[item] / whole), shareText(sums[item], whole)],
        },
        amounts(max ? "Sum" : "Amount", item => sums[item]),
        ...(live.length > 0 ? [amounts("Live", item => live[item])] : []),
    ];
    if (!min || !max || !rank) return columns;
    return [
        ...columns,
        amounts("Min", item => min[item]),
        amounts("Mean", item => sums[item] / view.rankCount),
        amounts("Max", item => max[item]),
        {title: "Imbalance", value: item => imbalanceOf(figures, item), cell: item => [imbalanceText(figures, item)]},
        {title: "Worst rank", value: item => rank[item], cell: item => [rankLink(rank[item])]},
    ];
}

/**
 * The first `limit` in order, without sorting the rest: see bench/page.
 * @type {(items: number[], value: Column["value"], isRising: boolean, limit: number) => number[]}
 */
function firstInOrder(items, value, isRising, limit) {
    /** @type {(a: number, b: number) => number} */
    const order = (a, b) => (Number(value(a) > value(b)) - Number(value(a) < value(b))) * (isRising ? 1 : -1);
    /** @type {number[]} */
    let first = [];
    let last = -1;
    for (const item of items) {
        if (last < 0 || order(item, last) < 0) first.push(item);
        if (first.length < 2 * limit) continue;
        first = first.sort(order).slice(0, limit);
        last = first[limit - 1];
    }
    return first.sort(order).slice(0, limit);
}

/** @type {(container: HTMLElement, rows: Rows, columns: Column[], limit: number) => void} */
function drawRows(container, rows, columns, limit) {
    const {search, sortedBy, isRising} = state;
    const matchers = search.toLowerCase().split(/[\s;←]+/).filter(Boolean).map(rows.matcher);
    const found = matchers.reduce((items, matches) => items.filter(matches), rows.items);
    if (found.length === 0) {
        fill(container, rows.items.length === 0 ? absenceNote(shownStacks().absence || "There are no rows.") :
            absenceNote(`None of the ${counted(rows.items.length, "row")} has “${search}”. `,
                link("Clear the search", () => update({search: ""}))));
        return;
    }
    // Until the reader sorts them, rows are in the order of the text report.
    const sorted = columns.find(({title}) => title === sortedBy) || columns[1];
    const shown =
        rows.isInOrder && !sortedBy ? found.slice(0, limit) : firstInOrder(found, sorted.value, isRising, limit);

    /** @type {(column: Column) => HTMLElement} */
    const heading = column => html("th",
        {"aria-sort": column !== sorted ? "none" : isRising ? "ascending" : "descending"},
        html("button",
            {click: () => update({sortedBy: column.title,
                isRising: column === sorted ? !isRising : column === columns[0]})},
            column.title));
    const showMore = () => keepingFocus(() => drawRows(container, rows, columns, limit + 100));
    fill(container,
        html("table", {},
            html("thead", {}, html("tr", {}, ...columns.map(heading))),
            html("tbody", {}, ...shown.map(item =>
                html("tr", {}, ...columns.map(({cell}) => html("td", {}, ...cell(item))))))),
        note(`${countText(shown.length)} of ${counted(found.length, "row")}. `,
            limit < found.length && link("Show more", showMore)));
}

/** @type {Section} */
const tableSection = {
    id: "table",
    title: "Table",
    reads: [...readByShownStacks, "tableKey", "search", "sortedBy", "isRising"],
    isPresent: hasAnyMetric,
    draw() {
        const {tables, usualKey} = state.view.metrics[state.metric];
        const {own, selected, absence} = shownStacks();
        const keys = ["stack", ...tables.map(table => table.key), ...(job.ranks.length > 1 ? ["rank"] : [])];
        const isNarrowed = selected !== null || own !== state.view.metrics[state.metric].own;
        const key = !isNarrowed && [state.tableKey, usualKey].find(each => keys.includes(each)) || "stack";
        const table = tables.find(each => each.key === key);
        const rows = table ? rowsOfTable(table) : key === "rank" ? rowsByRank() : rowsByStack();
        const columns = columnsOf(key, rows);
        const container = html("div", {class: "rows"});
        drawRows(container, rows, columns, rowsPerPage);
        const search = html("input", {
            "type": "search",
            "placeholder": "Search",
            "aria-label": "Search the table",
            "autocomplete": "off",
            // The box is not drawn again, which would end a composition of characters.
            input() {
                Object.assign(state, {search: search.value, section: "table"});
                drawRows(container, rows, columns, rowsPerPage);
                recordState("typing");
            },
        });
        search.value = state.search;
        const keySwitcher = switcher("Rows", keys.map(each => [each, each]), key,
            tableKey => update(tableKey === key ? {tableKey} : {tableKey, selection: "", moment: null}));
        return {
            controls: [...narrowingChips(), metricSwitcher()],
            body: [
                html("div", {class: "toolbar"}, keySwitcher, search),
                rows.items.length > 0 && html("p", {class: "note shares"}, rows.meaning),
                rows.items.length > 0 && key === "stack" && absenceNote(absence),
                container,
            ],
        };
    },
};
