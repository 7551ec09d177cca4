// Resident or live bytes over time, as stacked bands. A figure holds from its census until the next.

const timelineHeight = 300;
const timelineMargin = {top: 18, right: 12, bottom: 24, left: 60};
const legendWidth = 340;
const leastWidthForLegend = 760;
const narrowestPeak = 3;

/** @type {(band: Band, index: number) => string} */
const bandColour = (band, index) => band.isVague ? "var(--vague)" : `var(--band-${index})`;

/**
 * Resident memory has a region `other`, which is another thing.
 * @type {(band: Band) => string}
 */
const bandTitle = ({name, isVague}) => isVague && name === "OTHER" ? "too small to show apart" : name;

/** @type {(chart: Chart, moment: number, band: number | null) => void} */
const showMoment = ({metric, key}, moment, band) =>
    showStacks({metric, moment, selection: band === null ? "" : `band.${metric}.${key}.${band}`});

/** @type {(x: (time: number) => number, end: number, y: number, count: number) => SVGElement[]} */
const timeAxis = (x, end, y, count) => axisTicks(end, count).map(time =>
    svg("text", {"x": x(time), y, "text-anchor": "middle"}, tickText(durationText(time))));

/**
 * Each has a line, and a label where there is room for one.
 * @type {(x: (time: number) => number, bottom: number) => Child[]}
 */
function markLines(x, bottom) {
    let freeFrom = 0;
    return state.view.timeline.marks.flatMap(({label, time, startsPhase}, index, marks) => {
        const text = label.slice(0, 24);
        // A brief phase must not take the place of the next one's name.
        const next = startsPhase && marks[index + 1];
        const hasRoom = x(time) >= freeFrom && !(next && x(next.time) < x(time) + 7 * text.length + 10);
        if (hasRoom) freeFrom = x(time) + 7 * text.length + 10;
        return [
            svg("line", {class: "mark", x1: x(time), x2: x(time), y1: 2, y2: bottom}),
            hasRoom && svg("text", {x: x(time) + 4, y: 11}, text),
        ];
    });
}

const phaseStarts = () => state.view.timeline.marks.filter(mark => mark.startsPhase);

/**
 * Every other phase is shaded, so that each shows where it ends.
 * @type {(x: (time: number) => number, end: number, bottom: number) => Child[]}
 */
const phaseSpans = (x, end, bottom) => phaseStarts().map(({time}, index, all) => index % 2 === 0 && svg("rect", {
    class: "phase",
    x: x(time),
    width: Math.max(0, x(index + 1 < all.length ? all[index + 1].time : end) - x(time)),
    height: bottom,
}));

/**
 * At each moment, the foot of each band, then the top of the last; and all that there was, measured this way or not.
 * @type {(chart: Chart) => {floors: number[][], totals: number[]}}
 */
function chartLevels({metric, bands}) {
    const {times, histories} = state.view.timeline;
    const floors = [times.map(() => 0)];
    bands.forEach((band, index) => floors.push(floors[index].map((floor, moment) => floor + band.bytes[moment])));
    return {floors, totals: floors[bands.length].map((top, moment) => Math.max(top, histories[metric].totals[moment]))};
}

/** @type {(levels: ReturnType<chartLevels>) => boolean} */
const isPartlyMeasured = ({floors, totals}) =>
    totals.some((total, moment) => floors[floors.length - 1][moment] < total);

/**
 * Where each moment's step starts, and last where the final one ends. The highest is wide enough to be seen.
 * @type {(starts: number[], highest: number) => number[]}
 */
function stepEdges(starts, highest) {
    const edges = [...starts, starts[starts.length - 1]];
    return edges.map((edge, moment) => moment > highest ? Math.max(edge, edges[highest] + narrowestPeak) : edge);
}

/** @type {(chart: Chart, width: number, focus: (index: number | null) => void) => SVGElement} */
function stackedSteps(chart, width, focus) {
    const {times} = state.view.timeline;
    const {top, right, bottom, left} = timelineMargin;
    const {floors, totals} = chartLevels(chart);
    const end = Math.max(1, largest(times));
    const ceiling = Math.max(1, largest(totals)) * 1.04;
    /** @type {(time: number) => number} */
    const x = time => left + (width - left - right) * time / end;
    /** @type {(bytes: number) => number} */
    const y = bytes => timelineHeight - bottom - (timelineHeight - top - bottom) * bytes / ceiling;
    const edges = stepEdges(times.map(x), totals.indexOf(largest(totals)));
    /** @type {(levels: number[]) => string[]} */
    const points = levels => levels.flatMap((bytes, moment) =>
        [moment, moment + 1].map(edge => `${edges[edge].toFixed(1)},${y(bytes).toFixed(1)}`));

    /** @type {(event: MouseEvent) => number} */
    const pointerOf = event => event.clientX - drawing.getBoundingClientRect().left;
    /** @type {(event: MouseEvent) => number} */
    const momentAt = event => Math.min(times.length - 1, Math.max(0, lastAtMost(edges, pointerOf(event))));
    const cursor = svg("line", {class: "cursor", y1: top, y2: y(0)});
    /** @type {(event: MouseEvent, index: number | null) => void} */
    const describe = (event, index) => {
        const moment = momentAt(event);
        const bytes = index === null ? 0 : chart.bands[index].bytes[moment];
        const phase = phaseStarts().filter(({time}) => x(time) <= pointerOf(event)).pop() || null;
        for (const name of ["x1", "x2"]) cursor.setAttribute(name, String(pointerOf(event)));
        showTooltip(event, index === null ? descriptionOf(chart.metric).title : bandTitle(chart.bands[index]), [
            ["Measured at", durationText(times[moment])],
            phase && ["Phase", phase.label],
            index !== null && ["Band", `${sizeText(bytes)}, ${shareText(bytes, totals[moment])}`],
            ["In all", sizeText(totals[moment])],
        ]);
    };
    /** @type {(index: number | null) => Attributes} */
    const listeners = index => ({
        mouseenter: () => focus(index),
        mousemove: event => describe(event, index),
        mouseleave: () => focus(null),
        click: event => showMoment(chart, momentAt(event), index),
    });
    const chosen = state.metric === chart.metric ? state.moment : null;
    const label = `${descriptionOf(chart.metric).title} over time`;
    const drawing = svg("svg", {width, "height": timelineHeight, "role": "img", "aria-label": label},
        ...phaseSpans(x, end, y(0)),
        ...axisTicks(ceiling, 6).flatMap(bytes => [
            svg("line", {class: "grid", x1: left, x2: width - right, y1: y(bytes), y2: y(bytes)}),
            svg("text", {"x": left - 8, "y": y(bytes) + 4, "text-anchor": "end"}, tickText(sizeText(bytes))),
        ]),
        ...timeAxis(x, end, timelineHeight - 6, width / 90),
        svg("rect", {class: "moments", x: edges[0], width: edges[times.length] - edges[0], height: y(0),
            ...listeners(null)}),
        ...chart.bands.map((band, index) => svg("polygon", {
            class: "band",
            points: [...points(floors[index + 1]), ...points(floors[index]).reverse()].join(" "),
            style: `fill: ${bandColour(band, index)}`,
            ...listeners(index),
        })),
        isPartlyMeasured({floors, totals}) && svg("polyline", {class: "whole", points: points(totals).join(" ")}),
        ...markLines(x, y(0)),
        chosen !== null && svg("line", {class: "moment", x1: edges[chosen], x2: edges[chosen], y1: top, y2: y(0)}),
        cursor);
    return drawing;
}

/** @type {(chart: Chart, focus: (index: number | null) => void) => HTMLElement} */
const bandLegend = (chart, focus) => html("div", {class: "legend"},
    html("div", {class: "note"}, html("span", {}, chart.key), "at most"),
    ...chart.bands.map((band, index) => html(
        "button",
        {
            title: bandTitle(band),
            mouseenter: () => focus(index),
            mouseleave: () => focus(null),
            click: () => showMoment(chart, band.bytes.indexOf(largest(band.bytes)), index),
        },
        html("i", {style: `background: ${bandColour(band, index)}`}),
        chart.key === "stack" && band.stacks.length > 0 ?
            stackLabel(band.stacks[0]) : html("span", {}, bandTitle(band)),
        sizeText(largest(band.bytes)))));

/**
 * What the chart does not show.
 * @type {(chart: Chart) => string}
 */
function chartLimits(chart) {
    const {view} = state;
    const levels = chartLevels(chart);
    if (isPartlyMeasured(levels)) {
        const retainers = chart.key !== "retainer" ? "" : "Only some censuses look for retainers. " +
            (view.rankCount === 1 || job.hasEveryRankWhole ?
                "What one found is drawn until the rank's next, or until its heap shrinks. " :
                "A rank counts only while its latest census is one of those. ");
        return `${retainers}The dashed line is the whole heap; the space below it was not measured by ${chart.key}.`;
    }
    const peak = view.metrics[chart.metric].inherited.sum[0];
    return view.rankCount === 1 && largest(levels.totals) < 0.9 * peak ?
        `The peak of ${sizeText(peak)} came and went between two censuses; Stacks shows it.` : "";
}

/** @type {(view: View) => Chart[]} */
const chartsOf = view => view.timeline.charts.filter(({metric}) => hasMetric(metric));

/** @type {Section} */
const timelineSection = {
    id: "timeline",
    title: "Timeline",
    reads: ["view", "rank", "chartMetric", "chartKey", "metric", "moment"],
    isPresent: () => chartsOf(jobView).length > 0,
    draw(width) {
        const all = chartsOf(state.view);
        if (all.length === 0) return {body: [absenceNote(`No census was taken ${scopeText()}.`)]};
        const metrics = job.metrics.map(({name}) => name).filter(name => all.some(each => each.metric === name));
        const metric = metrics.includes(state.chartMetric) ? state.chartMetric : metrics[0];
        const charts = all.filter(each => each.metric === metric);
        const chart = charts.find(({key}) => key === state.chartKey) || charts[0];
        /** @type {(chosen: number | null) => void} */
        const focus = chosen => {
            for (const selector of [".band", ".legend button"]) {
                figure.querySelectorAll(selector).forEach((element, index) =>
                    element.classList.toggle("dimmed", chosen !== null && index !== chosen));
            }
            if (chosen === null) hideTooltip();
        };
        const figure = html("div", {class: "beside"},
            stackedSteps(chart, width < leastWidthForLegend ? width : width - legendWidth, focus),
            bandLegend(chart, focus));
        return {
            controls: [
                switcher("Breakdown", charts.map(({key}) => [key, key]), chart.key, chartKey => update({chartKey})),
                metrics.length > 1 && switcher("Metric", metrics.map(each => [each, descriptionOf(each).title]), metric,
                    chartMetric => update({chartMetric})),
            ],
            body: [
                note(`${descriptionOf(metric).title}, ${scopeText()}. Click for the stacks at that moment. `,
                    chartLimits(chart)),
                figure,
            ],
        };
    },
};
