// Clicks every band, row, frame and link of the open page, each from the view in which it stands. It gives how many
// clicks it made, and those that led to an empty view with no explanation.

/* exported clickEverything */
function clickEverything() {
    const all = selector => Array.from(document.querySelectorAll(selector));
    const has = selector => document.querySelector(selector) !== null;
    const outcome = {clicks: 0, deadEnds: [], explained: []};

    // A browser's own history would take most of the time, and has a test of its own.
    let current = location.hash || "#";
    history.pushState = history.replaceState = (kind, title, address) => { current = address; };

    function visit(address) {
        window.applyChanges(window.stateAt(current = address));
    }

    function click(element, along) {
        const box = along && element.getBoundingClientRect();
        element.dispatchEvent(new MouseEvent("click", {clientX: box ? box.left + along * box.width : 0}));
    }

    function check(what) {
        ++outcome.clicks;
        const contents = {stacks: ".flame button", table: "tbody tr", timeline: ".band", retainers: ".holder"};
        for (const [id, content] of Object.entries(contents)) {
            if (has(`#${id}[hidden]`)) continue;
            if (has(`#${id} .absence`)) outcome.explained.push(what);
            else if (!has(`#${id} ${content}`)) outcome.deadEnds.push(`${what}: ${id} is empty`);
        }
        if (/^#source.*lines=[1-9]/.test(current) && !has("#source .chosen")) {
            outcome.deadEnds.push(`${what}: no line is marked`);
        }
        if (has("#stacks .chip[title*=stacks]") && !has(".flame button:not(.dimmed)")) {
            outcome.deadEnds.push(`${what}: the selection is out of sight`);
        }
        const text = all("section:not(#source):not(#incident):not([hidden])").map(each => each.textContent).join();
        if (/NaN|undefined|Infinity×/.test(text)) outcome.deadEnds.push(`${what}: a figure is missing`);
    }

    // The links to one line or rank are all alike, so each is followed once.
    const followed = new Set();

    function clickEach(selector, along) {
        const address = current;
        const showAll = () => {
            while (selector.includes("tbody") && has("#table .note .link")) click(all("#table .note .link")[0]);
        };
        showAll();
        for (let index = 0, count = all(selector).length; index < count; ++index) {
            const element = all(selector)[index];
            const key = element.matches("td .link") && element.textContent;
            if (key && followed.has(key)) continue;
            followed.add(key);
            click(element, along);
            check(`${address} ${selector} ${element.textContent || index}`);
            visit(address);
            showAll();
        }
    }

    function forEachChoice(section, label, action) {
        const choices = () => all(`#${section} [aria-label=${label}] button`);
        if (choices().length === 0) action();
        for (let index = 0; index < choices().length; ++index) {
            click(choices()[index]);
            check(`${current} ${label}`);
            action();
        }
    }

    const start = current;
    visit(`${start}&search=left+over`);
    clickEach("#incident .link, #findings .link, .rank-row, .matrix-cell, .holder .link");
    visit(start);
    forEachChoice("timeline", "Metric", () => forEachChoice("timeline", "Breakdown", () => {
        clickEach(".legend button");
        for (const along of [0.05, 0.95]) clickEach(".band, .moments", along);
    }));
    forEachChoice("stacks", "Metric", () => {
        clickEach(".flame button");
        forEachChoice("table", "Rows", () => clickEach("#table tbody button"));
    });
    return outcome;
}
