// Why the heap is alive: the paths from the roots to what they retain, as a graph from left to right, or
// from top to bottom where that would not fit.

const card = {leastWidth: 150, mostWidth: 240, height: 70, gapAcross: 32, gapDown: 10};
const listedCard = {leastWidth: 260, mostWidth: 520, mostIndent: 24};
const mostHolders = 32;
const leastHolderShare = 0.01;

/**
 * The holders that retain most, and the path to the chosen one. A parent retains at least as much as its child, and
 * comes before it, so none lacks its parent.
 * @type {(holders: Holder[]) => {shown: Set<number>, path: Set<number>}}
 */
function notableHolders(holders) {
    const path = new Set();
    for (let id = state.holder || 0; id !== 0; id = holders[id].parent) path.add(id);
    const large = [...holders.keys()]
        .filter(id => id > 0 && holders[id].retained >= holders[0].retained * leastHolderShare)
        .sort((a, b) => holders[b].retained - holders[a].retained || a - b);
    return {shown: new Set([...large.slice(0, mostHolders), ...path]), path};
}

/**
 * In preorder. Across the page a holder is level with its largest child, so the main path is a straight line.
 * @type {(holders: Holder[], shown: Set<number>, room: number)
 *     => {positions: Map<number, {x: number, y: number}>, cardWidth: number, isList: boolean}}
 */
function holderLayout(holders, shown, room) {
    const childrenOf = childrenByWeight(
        holders.map(holder => holder.parent), holders.map((holder, id) => shown.has(id) ? holder.retained : 0));
    /** @type {{id: number, depth: number, row: number}[]} */
    const cells = [];
    let row = 0;
    /** @type {(id: number, depth: number) => void} */
    const place = (id, depth) => {
        cells.push({id, depth, row});
        for (const child of childrenOf(id)) place(child, depth + 1);
        if (childrenOf(id).length === 0) ++row;
    };
    for (const root of childrenOf(0)) place(root, 0);

    const deepest = largest(cells.map(({depth}) => depth));
    const across = Math.min(card.mostWidth, Math.floor((room + card.gapAcross) / (deepest + 1)) - card.gapAcross);
    const isList = across < card.leastWidth;
    const indent = Math.max(0, Math.min(listedCard.mostIndent, (room - listedCard.leastWidth) / Math.max(1, deepest)));
    const positions = new Map(cells.map((cell, index) => [cell.id, {
        x: cell.depth * (isList ? indent : across + card.gapAcross),
        y: (isList ? index : cell.row) * (card.height + card.gapDown),
    }]));
    return {positions, isList, cardWidth: isList ? Math.min(listedCard.mostWidth, room - deepest * indent) : across};
}

/** @type {(holder: Holder, whole: number, event: MouseEvent) => void} */
const describeHolder = (holder, whole, event) => showTooltip(event, holder.name, [
    holder.maker !== "" && ["Made by", holder.maker],
    ["Retains", `${sizeText(holder.retained)}, ${shareText(holder.retained, whole)}`],
    holder.objects > 0 && ["Itself", `${sizeText(holder.own)} in ${counted(holder.objects, "object")}`],
    holder.chain > 1 && ["Longest chain", countText(holder.chain)],
    state.view.rankCount > 1 && ["Most", `${sizeText(holder.most)} on rank ${holder.rank}`],
]);

/** @type {(holder: Holder, whole: number) => Child[]} */
const holderFace = (holder, whole) => [
    html("strong", {}, holder.name),
    html("div", {}, html("span", {}, holder.parent === 0 ? "root" : holder.maker),
        holder.chain > 1 && html("em", {}, `× ${countText(holder.chain)}`)),
    html("div", {}, sizeText(holder.retained), placeLink(holder.place)),
    meter(holder.retained / whole),
];

/** @type {Section} */
const holdersSection = {
    id: "retainers",
    title: "Retainers",
    reads: ["view", "rank", "holder"],
    isPresent: () => jobView.holders.length > 1,
    draw(room) {
        const {holders} = state.view;
        if (holders.length < 2) return {body: [absenceNote(`No retainers were recorded ${scopeText()}.`)]};
        const whole = Math.max(1, holders[0].retained);
        const {shown, path} = notableHolders(holders);
        const {positions, cardWidth, isList} = holderLayout(holders, shown, room);
        const height = largest([...positions.values()].map(({y}) => y + card.height + 2));

        const edges = [...positions].map(([id, to]) => {
            const from = positions.get(holders[id].parent);
            if (!from) return null;
            const [x1, y1] = [from.x + cardWidth, from.y + card.height / 2];
            const [x2, y2] = [to.x, to.y + card.height / 2];
            const middle = (x1 + x2) / 2;
            return svg("path", {
                "class": path.has(id) ? "edge chosen" : "edge",
                "d": isList ? `M${(from.x + x2) / 2},${y1} V${y2} H${x2}` :
                    `M${x1},${y1} C${middle},${y1} ${middle},${y2} ${x2},${y2}`,
                "stroke-width": 1.5 + (isList ? 3 : 16) * holders[id].retained / whole,
            });
        });
        const cards = [...positions].map(([id, {x, y}]) => html(
            "div",
            {
                class: `holder${holders[id].parent === 0 ? " root" : ""}${path.has(id) ? " chosen" : ""}` +
                    (id === state.holder ? " destination" : ""),
                style: `left: ${x}px; top: ${y}px; width: ${cardWidth}px; height: ${card.height}px`,
                mousemove: event => describeHolder(holders[id], whole, event),
                mouseleave: hideTooltip,
            },
            ...holderFace(holders[id], whole)));
        return {
            body: [
                note(`Each box keeps alive all that ${isList ? "is indented below it" : "lies to its right"}. `,
                    `Sizes are retained bytes, ${scopeText()}; × gives the length of a chain of like objects.`),
                cards.length === 0 && absenceNote("No root retains as much as 1% of the heap."),
                html("div", {class: "holders"}, svg("svg", {width: room, height}, ...edges), ...cards),
            ],
        };
    },
};
