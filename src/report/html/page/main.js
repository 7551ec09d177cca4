// Lays out the page.

const panels = [
    incidentSection,
    findingsSection,
    timelineSection,
    heatMapSection,
    flameGraphSection,
    tableSection,
    timeSection,
    trafficSection,
    holdersSection,
    sourceSection,
].map(section => ({
    section,
    element: html("section", {id: section.id, tabindex: -1}),
    anchor: html("a", {
        click(event) {
            if (event.ctrlKey || event.metaKey || event.shiftKey) return;
            event.preventDefault();
            update({}, section.id);
        },
    }, section.title),
}));

const rankChooser = html("select",
    {"aria-label": "Rank", "autocomplete": "off",
        "change": event => showRank(rankNumbered(Number(event.target.value)))},
    html("option", {value: -1}, `All ${counted(job.ranks.length, "rank")}`),
    ...job.ranks.map(({number}) => html("option", {value: number}, `Rank ${number}`)));

const header = jobHeader();

/** What a section has to draw in, which the header has too. */
const contentWidth = () => Math.floor(header.clientWidth - 2 * parseFloat(getComputedStyle(header).paddingLeft));

/** @type {(isStale: (section: Section) => boolean) => void} */
function drawPage(isStale) {
    const width = contentWidth();
    for (const {section, element, anchor} of panels) {
        anchor.href = addressOf({...state, section: section.id});
        if (!isStale(section)) continue;
        element.hidden = anchor.hidden = !section.isPresent();
        if (element.hidden) continue;
        const {controls = [], body} = section.draw(width);
        fill(element, html("div", {class: "toolbar"}, html("h2", {}, section.title), ...controls), ...body);
    }
    rankChooser.value = String(state.rank ? state.rank.number : -1);
    rankChooser.classList.toggle("chosen", state.rank !== null);
}

document.body.append(
    html("nav", {}, html("div", {},
        html("b", {}, "mpicensus"), html("span", {}, ...panels.map(panel => panel.anchor)),
        job.ranks.length > 1 && rankChooser)),
    html("main", {}, header, ...panels.map(panel => panel.element)),
    tooltip);

const redrawPage = () => keepingFocus(() => drawPage(() => true));

let drawnWidth = contentWidth();
redrawPage();
followAddress();

window.addEventListener("popstate", followAddress);
window.addEventListener("resize", () => {
    if (contentWidth() === drawnWidth) return;
    drawnWidth = contentWidth();
    redrawPage();
});
darkScheme.addEventListener("change", redrawPage);
window.addEventListener("scroll", hideTooltip);
window.addEventListener("keydown", event => {
    if (event.key === "Escape") update({...unnarrowed, holder: null});
});
