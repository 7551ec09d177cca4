// What the heat map and the bars of time share: a row for each rank, by host, along the job's time.

const mostRankRows = 128;
const heightOfRankRows = 384; // What the rows share, as long as none is too tall.
const tallestRankRow = 22;
const lowestLabelledRow = 12;

/**
 * Hosts come in the order of their first ranks. In a large job, several ranks share a row.
 * @type {Rank[][]}
 */
const rankRows = (() => {
    const byHost = new Map(job.ranks.map(rank => [rank.host, /** @type {Rank[]} */ ([])]));
    for (const rank of job.ranks) (byHost.get(rank.host) || []).push(rank);
    const ranks = [...byHost.values()].flat();
    const each = Math.ceil(ranks.length / mostRankRows);
    return Array.from({length: Math.ceil(ranks.length / each)}, (_, row) => ranks.slice(row * each, (row + 1) * each));
})();

const rankRowHeight = Math.min(tallestRankRow, Math.floor(heightOfRankRows / rankRows.length));
const rankPlotHeight = rankRows.length * rankRowHeight;
const jobEnd = Math.max(1, largest(job.ranks.map(rank => rank.end)));

/** @typedef {{width: number, left: number, plotWidth: number, x: (time: number) => number}} RankPlot */

/** @type {(width: number, left: number, right: number) => RankPlot} */
function rankPlot(width, left, right) {
    const plotWidth = Math.max(width - left - right, 100);
    return {width, left, plotWidth, x: time => left + plotWidth * time / jobEnd};
}

/**
 * @typedef {object} RankRow
 * @property {Rank} rank The one that stands for the row.
 * @property {Child[]} shapes
 * @property {{x: number, text: string}} label Beside the plot, where the row has room or `isSingledOut`.
 * @property {boolean} [isSingledOut]
 * @property {(event: MouseEvent) => void} describe
 * @property {() => void} click
 */

/**
 * `more` is drawn under the rows.
 * @type {(plot: RankPlot, kind: string, title: string, rowOf: (ranks: Rank[]) => RankRow, ...more: Child[])
 *     => SVGElement}
 */
function rankChart({width, left, plotWidth, x}, kind, title, rowOf, ...more) {
    const rows = rankRows.map((ranks, row) => {
        const {rank, shapes, label, isSingledOut, describe, click} = rowOf(ranks);
        const isLabelled = rankRowHeight >= lowestLabelledRow || !!isSingledOut;
        const y = Math.max(rankRowHeight / 2 + 4, 10 - row * rankRowHeight);
        return svg("g",
            {
                class: `rank-row ${kind}${state.rank !== null && ranks.includes(state.rank) ? " chosen" : ""}`,
                transform: `translate(0, ${row * rankRowHeight})`,
                mousemove: describe,
                mouseleave: hideTooltip,
                click,
            },
            ...shapes,
            svg("rect", {class: "outline", x: left, width: width - left, height: rankRowHeight}),
            isLabelled && svg("text", {"x": left - 8, y, "text-anchor": "end"}, String(rank.number)),
            isLabelled && svg("text", {x: label.x, y}, label.text));
    });
    return svg("svg", {width, "height": rankPlotHeight + 24, "role": "img", "aria-label": title},
        ...more, ...timeAxis(x, jobEnd, rankPlotHeight + 18, plotWidth / 90), ...rows);
}
