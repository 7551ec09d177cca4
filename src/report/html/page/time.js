// Each rank's run, divided into computing, MPI and the rest.

const timeParts = [["Computing", "var(--band-0)"], ["In MPI", "var(--band-1)"], ["Other", "var(--vague)"]];

/**
 * In the order of `timeParts`. A rank's threads may have more time than its run is long, which the bar cannot show.
 * @type {(rank: Rank) => number[]}
 */
function partsOfRun({totals, computing, end}) {
    const mpi = Math.min(totals.mpi || 0, end);
    const busy = Math.min(computing, end - mpi);
    return [busy, mpi, end - mpi - busy];
}

/** @type {(rank: Rank) => string} */
const mpiShareText = ({totals, mpiSpan}) => shareText(totals.mpi || 0, mpiSpan);

/** @type {(rank: Rank, rowSize: number, event: MouseEvent) => void} */
function describeRun(rank, rowSize, event) {
    const {mpi = 0, openmp = 0, blocked = 0, sent = 0} = rank.totals;
    showTooltip(event, `Rank ${rank.number}${rowSize > 1 ? `, the busiest of ${rowSize} in this row` : ""}`, [
        ["Elapsed", durationText(rank.end)],
        ["Computing", `${durationText(rank.computing)} of CPU`],
        ["In MPI", `${durationText(mpi)}, ${mpiShareText(rank)} of ${durationText(rank.mpiSpan)}`],
        openmp > 0 && ["Spinning in OpenMP", durationText(openmp)],
        blocked > 0 && ["Blocked outside MPI", durationText(blocked)],
        sent > 0 && ["Sent", sizeText(sent)],
    ]);
}

/** @type {Section} */
const timeSection = {
    id: "time",
    title: "Time",
    reads: ["rank"],
    isPresent: () => job.ranks.length > 1 && hasMetric("mpi"),
    draw(width) {
        const plot = rankPlot(width, 60, 110);
        /** @type {(ranks: Rank[]) => RankRow} */
        const rowOf = ranks => {
            const rank = heaviest(ranks, ({computing}) => computing);
            const parts = partsOfRun(rank);
            const metric = parts[1] > parts[0] || !hasMetric("time") ? "mpi" : "time";
            return {
                rank,
                shapes: parts.map((time, part) => svg("rect", {
                    x: plot.x(sum(parts.slice(0, part))),
                    y: rankRowHeight * 0.1,
                    width: plot.x(time) - plot.left,
                    height: rankRowHeight * 0.8,
                    style: `fill: ${timeParts[part][1]}`,
                })),
                label: {x: plot.x(jobEnd) + 10, text: `${mpiShareText(rank)} in MPI`},
                describe: event => describeRun(rank, ranks.length, event),
                click: () => showRank(rank, "stacks", {metric}),
            };
        };
        const rowSize = rankRows[0].length;
        return {
            controls: [html("div", {class: "colour-key"},
                ...timeParts.flatMap(([name, colour]) => [html("i", {style: `background: ${colour}`}), name]))],
            body: [
                note("How each rank spent its run.",
                    job.ranks.some(rank => rank.mpiSpan !== rank.end) &&
                        " Shares are of the time from MPI_Init to MPI_Finalize.",
                    rowSize > 1 && ` A row is the one of ${rowSize} ranks that computes most.`,
                    " Click a rank for its stacks, or see the flame graph of ",
                    hasMetric("time") && link("computing", () => showStacks({metric: "time"})),
                    hasMetric("time") && " or of ",
                    link("waits in MPI", () => showStacks({metric: "mpi"})),
                    hasMetric("blocked") && " or of ",
                    hasMetric("blocked") && link("other waits", () => showStacks({metric: "blocked"})), "."),
                rankChart(plot, "time-row", "Time by rank", rowOf),
            ],
        };
    },
};
