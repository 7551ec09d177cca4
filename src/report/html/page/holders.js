// Why the heap is alive: the paths from the roots to what they retain, as a graph from left to right.

const card = {leastWidth: 150, mostWidth: 240, height: 70, gapAcross: 32, gapDown: 10};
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
 * A holder is level with its largest child, so the main path is a straight line.
 * @type {(holders: Holder[], shown: Set<number>) => Map<number, {column: number, y: number}>}
 */
function holderPositions(holders, shown) {
    const children = childrenByWeight(
        holders.map(holder => holder.parent), holders.map((holder, id) => shown.has(id) ? holder.retained : 0));
    const positions = new Map();
    let row = 0;
    /** @type {(id: number, column: number) => void} */
    const place = (id, column) => {
        positions.set(id, {column, y: row * (card.height + card.gapDown)});
        for (const child of children[id]) place(child, column + 1);
        if (children[id].length === 0) ++row;
    };
    for (const root of children[0]) place(root, 0);
    return positions;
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
    html("div", {}, html("span", {}, holder.parent === 0 ? "root" : holder.maker), placeLink(holder.place)),
    html("div", {}, sizeText(holder.retained), holder.chain > 1 && html("em", {}, `× ${countText(holder.chain)}`)),
    meter(holder.retained / whole),
];

/** @type {Section} */
const holdersSection = {
    id: "retainers",
    title: "Retainers",
    reads: ["view", "holder"],
    isPresent: () => state.view.holders.length > 1,
    draw(room) {
        const {holders} = state.view;
        const whole = Math.max(1, holders[0].retained);
        const {shown, path} = notableHolders(holders);
        const positions = holderPositions(holders, shown);
        const columns = largest([...positions.values()].map(({column}) => column)) + 1;
        const cardWidth = Math.max(card.leastWidth,
            Math.min(card.mostWidth, Math.floor((room + card.gapAcross) / columns) - card.gapAcross));
        const pitch = cardWidth + card.gapAcross;
        const width = columns * pitch - card.gapAcross;
        const height = largest([...positions.values()].map(({y}) => y + card.height + 2));

        const edges = [...positions].map(([id, to]) => {
            const from = positions.get(holders[id].parent);
            if (!from) return null;
            const [x1, y1] = [from.column * pitch + cardWidth, from.y + card.height / 2];
            const [x2, y2] = [to.column * pitch, to.y + card.height / 2];
            const middle = (x1 + x2) / 2;
            return svg("path", {
                "class": path.has(id) ? "edge chosen" : "edge",
                "d": `M${x1},${y1} C${middle},${y1} ${middle},${y2} ${x2},${y2}`,
                "stroke-width": 1.5 + 16 * holders[id].retained / whole,
            });
        });
        const cards = [...positions].map(([id, {column, y}]) => html(
            "div",
            {
                class: `holder${holders[id].parent === 0 ? " root" : ""}${path.has(id) ? " chosen" : ""}`,
                style: `left: ${column * pitch}px; top: ${y}px; width: ${cardWidth}px; height: ${card.height}px`,
                mousemove: event => describeHolder(holders[id], whole, event),
                mouseleave: hideTooltip,
            },
            ...holderFace(holders[id], whole)));
        return {
            body: [
                note(`Each box keeps alive all that lies to its right. Sizes are retained bytes, ${scopeText()}; ` +
                    "× gives the length of a chain of like objects."),
                html("div", {class: "holders"}, svg("svg", {width, height}, ...edges), ...cards),
            ],
        };
    },
};
