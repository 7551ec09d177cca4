// The page of `diff`, and of `report` for several profiles. It shares only units.js and elements.js with the other.

/**
 * As comparison_data.cpp writes it.
 * @typedef {{label: string, amounts: number[], verdict: string}} ComparedRow It has an amount for each job.
 *
 * @typedef {object} Comparison
 * @property {boolean} isScaling If not, the jobs are the old and the new.
 * @property {string} heading
 * @property {string} unit
 * @property {{path: string, ranks: number}[]} jobs
 * @property {ComparedRow[]} totals
 * @property {ComparedRow[]} rows
 * @property {number} leftOut
 * @property {string} projection
 */

/** @type {Comparison} */
const comparison = embeddedData("comparison");

const mostPlottedRows = 10;
const scalingPlot = {width: 900, height: 380, top: 12, right: 30, bottom: 40, left: 70};

/** @type {(amount: number) => string} */
const comparedText = amount => unitText(comparison.unit, amount);

/** @type {(titles: string[], rows: Child[][]) => HTMLElement} */
const comparedTable = (titles, rows) => html("div", {class: "rows"},
    html("table", {},
        html("thead", {}, html("tr", {}, ...titles.map(title => html("th", {}, title)))),
        html("tbody", {}, ...rows.map(cells => html("tr", {}, ...cells.map(cell => html("td", {}, cell)))))),
    comparison.leftOut > 0 && note(`--format csv has ${counted(comparison.leftOut, "more row")}.`));

/** @type {(row: ComparedRow, colour?: string) => HTMLElement} */
const comparedLabel = ({label}, colour) => html("div", {},
    !!colour && html("i", {class: "swatch", style: `background: ${colour}`}),
    html("span", {class: "name", title: label}, label));

/** @type {(row: ComparedRow) => string} */
function changeText({amounts: [before, after]}) {
    return (after > before ? "+" : after < before ? "-" : "") + comparedText(Math.abs(after - before));
}

function changesBody() {
    const most = Math.max(1, ...comparison.rows.flatMap(({amounts}) => amounts));
    /** @type {(row: ComparedRow) => HTMLElement} */
    const bars = ({amounts: [before, after]}) => html("div", {class: "pair"},
        html("i", {style: `width: ${100 * before / most}%`}),
        html("i", {class: after > before ? "grew" : "shrank", style: `width: ${100 * after / most}%`}));
    if (comparison.rows.length === 0) return [absenceNote("No row has changed.")];
    /** @type {(row: ComparedRow) => number} */
    const distance = ({amounts: [before, after]}) => Math.abs(after - before);
    const rows = [...comparison.rows].sort((a, b) => distance(b) - distance(a));
    return [
        note("The largest change comes first. Of each pair of bars, the grey one is the old amount."),
        comparedTable(["", "", "Old", "New", "Change", ""], rows.map(row =>
            [comparedLabel(row), bars(row), ...row.amounts.map(comparedText), changeText(row), row.verdict])),
    ];
}

/**
 * Both axes are logarithmic, so the slope of a line is its exponent.
 * @type {(lines: {row: ComparedRow, colour: string}[]) => SVGElement}
 */
function scalingLines(lines) {
    const {width, height, top, right, bottom, left} = scalingPlot;
    const sizes = comparison.jobs.map(({ranks}) => ranks);
    const powers = lines.flatMap(({row}) => row.amounts).filter(amount => amount > 0).map(Math.log10);
    const low = Math.floor(Math.min(...powers));
    const high = Math.max(low + 1, Math.ceil(Math.max(...powers)));
    const span = Math.log(sizes[sizes.length - 1] / sizes[0]) || 1;
    /** @type {(ranks: number) => number} */
    const x = ranks => left + (width - left - right) * Math.log(ranks / sizes[0]) / span;
    /** @type {(amount: number) => number} */
    const y = amount => top + (height - top - bottom) * (high - Math.log10(amount)) / (high - low);
    const levels = Array.from({length: high - low + 1}, (_, step) => Math.pow(10, low + step));
    return svg("svg",
        {"class": "scaling", "viewBox": `0 0 ${width} ${height}`, "role": "img", "aria-label": comparison.heading},
        ...levels.flatMap(amount => [
            svg("line", {class: "grid", x1: left, x2: width - right, y1: y(amount), y2: y(amount)}),
            svg("text", {"x": left - 8, "y": y(amount) + 4, "text-anchor": "end"}, tickText(comparedText(amount))),
        ]),
        ...[...new Set(sizes)].map(ranks =>
            svg("text", {"x": x(ranks), "y": height - 16, "text-anchor": "middle"}, counted(ranks, "rank"))),
        ...lines.map(({row, colour}) => {
            const points = row.amounts.flatMap((amount, index) => amount > 0 ? [[x(sizes[index]), y(amount)]] : []);
            return svg("g",
                {
                    class: row.verdict === "within error" ? "trend uncertain" : "trend",
                    style: `color: ${colour}`,
                    mousemove: event => showTooltip(event, row.label, [["Trend", row.verdict]]),
                    mouseleave: hideTooltip,
                },
                svg("polyline", {points: points.join(" ")}),
                ...points.map(([cx, cy]) => svg("circle", {cx, cy, r: 4})));
        }));
}

function scalingBody() {
    const lines = [
        ...comparison.totals.map((row, index) => ({row, colour: index === 0 ? "var(--ink)" : "var(--faint)"})),
        ...comparison.rows.map((row, index) => ({row, colour: index < mostPlottedRows ? `var(--band-${index})` : ""})),
    ];
    return [
        !!comparison.projection && html("article", {class: "finding"}, html("h3", {}, comparison.projection)),
        note("Both axes are logarithmic. A dotted line changes by no more than the error of sampling."),
        scalingLines(lines.filter(({colour}) => colour)),
        comparedTable(["", ...comparison.jobs.map(({ranks}) => counted(ranks, "rank")), "Trend"],
            lines.map(({row, colour}) => [comparedLabel(row, colour), ...row.amounts.map(comparedText), row.verdict])),
    ];
}

document.body.append(
    html("main", {},
        html("header", {},
            html("div", {},
                html("h1", {}, comparison.isScaling ? "What grows with the number of ranks" : "What changed"),
                note(comparison.jobs.map(({path, ranks}) => `${path} (${counted(ranks, "rank")})`).join(" → "))),
            html("div", {class: "tiles"}, ...comparison.totals.map(row => comparison.isScaling ?
                tile(row.label, comparedText(row.amounts[row.amounts.length - 1]), row.verdict) :
                tile(row.label, changeText(row),
                    `${row.verdict}, from ${row.amounts.map(comparedText).join(" to ")}`)))),
        html("section", {id: "table"},
            html("h2", {}, comparison.heading), ...(comparison.isScaling ? scalingBody() : changesBody()))),
    tooltip);
