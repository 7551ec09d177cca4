// Each rank's memory over time, grouped by host.

const heatColumns = 192;
const mostOutlined = largest(job.ranks.map(rank => largest(rank.outline)));

/**
 * The most that the rank held between two times; -1 once it has ended.
 * @type {(rank: Rank, from: number, to: number) => number}
 */
function heldBetween({outline, end}, from, to) {
    if (from >= end) return -1;
    let most = 0;
    const last = Math.min(outline.length, outline.length * to / end);
    for (let part = Math.floor(outline.length * from / end); part < last; ++part) most = Math.max(most, outline[part]);
    return most;
}

/** A pixel for each cell, which the style enlarges. A shared row has the maximum, so no high rank is averaged away. */
const heatCells = remembered(() => [darkScheme.matches], () => {
    const canvas = html("canvas", {width: heatColumns, height: rankRows.length});
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const colourAt = colourRamp("heat");
    rankRows.forEach((ranks, row) => {
        for (let column = 0; column < heatColumns; ++column) {
            const [from, to] = [column, column + 1].map(edge => jobEnd * edge / heatColumns);
            const bytes = ranks.reduce((most, rank) => Math.max(most, heldBetween(rank, from, to)), -1);
            if (bytes < 0) break;
            context.fillStyle = colourAt(bytes / Math.max(1, mostOutlined));
            context.fillRect(column, row, 1, 1);
        }
    });
    return canvas;
});

/**
 * A rule and a name where a host starts, as far as there is room.
 * @type {(right: number, letters: number) => Child[]}
 */
function hostLabels(right, letters) {
    let freeFrom = 0;
    return rankRows.flatMap(([{host}], row) => {
        const top = row * rankRowHeight;
        if ((row > 0 && host === rankRows[row - 1][0].host) || top < freeFrom) return [];
        freeFrom = top + 18;
        return [
            svg("line", {class: "grid", x1: 0, x2: right, y1: top, y2: top}),
            svg("text", {class: "host", x: 0, y: top + 15}, clipped(host, letters)),
        ];
    });
}

/** @type {(rank: Rank, rowSize: number, time: number, event: MouseEvent) => void} */
function describeRank(rank, rowSize, time, event) {
    const bytes = heldBetween(rank, time, time + 1);
    showTooltip(event, `Rank ${rank.number}${rowSize > 1 ? `, one of ${rowSize} in this row` : ""}`, [
        rank.host !== "" && ["Host", rank.host],
        time >= 0 && [`At ${durationText(time)}`, bytes < 0 ? "ended" : sizeText(bytes)],
        ["Peak", `${sizeText(rank.peak)} after ${durationText(rank.peakTime)}`],
        job.isResident ? ["Live", sizeText(rank.totals.live || 0)] :
            rank.resident > 0 && ["Resident", sizeText(rank.resident)],
        rank.status !== 0 && ["Exit status", String(rank.status)],
    ]);
}

/** @type {Section} */
const heatMapSection = {
    id: "ranks",
    title: "Ranks",
    reads: ["rank"],
    isPresent: () => job.ranks.length > 1 && (job.incident !== null || job.ranks.some(rank => rank.peak > 0)),
    draw(width) {
        const isNarrow = width < 700;
        const [left, right] = isNarrow ? [96, 120] : [150, 170];
        const plot = rankPlot(width, left, right);
        const barStart = left + plot.plotWidth + 12;
        const highest = heaviest(job.ranks, rank => rank.peak);
        const blamed = blamedRanks();

        /** @type {(ranks: Rank[]) => RankRow} */
        const rowOf = ranks => {
            const culprit = ranks.find(({number}) => blamed.numbers.has(number));
            const rank = culprit || heaviest(ranks, ({peak}) => peak);
            const barWidth = (right - 80) * rank.peak / Math.max(1, highest.peak);
            return {
                rank,
                shapes: [
                    svg("rect", {class: "peak", x: barStart, y: rankRowHeight * 0.2, width: barWidth,
                        height: rankRowHeight * 0.6}),
                    !!culprit && svg("text", {class: "blamed", x: plot.x(rank.end) - 2, y: rankRowHeight / 2 + 5}, "✕"),
                ],
                label: {x: barStart + barWidth + 6, text: sizeText(rank.peak)},
                isSingledOut: rank === highest || (!!culprit && blamed.numbers.size === 1),
                describe: event => describeRank(rank, ranks.length,
                    jobEnd * (event.clientX - cells.getBoundingClientRect().left) / plot.plotWidth, event),
                click: () => showRank(rank, "stacks"),
            };
        };
        const cells = heatCells();
        cells.style.cssText = `left: ${left}px; width: ${plot.plotWidth}px; height: ${rankPlotHeight}px`;
        const title = `${job.outlineMetric === "resident" ? "Resident" : "Live"} bytes of each rank`;
        const overlay = rankChart(plot, "heat-row", title, rowOf,
            ...hostLabels(left + (rankRowHeight >= 6 ? plot.plotWidth : 0), isNarrow ? 8 : 15),
            svg("text", {x: barStart + 20, y: rankPlotHeight + 18}, job.isResident ? "peak resident" : "peak"));
        return {
            controls: [colourKey("0", "heat", sizeText(mostOutlined))],
            body: [
                note(`${title}, by host.`,
                    rankRows[0].length > 1 && ` A row is the maximum of ${rankRows[0].length} ranks.`,
                    " Click a rank for its stacks.",
                    blamed.numbers.size > 0 && html("span", {class: "blamed"}, ` ✕ ${blamed.meaning}`)),
                html("div", {class: "heat-map"}, cells, overlay),
            ],
        };
    },
};
