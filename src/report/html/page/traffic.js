// The bytes that each rank sent to each other, as a matrix.

const largestMatrix = 512;
const largestMatrixCell = 40;
const matrixMargin = {top: 40, left: 70};

/** @type {(traffic: Traffic, group: number) => string} */
function groupText({groupSize}, group) {
    const first = group * groupSize;
    const last = Math.min(first + groupSize, job.ranks.length) - 1;
    return first === last ? `rank ${first}` : `ranks ${first}-${last}`;
}

/** @type {Section} */
const trafficSection = {
    id: "traffic",
    title: "Traffic",
    reads: [],
    isPresent: () => job.ranks.length > 1 && job.traffic.cells.length > 0,
    draw(width) {
        const {traffic} = job;
        const {top, left} = matrixMargin;
        const groups = Math.ceil(job.ranks.length / traffic.groupSize);
        const cell = Math.min(largestMatrixCell, Math.max(2, Math.min(largestMatrix, width - left) / groups));
        const side = groups * cell;
        const most = Math.max(1, largest(traffic.cells.map(({bytes}) => bytes)));
        const colourAt = colourRamp("heat");
        const labelled = axisTicks(groups - 1, side / 40);
        const matrix = svg("svg",
            {"width": Math.max(left + side + 20, 200), "height": top + side + 2, "role": "img",
                "aria-label": "Bytes sent between ranks"},
            svg("text", {x: left, y: 12}, "to rank"),
            svg("text", {x: 0, y: top - 8}, "from rank"),
            ...labelled.flatMap(group => [
                svg("text", {"x": left + (group + 0.5) * cell, "y": top - 8, "text-anchor": "middle"},
                    String(group * traffic.groupSize)),
                svg("text", {"x": left - 8, "y": top + (group + 0.5) * cell + 4, "text-anchor": "end"},
                    String(group * traffic.groupSize)),
            ]),
            svg("rect", {class: "matrix", x: left, y: top, width: side, height: side}),
            ...traffic.cells.map(({from, to, bytes, messages}) => svg("rect", {
                class: "matrix-cell",
                x: left + to * cell,
                y: top + from * cell,
                width: cell,
                height: cell,
                style: `fill: ${colourAt(bytes / most)}`,
                mousemove: event => showTooltip(event, `From ${groupText(traffic, from)} to ${groupText(traffic, to)}`,
                    [["Sent", sizeText(bytes)], ["Messages", countText(messages)]]),
                mouseleave: hideTooltip,
                click: () => showRank(traffic.groupSize === 1 ? rankNumbered(from) : null, "stacks",
                    hasMetric("sent") ? {metric: "sent"} : {}),
            })));
        return {
            controls: [colourKey("0", "heat", sizeText(most))],
            body: [
                note("Point-to-point and one-sided bytes; collectives are left out.",
                    " Click for the stacks that sent them.",
                    traffic.groupSize > 1 && ` A cell is the sum over ${traffic.groupSize} ranks each way.`,
                    !job.hasEveryRankWhole && " A job of this size keeps only the largest few peers of each rank."),
                matrix,
            ],
        };
    },
};
